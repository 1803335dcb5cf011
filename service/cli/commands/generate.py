"""The `generate` command."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlesmith.generators import RequestError
from puzzlesmith.generators.packs.fingerprint_set import FingerprintSet
from puzzlesmith.generators.packs.generation import (
    RAMP_KEYS,
    Order,
    PackFilter,
    fingerprints_in,
    items_for,
    without_count,
)
from puzzlesmith.generators.packs.plans import make_line
from puzzlesmith.generators.packs.recipes import Recipe, read_recipe
from puzzlesmith.generators.packs.resuming import Progress, read_progress, whole_lines
from puzzlesmith.generators.registry import files_among, generator_names
from puzzlesmith.generators.stream import seed_or_fresh
from puzzlesmith.generators.workers.jobs import Jobs as Workers
from puzzlesmith.generators.workers.jobs import jobs_for
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.puzzles.errors import WorkerDied
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.render.sheets import Shown, html_sheet

from ..console import UsageError, plural, progress, say, wants_color
from ..family_flags import WithFamilyFlags, family_options
from ..flags import Cluster, Force, Jobs, Seed, Split, Where
from ..output import Output, refuse_picture_name, unused_names

DEFAULT_COUNT = 12
MAX_ON_PAGE = 200
FEW = 100  # puzzles, which nobody minds waiting for


COMMAND_CLASS = WithFamilyFlags


def command(
    context: typer.Context,
    family: Annotated[
        str | None,
        typer.Argument(metavar="FAMILY", help=f"One of: {', '.join(generator_names())}. Default: a mix."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(
            "--count", "-n", min=1, metavar="N", help=f"How many puzzles. Default: {DEFAULT_COUNT}, or one series."
        ),
    ] = None,
    seed: Seed = None,
    start: Annotated[int, typer.Option(min=0, metavar="INDEX", help="The index of the first puzzle.")] = 0,
    jobs: Jobs = 1,
    cluster: Cluster = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: a pack and a page under packs/."),
    ] = None,
    force: Force = False,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on the output file, if it is there.")] = False,
    allow_repeats: Annotated[bool, typer.Option("--allow-repeats", help="Let a pack repeat a puzzle.")] = False,
    ramp: Annotated[bool, typer.Option("--ramp", help="Grade them, and order them from easy to hard.")] = False,
    ramp_by: Annotated[
        str | None, typer.Option(metavar="WHAT", help="A ramp in the order of: score (as --ramp), or effort.")
    ] = None,
    recipe: Annotated[str | None, typer.Option(metavar="FILE", help="A campaign's chapters, in TOML.")] = None,
    where: Where = None,
    spread: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Fill the map of these two metrics evenly. See range --metrics.")
    ] = None,
    bins: Annotated[int | None, typer.Option(metavar="N", help="Along each axis of that map. Default: 10.")] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PACK", help="Make none of the puzzles in this file. It may be repeated."),
    ] = None,
    split: Split = None,
) -> None:
    """Write a pack of puzzles, each proved to have one solution."""
    options = family_options(context)
    order = Order(
        family,
        count or DEFAULT_COUNT,
        0,
        start,
        allow_repeats,
        Field(ramp_by, "--ramp-by").word(RAMP_KEYS) if ramp_by is not None else ramp,
        where,
        spread,
        bins,
        split,
        options=options,
    )
    ramp = bool(order.ramp)
    if recipe is not None:
        own = {"count": count, "start": start, "allow_repeats": allow_repeats, "ramp": ramp, "where": where}
        for key, value in (own | {"spread": spread, "bins": bins, "FAMILY": family} | options).items():
            if value or (key in options and value is not None):
                raise UsageError(
                    f"{'--' * key.islower()}{key.replace('_', '-')} cannot go with --recipe, whose chapters decide"
                )
        source: Order | Recipe = read_recipe(recipe)
        seed = source.seed if seed is None else seed
    else:
        source = order if count else without_count(order)
    picked, excluded, count = seed_or_fresh(seed), fingerprints_in(exclude or ()), source.count
    source = source if isinstance(source, Recipe) else replace(source, seed=picked)
    held = "--recipe" if recipe else "--ramp" if ramp else "--spread" if spread else None
    stem = Path(recipe).stem if recipe else (family or "mixed").lower()
    name = output if output is not None else unused_names(f"{stem}-{picked}", (".jsonl", ".html"), force)[0]
    refuse_picture_name(name)
    if resume and (held or force or output in (None, "-")):
        raise UsageError(f"--resume cannot go with {held or '--force'}" if held or force else "--resume needs -o FILE")
    so_far = None
    if resume and isinstance(source, Order) and Path(name).is_file():
        so_far = read_progress(Path(name), source, excluded, any_seed=seed is None)
        source, picked = so_far.order, so_far.order.seed
    ticks: list[Callable[[], None]] = []  # the bar starts only once the request has been checked
    lines = lines_of(source, picked, split, excluded, so_far, jobs_for(jobs, cluster), lambda: ticks[0]())
    # These are read whole before anything is written, so standard output may well be added to one.
    reads = [] if name == "-" else [recipe, *(exclude or ()), *files_named_in(source)]
    pack = Output(name, force, reads, resuming=so_far is not None)
    shown, before = list[Shown](), so_far.made if so_far else 0
    if seed is None:
        say(f"seed: {picked}")
    if held and not recipe and count > FEW:
        say(f"note: {held} keeps all the puzzles in memory, writes none until it has them all, and cannot be resumed")
    try:
        with (
            pack,
            closing(lines),
            progress("Generating", None if spread else count - before, data_on_stdout=name == "-") as advance,
        ):
            ticks.append(advance)
            if so_far:
                pack.carry_on(so_far.found, so_far.size, so_far.made, whole_lines(Path(name)))
            for line in lines:
                pack.write(line)
                if output is None and len(shown) < MAX_ON_PAGE:
                    shown += [(puzzle, puzzle.solution) for puzzle in loads(line)]
    except (KeyboardInterrupt, RequestError, WorkerDied, OSError) as error:
        if name != "-" and pack.lines:
            again = not (held or pack.replacing or isinstance(error, RequestError))
            say(
                f"stopped: {pack.outcome(plural(pack.lines, 'puzzle'))}"
                + f". To carry on, add --resume -o {name}{' in place of --force' * force}" * again
            )
        raise
    if output is None:
        show_pack(Path(name), shown, pack.lines, force)


def files_named_in(source: Order | Recipe) -> list[object]:
    orders = [chapter.order for chapter in source.chapters] if isinstance(source, Recipe) else [source]
    return [file for order in orders for file in files_among(order.options).values()]


def lines_of(
    source: Order | Recipe,
    seed: int,
    split: str | None,
    excluded: FingerprintSet,
    so_far: Progress | None,
    jobs: Workers,
    advance: Callable[[], None],
) -> Generator[str, None, None]:
    """Return the pack's lines, after checking the request.

    Where they can, workers write the lines, which is quicker.
    """
    if isinstance(source, Recipe):
        return texts(source.items(seed, jobs, split, excluded, advance), lambda item: dumps(item.puzzle))
    if source.ramp or source.spread:
        return texts(items_for(source, jobs, excluded=excluded, advance=advance), lambda item: dumps(item.puzzle))
    so_far = so_far or Progress(source, source.start)
    passed = PackFilter(source, excluded, so_far.seen, advance).passed(make_line, jobs, so_far.made, so_far.next_index)
    return texts(passed, lambda line: line.text)


def texts(made: Generator[Any, None, None], text_of: Callable[[Any], str]) -> Generator[str, None, None]:
    with closing(made):
        yield from map(text_of, made)


def show_pack(pack: Path, shown: list[Shown], count: int, force: bool) -> None:
    hint = f"The first {len(shown)} of " * (count > len(shown)) + plural(count, "puzzle")
    hint += ", each proved to have one solution. Click a puzzle to see it."
    with Output(str(pack.with_suffix(".html")), force) as page:
        for line in html_sheet(pack.stem, shown, hint=hint):
            page.write(line)
    print(shown[0][0].text(color=wants_color()))
    print(f"\nWrote {plural(count, 'puzzle')} to {pack}\nSee them at {page.name}")
