"""The `generate` command."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import count as count_from
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlesmith.generators import Item, RequestError
from puzzlesmith.generators.family import FAMILIES
from puzzlesmith.generators.packs import easiest_first, fresh_seed, items_for
from puzzlesmith.puzzles import dumps
from puzzlesmith.puzzles.sheets import Shown, html_sheet

from .console import plural, progress, say, wants_color
from .flags import Force, Jobs
from .output import Output, refuse_picture_name

PACKS = Path("packs")
MOST_ON_PAGE = 200


def command(
    family: Annotated[
        str | None,
        typer.Argument(metavar="FAMILY", help=f"One of: {', '.join(FAMILIES.names())}. Default: a mix."),
    ] = None,
    count: Annotated[int, typer.Option("--count", "-n", min=1, metavar="N", help="How many puzzles.")] = 12,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same pack.")] = None,
    start: Annotated[int, typer.Option(min=0, metavar="INDEX", help="The index of the first puzzle.")] = 0,
    jobs: Jobs = 1,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: a pack and a page under packs/."),
    ] = None,
    force: Force = False,
    allow_repeats: Annotated[bool, typer.Option("--allow-repeats", help="Let a pack repeat a puzzle.")] = False,
    ramp: Annotated[bool, typer.Option("--ramp", help="Grade them, and order them from easy to hard.")] = False,
    **options: Any,
) -> None:
    """Write a pack of puzzles, each proved to have one solution."""
    picked = fresh_seed() if seed is None else seed
    items = items_for(family, count, picked, start, jobs, allow_repeats, ramp, options)
    name = output if output is not None else str(unused_pack(f"{(family or 'mixed').lower()}-{picked}", force))
    refuse_picture_name(name)
    pack, shown = Output(name, force), list[Shown]()
    if seed is None:
        say(f"seed: {picked}")
    try:
        with pack, closing(items), progress("Generating", count, data_on_stdout=name == "-") as advance:
            made = counted(items, advance)
            for item in easiest_first(made) if ramp else made:
                pack.write(dumps(item.puzzle))
                if output is None and len(shown) < MOST_ON_PAGE:
                    shown.append((item.puzzle, item.solution))
    except (KeyboardInterrupt, RequestError):
        if name != "-" and pack.lines:
            say(f"stopped: {pack.outcome(plural(pack.lines, 'puzzle'))}")
        raise
    if output is None:
        show_pack(Path(name), shown, count, force)


def counted(items: Iterator[Item], advance: Callable[[], None]) -> Iterator[Item]:
    for item in items:
        advance()
        yield item


def unused_pack(stem: str, force: bool) -> Path:
    paths = (PACKS / f"{stem}{f'-{number}' * (number > 1)}.jsonl" for number in count_from(1))
    return next(path for path in paths if force or not (path.exists() or path.with_suffix(".html").exists()))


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
