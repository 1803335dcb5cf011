"""A ziggurat: floors of rooms in solid stone, each with a route to the next stairs and riddles along it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.riddle import Layout, Riddle
from puzzlesmith.puzzles.worlds import Room, Ziggurat
from puzzlesmith.puzzles.worlds.riddle_rooms import square_of, squares_of

from ..riddle.rooms import MARGIN, fitted_room
from ..stream import Stream
from .building import Building
from .floors import Floor, floor_plan

# For each floor but the top, the weights of the levels from 1.
LEVELS = {
    "medium": ((6, 4), (1, 4, 5), (0, 0, 2, 5, 3)),
    "large": ((7, 3), (2, 6, 2), (0, 1, 6, 3), (0, 0, 1, 5, 4)),
}
OUT_OF_DEPTH = 0.04  # the chance of a level above all that its floor has, where there is one below 5
TOP_SIDE = 10  # so that the floor below it holds three of the largest riddles
FEWEST_RIDDLES, MOST_RIDDLES = 2, 3  # on a floor
BEASTS = ("Heron", "Jaguar", "Serpent", "Tortoise", "Owl", "Scarab", "Ibex", "Moth", "Raven", "Salmon", "Lynx", "Crane")
TREASURES = (
    "the bell that calls the rain",
    "a map of the sky before the stars moved",
    "the true name of the river",
    "a seed of the first tree",
    "the lamp that shows what was",
    "the key to the door in the moon",
)


class Drawn(NamedTuple):
    """A riddle that has no place yet."""

    riddle: Riddle
    level: int
    out_of_depth: bool


def side_of(size: str) -> int:
    return TOP_SIDE + 4 * len(LEVELS[size])


def add_ziggurat(
    building: Building, beast: str, size: str, corner: tuple[int, int], entry: complex, way_in: str, lock: str = ""
) -> None:
    """Add a ziggurat. `entry` is the middle of the door in its outer wall, and `way_in` the place beyond that."""
    number, side, stream = len(building.ziggurats) + 1, side_of(size), building.stream
    name, kind, at = f"z{number}", "door", entry
    for floor, weights in enumerate(LEVELS[size], 1):
        left, top, width = corner[0] + 2 * (floor - 1), corner[1] + 2 * (floor - 1), side - 4 * (floor - 1)
        building.add_door(kind, (way_in, f"r{len(building.rooms) + 1}"), at, lock)
        drawn = [
            draw_riddle(building, f"{beast}, floor {floor}, riddle {count}", weights)
            for count in range(1, stream.between(FEWEST_RIDDLES, MOST_RIDDLES) + 1)
        ]
        plan = plan_for(building, drawn, width, at - complex(left, top))
        first_door, first = len(building.doors), building.add_rooms(plan.boxes, left, top, floor=floor, ziggurat=name)
        steps = [step for step, box in enumerate(plan.boxes) if box.kind == "riddle"]
        for step, each in zip(steps, drawn, strict=False):
            add_riddle(building, each, first + step, first_door + step - 1)
        kind, way_in, at, lock = "stairs", building.rooms[first + plan.landing].id, plan.stairs + complex(left, top), ""
    floors, inset = len(LEVELS[size]) + 1, (side - TOP_SIDE) // 2
    shrine = Room(
        f"r{len(building.rooms) + 1}", "shrine", corner[0] + inset, corner[1] + inset, TOP_SIDE, TOP_SIDE, floors, name
    )
    building.rooms.append(shrine)
    building.add_door(kind, (way_in, shrine.id), at)
    building.ziggurats.append(Ziggurat(name, f"The Ziggurat of the {beast}", *corner, side, floors, shrine.id))


def draw_riddle(building: Building, name: str, weights: Sequence[int]) -> Drawn:
    """Return a new riddle for a floor whose levels have these weights."""
    level, deep = level_for(weights, building.stream)
    riddle = building.new_puzzle(name, "riddle", level=level, room=True)
    assert isinstance(riddle, Riddle)
    return Drawn(riddle, level, deep)


def cells_for(layout: Layout) -> tuple[int, int]:
    """Return the least room that holds these pads and their margin. With its walls, n cells are 2n + 1 squares."""
    return layout.width // 2 + MARGIN, layout.height // 2 + MARGIN


def plan_for(building: Building, drawn: Sequence[Drawn], width: int, arrival: complex) -> Floor:
    """Return a floor with rooms for these riddles; or without the last, if they do not all fit."""
    sizes = [cells_for(each.riddle.layout) for each in drawn]
    for count in range(len(sizes), FEWEST_RIDDLES - 1, -1):
        if plan := floor_plan(building, width, arrival, sizes[:count]):
            return plan
    raise RequestError("genome: it builds too few rooms for a ziggurat's floors; try another, or the bank's")


def add_riddle(building: Building, drawn: Drawn, position: int, way_in: int) -> None:
    """Lay a riddle in the room at this position, entered by the door at `way_in`. It locks the next door."""
    riddle, room, door = drawn.riddle, building.rooms[position], building.doors[way_in]
    assert riddle.solution
    own = fitted_room(riddle.layout, riddle.solution[0], squares_of(room), square_of(door, room), building.stream)
    building.puzzles.append(replace(riddle, room=own))
    building.rooms[position] = room._replace(puzzle=riddle.id, level=drawn.level, out_of_depth=drawn.out_of_depth)
    building.doors[way_in + 1] = building.doors[way_in + 1]._replace(puzzle=riddle.id)


def deep_levels(weights: Sequence[int]) -> range:
    """Return the levels that are out of depth on a floor with these weights."""
    return range(len(weights) + 1, 5)


def level_for(weights: Sequence[int], stream: Stream) -> tuple[int, bool]:
    if (deep := deep_levels(weights)) and stream.chance(OUT_OF_DEPTH):
        return stream.between(deep[0], deep[-1]), True
    return stream.choice([level for level, weight in enumerate(weights, 1) for _ in range(weight)]), False
