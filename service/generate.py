"""The `generate` command."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlesmith.generators import RequestError
from puzzlesmith.generators.family import FAMILIES
from puzzlesmith.generators.packs import Order, fingerprints_in, fresh_seed, items_for
from puzzlesmith.generators.recipes import Recipe, read_recipe
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.sheets import Shown, html_sheet

from .console import UsageError, plural, progress, say, wants_color
from .flags import Force, Jobs, Seed, Split, Where
from .output import Output, refuse_picture_name, unused_names

DEFAULT_COUNT = 12
MOST_ON_PAGE = 200


def command(
    family: Annotated[
        str | None,
        typer.Argument(metavar="FAMILY", help=f"One of: {', '.join(FAMILIES.names())}. Default: a mix."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, metavar="N", help=f"How many puzzles. Default: {DEFAULT_COUNT}."),
    ] = None,
    seed: Seed = None,
    start: Annotated[int, typer.Option(min=0, metavar="INDEX", help="The index of the first puzzle.")] = 0,
    jobs: Jobs = 1,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: a pack and a page under packs/."),
    ] = None,
    force: Force = False,
    allow_repeats: Annotated[bool, typer.Option("--allow-repeats", help="Let a pack repeat a puzzle.")] = False,
    ramp: Annotated[bool, typer.Option("--ramp", help="Grade them, and order them from easy to hard.")] = False,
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
    **options: Any,
) -> None:
    """Write a pack of puzzles, each proved to have one solution."""
    source: Order | Recipe = Order(
        family, count or DEFAULT_COUNT, 0, start, allow_repeats, ramp, where, spread, bins, split, options=options
    )
    if recipe is not None:
        own = {"count": count, "start": start, "allow_repeats": allow_repeats, "ramp": ramp, "where": where}
        for key, value in (own | {"spread": spread, "bins": bins, "FAMILY": family} | options).items():
            if value or (key in options and value is not None):
                raise UsageError(
                    f"{'--' * key.islower()}{key.replace('_', '-')} cannot go with --recipe, whose chapters decide"
                )
        source = read_recipe(recipe)
        seed = source.seed if seed is None else seed
    picked, excluded, count = fresh_seed() if seed is None else seed, fingerprints_in(exclude or ()), source.count
    ticks: list[Callable[[], None]] = []  # the bar starts only once the request has been checked
    if isinstance(source, Recipe):
        items = source.items(picked, jobs, split, excluded, lambda: ticks[0]())
    else:
        items = items_for(replace(source, seed=picked), jobs, excluded=excluded, advance=lambda: ticks[0]())
    stem = Path(recipe).stem if recipe else (family or "mixed").lower()
    name = output if output is not None else unused_names(f"{stem}-{picked}", (".jsonl", ".html"), force)[0]
    refuse_picture_name(name)
    pack, shown = Output(name, force), list[Shown]()
    if seed is None:
        say(f"seed: {picked}")
    try:
        with (
            pack,
            closing(items),
            progress("Generating", None if spread else count, data_on_stdout=name == "-") as advance,
        ):
            ticks.append(advance)
            for item in items:
                pack.write(dumps(item.puzzle))
                if output is None and len(shown) < MOST_ON_PAGE:
                    shown.append((item.puzzle, item.solution))
    except (KeyboardInterrupt, RequestError):
        if name != "-" and pack.lines:
            say(f"stopped: {pack.outcome(plural(pack.lines, 'puzzle'))}")
        raise
    if output is None:
        show_pack(Path(name), shown, count, force)


def show_pack(pack: Path, shown: list[Shown], count: int, force: bool) -> None:
    hint = f"The first {len(shown)} of " * (count > len(shown)) + plural(count, "puzzle")
    hint += ", each proved to have one solution. Click a puzzle to see it."
    with Output(str(pack.with_suffix(".html")), force) as page:
        for line in html_sheet(pack.stem, shown, hint=hint):
            page.write(line)
    print(shown[0][0].text(color=wants_color()))
    print(f"\nWrote {plural(count, 'puzzle')} to {pack}\nSee them at {page.name}")


def with_family_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give the command a flag for each option of each family, in place of its `**options`."""
    signature = inspect.signature(function, eval_str=True)
    parameters = {name: each for name, each in signature.parameters.items() if each.kind != each.VAR_KEYWORD}
    helps: dict[str, dict[str, str]] = {}
    for family in FAMILIES.names():
        for option in FAMILIES[family].options:
            (own := helps.setdefault(option.name, {}))[family] = option.help
            shared = len(own) > 1 and len(set(own.values())) == 1
            told = option.help if shared else " ".join(f"{name}: {text}" for name, text in own.items())
            spelled = option.name.replace("_", "-")
            names = f"--{spelled}/--no-{spelled}" if option.on else f"--{spelled}"
            flag = typer.Option(names, metavar=option.metavar or None, help=told)
            annotation = Annotated[str | None, flag] if option.metavar else Annotated[bool | None, flag]
            parameters[option.name] = inspect.Parameter(
                option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
            )

    def extended(**given: Any) -> None:
        function(**given)

    extended.__doc__ = function.__doc__
    extended.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    extended.__signature__ = signature.replace(parameters=list(parameters.values()))  # type: ignore[attr-defined]
    return extended
