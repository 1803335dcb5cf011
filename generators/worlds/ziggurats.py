"""A ziggurat: floors of rooms in solid stone, each with a route to the next stairs and riddles along it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.worlds import Room, Ziggurat

from ..evolution.rooms import Box, Site
from ..stream import Stream
from .building import Building

# For each floor but the top, the weights of the levels from 1.
LEVELS = {
    "medium": ((6, 4), (1, 4, 5), (0, 0, 2, 5, 3)),
    "large": ((7, 3), (2, 6, 2), (0, 1, 6, 3), (0, 0, 1, 5, 4)),
}
OUT_OF_DEPTH = 0.04  # the chance of a level above all that its floor has, where there is one below 5
TOP_SIDE = 6
TRIES = 300
BEASTS = ("Heron", "Jaguar", "Serpent", "Tortoise", "Owl", "Scarab", "Ibex", "Moth", "Raven", "Salmon", "Lynx", "Crane")
TREASURES = (
    "the bell that calls the rain",
    "a map of the sky before the stars moved",
    "the true name of the river",
    "a seed of the first tree",
    "the lamp that shows what was",
    "the key to the door in the moon",
)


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
        boxes, route, stairs = floor_plan(building, width, at - complex(left, top))
        building.add_door(kind, (way_in, f"r{len(building.rooms) + 1}"), at, lock)
        first_door, first = len(building.doors), building.add_rooms(boxes, left, top, floor=floor, ziggurat=name)
        able = [step for step, room in enumerate(route[:-1]) if boxes[room].kind == "room"]
        for count, step in enumerate(sorted(stream.shuffled(able)[: stream.between(2, 3)]), 1):
            level, deep = level_for(weights, stream)
            riddle = building.add_puzzle(f"{beast}, floor {floor}, riddle {count}", "riddle", level=level, room=True)
            room, door = first + route[step], first_door + route[step + 1] - 1
            building.rooms[room] = building.rooms[room]._replace(
                kind="riddle", puzzle=riddle, level=level, out_of_depth=deep
            )
            building.doors[door] = building.doors[door]._replace(puzzle=riddle)
        kind, way_in, at, lock = "stairs", building.rooms[first + route[-1]].id, stairs + complex(left, top), ""
    floors, inset = len(LEVELS[size]) + 1, (side - TOP_SIDE) // 2
    shrine = Room(
        f"r{len(building.rooms) + 1}", "shrine", corner[0] + inset, corner[1] + inset, TOP_SIDE, TOP_SIDE, floors, name
    )
    building.rooms.append(shrine)
    building.add_door(kind, (way_in, shrine.id), at)
    building.ziggurats.append(Ziggurat(name, f"The Ziggurat of the {beast}", *corner, side, floors, shrine.id))


def deep_levels(weights: Sequence[int]) -> range:
    """Return the levels that are out of depth on a floor with these weights."""
    return range(len(weights) + 1, 5)


def level_for(weights: Sequence[int], stream: Stream) -> tuple[int, bool]:
    if (deep := deep_levels(weights)) and stream.chance(OUT_OF_DEPTH):
        return stream.between(deep[0], deep[-1]), True
    return stream.choice([level for level, weight in enumerate(weights, 1) for _ in range(weight)]), False


def floor_plan(building: Building, width: int, arrival: complex) -> tuple[list[Box], list[int], complex]:
    """Return the rooms; the route through them, which has two or more for riddles; and the stairs, under the next
    floor.
    """
    site = Site(np.zeros((width, width), bool), (arrival.real, arrival.imag), 3)
    for _ in range(TRIES):
        boxes, routes = building.layout(site, width**2 // 9), [[0]]
        for position, box in enumerate(boxes[1:], 1):
            routes.append([*routes[box.parent], position])
        for route in sorted(routes, key=len, reverse=True):
            last = boxes[route[-1]]
            cells = [(x, y) for x in range(last.x, last.x + last.width) for y in range(last.y, last.y + last.height)]
            under = [complex(x + 0.5, y + 0.5) for x, y in cells if min(x, y) >= 2 and max(x, y) < width - 2]
            if under and last.kind == "room" and sum(boxes[each].kind == "room" for each in route[:-1]) >= 2:
                return boxes, route, max(under, key=lambda cell: abs(cell - complex(width, width) / 2))
    raise RequestError("genome: it builds too few rooms for a ziggurat's floors; try another, or the bank's")
