"""The `world` command."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlesmith.generators.stream import seed_or_fresh
from puzzlesmith.generators.worlds import make_world
from puzzlesmith.puzzles.formats.graphml import graphml
from puzzlesmith.puzzles.parsing.fields import fold, suggestion
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.worlds import World, load_world, tiled
from puzzlesmith.puzzles.worlds.data import KINDS
from puzzlesmith.service.kit.page import world_page
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from .. import printing
from ..console import UsageError, say
from ..flags import Force, Hints, Outputs, Seed
from ..output import Output, ending_of, unused_names, write_all

ENDINGS = (".json", ".svg", ".png", ".graphml", ".tmx", ".tmj", ".html")


def command(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="KIND|FILE", help=f"One of: {', '.join(KINDS)}; or a saved world, to write in another form."
        ),
    ] = KINDS[0],
    seed: Seed = None,
    sites: Annotated[
        str | None,
        typer.Option(metavar="SITES", help="random:100, grid:9x9, grid:9x9+19, or a file of x, y and perhaps weight."),
    ] = None,
    weights: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="Such as 1-1.5. Unequal ones curve the streets.")
    ] = None,
    cost: Annotated[
        str | None, typer.Option(metavar="FILE", help="A picture or table. Streets settle on what is dark or costly.")
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="SIZE", help="The map's WxH in cells; a ziggurat is medium or large.")
    ] = None,
    ziggurats: Annotated[int | None, typer.Option(metavar="N", help="In a town: 3 to 12. Default: 6.")] = None,
    genome: Annotated[
        str | None, typer.Option(metavar="GENOME", help="From evolve rooms. Default: the bank's.")
    ] = None,
    output: Outputs = None,
    force: Force = False,
    hints: Hints = False,
) -> None:
    """Make a town that is proved finishable, or just its streets, its rooms or one ziggurat.

    It is written as .json, .svg, .png, .graphml, a Tiled map (.tmx or .tmj), or a page that plays it (.html).
    """
    options: dict[str, Any] = {"sites": sites, "weights": weights, "cost": cost, "size": size}
    options |= {"ziggurats": ziggurats, "genome": genome}
    check_names(output or (), force, [None if fold(kind) in KINDS else kind, sites, cost, genome])
    if hints and ".html" not in map(ending_of, output or ()):
        raise UsageError("--hints is for a page that plays the world; give -o a name that ends with .html")
    if fold(kind) in KINDS:
        world = make_world(kind, seed=(picked := seed_or_fresh(seed)), **options)
        for line in [f"seed: {picked}"] * (seed is None) + [f"note: {note}" for note in world.notes]:
            say(line)
        names = output or unused_names(f"{world.kind}-{picked}", (".json", ".svg"), force)
    else:
        if kind != "-" and not Path(kind).exists():
            raise UsageError(f"{kind} is no file and no kind of world; {suggestion(kind, KINDS)}")
        if not output or any(value is not None for value in (seed, *options.values())):
            raise UsageError("a saved world takes only -o, for the files to write it to")
        world, names = load_world(kind), output
    contents = {name: written(world, ending_of(name) or ".json", hints) for name in names}
    for name in (each for each in names if ending_of(each) in (".tmx", ".tmj")):
        # Never over one that is there, even with --force: an artist may have painted it.
        for image, png in tiled.sheets(world).items():
            if not (tiles := Path(name).with_name(image)).exists():
                contents.setdefault(str(tiles), png)
    write_all(contents, force)
    if not output:
        print(f"Wrote {' and '.join(names)}")


def check_names(names: Sequence[str], force: bool, reads: Sequence[object]) -> None:
    for name in names:
        if name != "-" and ending_of(name) not in ENDINGS:
            raise UsageError(f"{name}: end the name with one of {', '.join(ENDINGS)}")
        if ending_of(name) == ".png":
            printing.require_typst()
        Output(name, force, reads)


def written(world: World, ending: str, hints: bool) -> bytes:
    if ending == ".html":
        if not world.puzzles:
            raise UsageError("this world has no puzzles to play; a town or a ziggurat has")
        lines = world_page(f"A {world.kind}", world, DEFAULT_TIMEOUT, hints=hints)
        return "".join(f"{line}\n" for line in lines).encode(errors="replace")
    if ending == ".png":
        return printing.png(world.svg())
    if ending == ".graphml":
        return graphml(world.graph())
    if ending in (".tmx", ".tmj"):
        return f"{(tiled.tmx if ending == '.tmx' else tiled.tmj)(world)}\n".encode(errors="replace")
    return f"{world.svg() if ending == '.svg' else json_line(world.to_json())}\n".encode(errors="replace")
