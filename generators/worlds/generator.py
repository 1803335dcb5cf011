"""Making a world of any kind, from its options."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from puzzlesmith.puzzles.errors import RequestError, SolverFault, quote
from puzzlesmith.puzzles.parsing.fields import Field, suggestion
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.parsing.lines import MAX_WORLD
from puzzlesmith.puzzles.worlds import World
from puzzlesmith.puzzles.worlds.data import KINDS, OUTSIDE, SECRETS
from puzzlesmith.puzzles.worlds.record import MAX_SIDE
from puzzlesmith.puzzles.worlds.riddle_rooms import riddle_rooms

from ..evolution import Rooms
from ..evolution.genomes import genomes_from
from ..evolution.rasters import size_from
from ..options import require_whole
from ..packs.plans import VERSION
from ..seeds import Seed
from ..stream import Stream, seed_or_fresh
from .building import Building
from .costs import read_costs, working_costs
from .lots import Land, add_houses
from .sites import layout_of, read_weights
from .streets import street_map
from .towns import room_for, town
from .ziggurats import BEASTS, LEVELS, TOP_SIDES, TREASURES, Shape, add_ziggurat

MAP = ("sites", "weights", "size", "cost")
OPTIONS = {
    "town": (*MAP, "genome", "ziggurats"),
    "streets": MAP,
    "rooms": (*MAP, "genome"),
    "ziggurat": ("size", "genome"),
}
USUAL = {"town": ("random:30", "1-1.4"), "streets": ("random:100", "1"), "rooms": ("random:30", "1-1.4")}
MAX_BUILT = 250_000  # cells of a map that has houses
GROWTH = 1.08  # of a town's map, until its ziggurats fit


def make_world(kind: str = "town", *, seed: Seed | None = None, **options: Any) -> World:
    """Return a "town", "streets", "rooms" or a "ziggurat". The same seed and options give the same world.

    Raises `RequestError` for a bad option, and `PuzzleError` for a bad file.
    """
    kind, seed = Field(kind, "kind").word(KINDS), seed_or_fresh(seed)
    require_whole("seed", seed, -(2**63), 2**64 - 1)
    given = {name: value for name, value in options.items() if value is not None}
    for name in sorted(given.keys() - OPTIONS[kind]):
        raise RequestError(f"{kind} has no option {quote(name)}; {suggestion(name, OPTIONS[kind])}")

    genomes = cache(lambda: genomes_from(given.get("genome", "bank"), Rooms()))  # a pipe can be read only once

    def building() -> Building:
        return Building(genomes(), Stream("world", seed))

    world = (
        lone_ziggurat(given.get("size", "medium"), building())
        if kind == "ziggurat"
        else mapped(kind, seed, given, building)
    )
    stated = {
        key: os.path.basename(own) if os.path.exists(own) else own for key, own in given.items() if isinstance(own, str)
    }
    stated |= {key: own for key, own in given.items() if type(own) in (int, float)}
    world = replace(world, origin={"version": VERSION, "seed": seed, "options": stated, **world.origin})
    if len(json_line(world.to_json())) > MAX_WORLD:
        raise RequestError(
            "such a world would be over the limit of 32 MB for a world; ask for fewer sites or a smaller size"
        )
    for fault in world.check():
        raise SolverFault(f"the world fails its own checks: {fault}")
    for misfit in (each for each in riddle_rooms(world) if not each.fits):
        raise SolverFault(f"the world fails its own checks: the riddle of {misfit.room.id} does not fit in it")
    return world


def lone_ziggurat(size: Any, building: Building) -> World:
    """Return a world of one ziggurat. It holds a secret, since a clue would have nothing to point to."""
    shape = Shape(Field(size, "size").word(LEVELS))
    side, stream = shape.side, building.stream
    add_ziggurat(building, stream.choice(BEASTS), shape, (2, 2), complex(2.5 + side // 2, 2 + side), OUTSIDE)
    building.ziggurats[0] = building.ziggurats[0]._replace(secret=stream.choice(TREASURES))
    return building.finished(World(kind="ziggurat", size=(side + 4, side + 4)))


def mapped(kind: str, seed: int, given: dict[str, Any], building: Callable[[], Building]) -> World:
    count, costs = given.get("ziggurats", 6), read_costs(given["cost"]) if "cost" in given else None
    require_whole("ziggurats", count, SECRETS, len(BEASTS))
    asked = size_from(given["size"], 8, MAX_SIDE) if "size" in given else None
    frame = asked if costs is None else (costs.shape[1], costs.shape[0])
    weights = read_weights(given.get("weights", USUAL[kind][1]))
    shape = frame or ((3, 2) if kind != "streets" and "sites" not in given else None)
    layout = layout_of(
        given.get("sites", USUAL[kind][0]), weights, shape, frame is not None, costs, Stream("sites", seed)
    )
    size = asked or layout.usual_size()
    if costs is not None and abs(size[0] / size[1] * costs.shape[0] / costs.shape[1] - 1) > 0.05 and asked:
        raise RequestError(
            f"size: it must have the proportions of the cost raster, which is {costs.shape[1]}x{costs.shape[0]}"
        )
    if kind != "streets" and not asked:
        size = (round(size[0] * 1.35), round(size[1] * 1.35))
    too_small: list[World] = []
    while kind == "streets" or (math.prod(size) <= MAX_BUILT and max(size) <= MAX_SIDE):
        sites, repeats = layout.scaled(size)
        world = street_map(sites, size, None if costs is None else working_costs(costs, size))
        merged = f"{repeats} of the sites stood where another does, and only the lightest of each is kept"
        world = replace(world, notes=(merged,) * bool(repeats) + world.notes, origin=layout.placing(size))
        if kind == "streets":
            return world
        if kind == "rooms":
            add_houses(houses := building(), Land(world))
            return houses.finished(world, kind=kind)
        if made := crowded_town(world, count, building) if asked else town(world, count, building()):
            return made
        if asked:
            raise RequestError(
                f"size: this map has no room for {count} ziggurats, which are {Shape('medium', min(TOP_SIDES)).side}"
                " cells across or more; make it larger, or ask for fewer sites"
            )
        too_small.append(world)
        size = (math.ceil(size[0] * GROWTH), math.ceil(size[1] * GROWTH))
    for world in reversed(too_small):
        if made := crowded_town(world, count, building):
            return made
    raise RequestError(
        f"a map with houses has at most {MAX_BUILT:,} cells, and this one needs more; ask for fewer sites"
    )


def crowded_town(streets: World, count: int, building: Callable[[], Building]) -> World | None:
    """Return a town on a map that cannot grow, or None if even the narrowest ziggurats do not fit.

    They are the widest that all fit, with as many large ones as can be.
    """
    top = max(TOP_SIDES, key=lambda top: room_for(streets, count, building().stream, top))
    return town(streets, count, building(), top)
