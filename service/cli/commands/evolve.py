"""The `evolve` commands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import cycle, islice
from typing import Annotated, Any

import typer

from puzzlesmith.generators.evolution import (
    Caves,
    Hull,
    Morphs,
    Rooms,
    Space,
    Sprites,
    load_genomes,
    majority_cave,
    specimens,
)
from puzzlesmith.generators.evolution.genomes import Saved, saved_in
from puzzlesmith.generators.evolution.rooms import DEFAULT_SIZE, random_obstacles
from puzzlesmith.generators.evolution.specimens import Specimen
from puzzlesmith.generators.stream import Stream

from ..console import UsageError, progress
from ..flags import Force, Jobs, Outputs, Seed
from ..gallery import Gallery

MOST = 10_000

Count = Annotated[int | None, typer.Option("--count", "-n", min=1, max=MOST, metavar="N", help="How many.")]
Generations = Annotated[int | None, typer.Option(min=0, metavar="N", help="Of each run.")]
Population = Annotated[int | None, typer.Option(min=2, metavar="N", help="Of each run.")]
Ancestors = Annotated[
    list[str] | None, typer.Option("--ancestor", metavar="GENOME", help="Breed from this, by single-parent crossover.")
]
Given = Annotated[
    list[str] | None,
    typer.Option("--genome", metavar="GENOME", help='Evolve nothing, but use a file, "bank" or "bank:N".'),
]
Scale = Annotated[int | None, typer.Option(min=1, max=64, metavar="N", help="Make a PNG so many times as large.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print each genome and its fitness as a line of JSON.")]


class Style(StrEnum):
    FASHION = "fashion"
    MAJORITY = "majority"
    HULL = "hull"
    MORPH = "morph"


def sprite(
    count: Count = None,
    seed: Seed = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="The arena. Default: 201x201.")] = None,
    sides: Annotated[
        str | None, typer.Option(metavar="HOW", help="fatal to touch (the default), dead beyond, or wrap.")
    ] = None,
    fixed: Annotated[
        str | None, typer.Option(metavar="FILE", help="Cells that are set beforehand: text or a PNG.")
    ] = None,
    rule: Annotated[
        list[str] | None,
        typer.Option(
            "--rule",
            "--genome",
            metavar="GENOME",
            help='Evolve nothing, but score 36 digits, a file, "bank" or "bank:N".',
        ),
    ] = None,
    transect: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="GENOME GENOME", help="Evolve nothing, but search between two rules."),
    ] = None,
    ancestors: Ancestors = None,
    generations: Generations = None,
    population: Population = None,
    palette: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as ember, ice, or #102030,#ffeecc. Default: each in turn.")
    ] = None,
    scale: Scale = None,
    backend: Annotated[str | None, typer.Option(metavar="NAME", help="numba, if it is installed, or numpy.")] = None,
    output: Outputs = None,
    as_json: AsJson = False,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """Cellular automata that grow and die out, as a PNG sprite sheet. Default: nine runs."""
    only_one(**{"rule or --genome": rule}, transect=transect, evolving=evolving(ancestors, generations, population))
    reads = [fixed, *(rule or ()), *(transect or ()), *(ancestors or ())]
    gallery = Gallery(
        "sprite", output, as_json, force, seed, scale, palette, reads=reads, scoring=bool(rule) and not count
    )
    settings = {"size": size, "sides": sides, "fixed": fixed, "backend": backend}
    if rule:
        found = [specimens.restored(each, "sprite", settings) for each in chosen(rule, "sprite", count, gallery, False)]
        if backend:  # a picture always comes from numpy, so this is how the other's scores can be seen
            found = [specimens.rescored(each, backend) for each in found]
        return gallery.show(found)
    space = Sprites(**set_only(settings))
    if transect:
        ends = [chosen([each], "sprite", None, gallery, False) for each in transect]
        if any(len(each) > 1 for each in ends):
            raise UsageError('--transect takes one rule for each end; pick one of several as in "bank:3"')
        first, last = (each.genome(space) for (each,) in ends)
        return gallery.show(list(specimens.along_transects(space, first, last, count or 9, gallery.seed)))
    gallery.show(bred([space] * (count or 9), gallery, jobs, ancestors, generations, population, (150, 200)))


def rooms(
    count: Count = None,
    seed: Seed = None,
    obstacles: Annotated[
        str | None,
        typer.Option(metavar="FILE", help='Text with "#" for an obstacle, a PNG, or "none". Default: random.'),
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Of a random or empty map. Default: 56x42.")] = None,
    most: Annotated[
        int | None, typer.Option("--rooms", min=1, metavar="N", help="At most so many. Default: 100.")
    ] = None,
    states: Annotated[int | None, typer.Option(min=1, metavar="N", help="Of the automaton. Default: 16.")] = None,
    trials: Annotated[int, typer.Option("--maps", min=1, max=100, metavar="N", help="Random maps to evolve on.")] = 4,
    genome: Given = None,
    ancestors: Ancestors = None,
    generations: Generations = None,
    population: Population = None,
    scale: Scale = None,
    output: Outputs = None,
    as_json: AsJson = False,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """Connected rooms and corridors on any obstacle map, as PNG, SVG, GraphML or text."""
    only_one(genome=genome, evolving=evolving(ancestors, generations, population) or states)
    only_one(size=size, obstacles=obstacles != "none" and obstacles)
    reads = [obstacles, *(genome or ()), *(ancestors or ())]
    gallery = Gallery("rooms", output, as_json, force, seed, scale, reads=reads)

    def maps(index: int, several: int) -> list[Any]:
        if obstacles and obstacles != "none":
            return [obstacles]
        seeds = [0] if obstacles else (specimens.seed_of(gallery.seed, 100 * index + each) for each in range(several))
        return [random_obstacles(each, size or DEFAULT_SIZE) & (not obstacles) for each in seeds]

    if genome:
        fresh = bool(obstacles or size or count or seed is not None)
        found = [
            specimens.restored(
                each,
                "rooms",
                {"most": most, "obstacles": maps(index, 1)[0] if fresh or not has(each, "obstacles") else None},
            )
            for index, each in enumerate(chosen(genome, "rooms", count, gallery, True))
        ]
        return gallery.show(found)
    spaces = [Rooms(maps(index, trials), **set_only({"most": most, "states": states})) for index in range(count or 1)]
    gallery.show(bred(spaces, gallery, jobs, ancestors, generations, population, (40, 40)))


def cave(
    style: Annotated[Style | None, typer.Option(case_sensitive=False, help="Default: fashion.")] = None,
    count: Count = None,
    seed: Seed = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Default: 64x64. A morph is 3 times as wide.")] = None,
    rounds: Annotated[int | None, typer.Option(min=0, metavar="N", help="Default: 20, or 5 by majority.")] = None,
    states: Annotated[int | None, typer.Option(min=2, metavar="N", help="Of a fashion rule. Default: 6.")] = None,
    rock: Annotated[
        float | None, typer.Option(metavar="SHARE", help="At the start, by majority. Default: 0.46.")
    ] = None,
    balance: Annotated[bool, typer.Option(help="Prefer half-open caves to emptier ones that are as fit.")] = True,
    examples: Annotated[
        list[str] | None, typer.Option(metavar="GENOME", help="Search the hull of these. Default: the bank's.")
    ] = None,
    genome: Given = None,
    ancestors: Ancestors = None,
    generations: Generations = None,
    population: Population = None,
    scale: Scale = None,
    output: Outputs = None,
    as_json: AsJson = False,
    jobs: Jobs = 1,
    force: Force = False,
) -> None:
    """Caves from cellular automata, as PNG or text."""
    style = style or (Style.HULL if examples else Style.MAJORITY if rock is not None else None)
    breeding = evolving(ancestors, generations, population) or states or examples
    only_one(genome=genome, rock=rock is not None)
    only_one(genome=genome, examples=examples)
    only_one(genome=genome, style=style)
    only_one(genome=genome, majority=style == Style.MAJORITY, evolving=breeding)
    only_one(ancestor=ancestors, examples=style == Style.HULL)
    if (examples and style != Style.HULL) or (rock is not None and style != Style.MAJORITY):
        raise UsageError("--examples is for the hull style, and --rock for majority")
    reads = [*(examples or ()), *(genome or ()), *(ancestors or ())]
    gallery = Gallery("cave", output, as_json, force, seed, scale, reads=reads, has_genomes=style != Style.MAJORITY)
    settings = set_only({"size": size, "rounds": rounds, "states": states, "rock": rock})

    def seeded(index: int) -> dict[str, Any]:
        return settings | {"seed": specimens.seed_of(gallery.seed, index)}

    if genome:
        found = [
            specimens.restored(
                each, "cave", seeded(index) if count or seed is not None or not has(each, "seed") else settings
            )
            for index, each in enumerate(chosen(genome, "cave", count, gallery, True))
        ]
        return gallery.show(found)
    if style == Style.MAJORITY:
        caves = (majority_cave(**seeded(index)) for index in range(count or 1))
        return gallery.show([Specimen({"fitness": round(each.fitness, 3)}, each) for each in caves])
    own = [Caves(**seeded(index), balance=balance) for index in range(count or 1)]
    spaces: Sequence[Space] = list(map(Morphs, own)) if style == Style.MORPH else own
    if style == Style.HULL:
        corners = [each for source in examples or ["bank"] for each in load_genomes(source, own[0])]
        spaces = [Hull(each, corners) for each in own]
    usual = {Style.HULL: (12, 20), Style.MORPH: (30, 24)}.get(style or Style.FASHION, (30, 30))
    gallery.show(bred(spaces, gallery, jobs, ancestors, generations, population, usual))


def evolving(*settings: object) -> bool:
    return any(each is not None for each in settings)


def set_only(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


def has(saved: Saved, setting: str) -> bool:
    return isinstance(stated := saved.record["settings"].value, dict) and setting in stated


def only_one(**ways: object) -> None:
    names = {"evolving": "the flags for evolving", "majority": "--style majority"}
    if len(given := [names.get(way, f"--{way}") for way in ways if ways[way]]) > 1:
        raise UsageError(f"{given[0]} cannot go with {given[1]}")


def chosen(sources: Sequence[str], kind: str, count: int | None, gallery: Gallery, again: bool) -> list[Saved]:
    """Return all the saved genomes, or `count` at random. With `again`, one may be chosen more than once."""
    found = [each for source in sources for each in saved_in(source, kind)]
    if count and count > len(found) and not again:
        raise UsageError(f"--count is {count}, and there are only {len(found)} to choose from")
    order: Iterator[Saved] = cycle(Stream("pick", gallery.seed).shuffled(found)) if count else iter(found)
    return list(islice(order, count))


def bred(
    spaces: Sequence[Space],
    gallery: Gallery,
    jobs: int,
    ancestors: list[str] | None,
    generations: int | None,
    population: int | None,
    usual: tuple[int, int],
) -> list[Specimen]:
    """Return the best of a search in each space. `usual` is the generations and population where none are given."""
    how = {
        "generations": (generations := usual[0] if generations is None else generations),
        "population": population or usual[1],
        "ancestors": [genome for source in ancestors or () for genome in load_genomes(source, spaces[0])],
    }
    seed = gallery.seed
    with progress("Evolving", generations if len(spaces) == 1 else len(spaces), data_on_stdout=False) as advance:
        return list(specimens.evolved(spaces, seed, jobs, advance, **how))


command = {"sprite": sprite, "rooms": rooms, "cave": cave}
