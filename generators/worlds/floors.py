"""Laying out one floor of a ziggurat: a route from the way in to the stairs, and then side rooms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..evolution.rooms import Box, Site, adjoining
from ..stream import Stream
from .building import Building

TRIES = 300
FIRST_SIDE = 3
NARROW = 10  # a floor no wider than this has a smaller first room
INSET = 2  # of each floor from the one below
CELLS_FOR_A_LINK = 8  # of a floor's width, for each plain room that may come between two riddles


class Floor(NamedTuple):
    """The route is the boxes up to `landing`, in order. That one holds the `stairs`."""

    boxes: list[Box]
    landing: int
    stairs: complex


def floor_plan(
    building: Building,
    width: int,
    arrival: complex,
    sizes: Sequence[tuple[int, int]],
    new_proposals: Callable[[], Iterator[int]],
) -> Floor | None:
    """Return a floor whose route has riddle rooms of these sizes, or None if none is found.

    A riddle room has only the route's two doors, so that all its other walls are as the riddle's own room has them.
    """
    site = Site(np.zeros((width, width), bool), (arrival.real, arrival.imag), FIRST_SIDE - (width <= NARROW))
    for _ in range(TRIES):
        route = through_riddles(site, sizes, proposals := new_proposals(), building.stream)
        if route and (floor := with_landing(site, route, proposals)):
            plain = [position for position, box in enumerate(floor.boxes) if box.kind != "riddle"]
            return floor._replace(boxes=site.extended(floor.boxes, plain, proposals, width**2 // 9))
    return None


def through_riddles(
    site: Site, sizes: Sequence[tuple[int, int]], proposals: Iterator[int], stream: Stream
) -> list[Box]:
    """Return a route from the first room that ends in the last riddle room, or [] if one of them finds no space."""
    route = [site.first]
    for size in sizes:
        for _ in range(stream.between(0, site.width // CELLS_FOR_A_LINK)):
            route = one_further(site, route, proposals)
        if not (places := list(riddle_places(site, route, *size))):
            return []
        route.append(stream.choice(places))
    return route


def one_further(site: Site, route: list[Box], proposals: Iterator[int]) -> list[Box]:
    """Return the route with one more room or corridor at its end, if one is proposed that fits."""
    return site.extended(route, [len(route) - 1], proposals, len(route) + 1)


def riddle_places(site: Site, route: Sequence[Box], width: int, height: int) -> Iterator[Box]:
    """Yield each riddle room of this size that fits against the end of the route."""
    last = route[-1]
    for side in range(4):
        broad, deep, length = (height, width, last.height) if side & 1 else (width, height, last.width)
        for offset in range(length + broad - 1):
            box = adjoining(last, len(route) - 1, side, offset, broad, deep, "riddle")
            if site.holds(box) and not any(site.cells(box) & site.cells(other) for other in route):
                yield box


def with_landing(site: Site, route: list[Box], proposals: Iterator[int]) -> Floor | None:
    """Return the route carried on to a room with stairs, or None if it comes to a dead end.

    The stairs come up near the edge of the next floor, which leaves its middle free for riddle rooms.
    """
    center = complex(site.width, site.width) / 2
    while len(longer := one_further(site, route, proposals)) > len(route):
        route, last = longer, longer[-1]
        cells = product(range(last.x, last.x + last.width), range(last.y, last.y + last.height))
        under = [
            complex(x + 0.5, y + 0.5)
            for x, y in cells
            if INSET <= min(x, y, site.width - 1 - x, site.width - 1 - y) < INSET + FIRST_SIDE - 1
        ]
        if under and last.kind == "room":
            return Floor(route, len(route) - 1, max(under, key=lambda cell: abs(cell - center)))
    return None
