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
TOP_SIDES = (TOP_SIDE, 8, 6)  # for a crowded map. Version 0.2 had 6, and each town that it built must still be built
DRAWS = 100  # of a floor's riddles, until some fit
DRAWS_AT_THE_SAME_LEVELS = 4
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


class Shape(NamedTuple):
    """A ziggurat's `size`, which is "medium" or "large", and the side of its top floor in cells."""

    size: str
    top: int = TOP_SIDE

    @property
    def side(self) -> int:
        """Return the side of its ground floor in cells."""
        return self.top + 4 * len(LEVELS[self.size])


def add_ziggurat(
    building: Building, beast: str, shape: Shape, corner: tuple[int, int], entry: complex, way_in: str, lock: str = ""
) -> None:
    """Add a ziggurat. `entry` is the middle of the door in its outer wall, and `way_in` the place beyond that."""
    name, side, kind, at = f"z{len(building.ziggurats) + 1}", shape.side, "door", entry
    for floor, weights in enumerate(LEVELS[shape.size], 1):
        left, top, width = corner[0] + 2 * (floor - 1), corner[1] + 2 * (floor - 1), side - 4 * (floor - 1)
        building.add_door(kind, (way_in, f"r{len(building.rooms) + 1}"), at, lock)
        plan, drawn = riddle_floor(building, f"{beast}, floor {floor}", weights, width, at - complex(left, top))
        first_door, first = len(building.doors), building.add_rooms(plan.boxes, left, top, floor=floor, ziggurat=name)
        steps = [step for step, box in enumerate(plan.boxes) if box.kind == "riddle"]
        for step, each in zip(steps, drawn, strict=True):
            add_riddle(building, each, first + step, first_door + step - 1)
        kind, way_in, at, lock = "stairs", building.rooms[first + plan.landing].id, plan.stairs + complex(left, top), ""
    floors, inset = len(LEVELS[shape.size]) + 1, (side - shape.top) // 2
    shrine = Room(
        f"r{len(building.rooms) + 1}",
        "shrine",
        corner[0] + inset,
        corner[1] + inset,
        shape.top,
        shape.top,
        floors,
        name,
    )
    building.rooms.append(shrine)
    building.add_door(kind, (way_in, shrine.id), at)
    building.ziggurats.append(Ziggurat(name, f"The Ziggurat of the {beast}", *corner, side, floors, shrine.id))


def draw_riddle(building: Building, name: str, level: int, deep: bool) -> Drawn:
    """Return a new riddle of this level."""
    riddle = building.new_puzzle(name, "riddle", level=level, room=True)
    assert isinstance(riddle, Riddle)
    return Drawn(riddle, level, deep)


def cells_for(layout: Layout) -> tuple[int, int]:
    """Return the least room that holds these pads and their margin. With its walls, n cells are 2n + 1 squares."""
    return layout.width // 2 + MARGIN, layout.height // 2 + MARGIN


def riddle_floor(
    building: Building, name: str, weights: Sequence[int], width: int, arrival: complex
) -> tuple[Floor, list[Drawn]]:
    """Return a floor, and the riddles of its riddle rooms in order. Their levels have these weights.

    If three riddles do not fit, the last is left out. If two do not, others are drawn: at first of the same levels,
    so that a narrow floor is about as hard as a wide one.
    """
    stream = building.stream
    drawn = [
        draw_riddle(building, f"{name}, riddle {number}", *level_for(weights, stream))
        for number in range(1, stream.between(FEWEST_RIDDLES, MOST_RIDDLES) + 1)
    ]
    for draw in range(1, DRAWS + 1):
        # The genome may be what fails, so later routes do without it.
        proposals = building.proposals if draw == 1 else building.random_proposals
        for count in range(len(drawn), FEWEST_RIDDLES - 1, -1):
            sizes = [cells_for(each.riddle.layout) for each in drawn[:count]]
            if plan := floor_plan(building, width, arrival, sizes, proposals):
                return plan, drawn[:count]
        if not building.proposes_rooms():
            break
        levels = [
            (each.level, each.out_of_depth) if draw < DRAWS_AT_THE_SAME_LEVELS else level_for(weights, stream)
            for each in drawn[:FEWEST_RIDDLES]
        ]
        drawn = [draw_riddle(building, each.riddle.id, *level) for each, level in zip(drawn, levels, strict=False)]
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
