"""Finding room along the streets, for ziggurats and for houses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlesmith.puzzles.worlds import World
from puzzlesmith.puzzles.worlds.cells import costly_cells, nearest_streets
from puzzlesmith.puzzles.worlds.data import STREET_REACH, junction_name

from ..evolution.rasters import Raster, reached
from ..evolution.rooms import Site
from .building import Building

SIDES = (0, 1), (0, -1), (1, 0), (-1, 0)
REACH = 7  # how far from its first room a house may reach
HOUSE = (6, 14)  # rooms


class Lot(NamedTuple):
    """A free square. Its `door` is in its wall, and faces a street that leads to the junction `way_in`."""

    corner: tuple[int, int]
    door: complex
    way_in: str


class Land:
    def __init__(self, world: World) -> None:
        self.world, (away, self.street) = world, nearest_streets(world, STREET_REACH)
        self.free: Raster = ~np.isfinite(away) & ~costly_cells(world)
        # A door on a closed street would be on one side of its barrier or the other.
        self.open: Raster = np.append([not street.closed for street in world.streets], False)[self.street]

    def lots(self, side: int, margin: int) -> Iterator[Lot]:
        """Yield the free squares that have a street at a wall, no nearer to a corner than the margin."""
        if side + 2 > min(self.free.shape):
            return
        sums = np.pad(self.free.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        whole = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side] == side**2
        facing, found = np.pad(self.open, 1), np.zeros_like(whole)
        options = [
            (dx, dy, at)
            for at in sorted(range(margin, side - margin), key=lambda at: abs(2 * at + 1 - side))
            for dx, dy in SIDES
        ]
        for dx, dy, at in options:
            across, down = (at if not way else side if way > 0 else -1 for way in (dx, dy))
            fresh = whole & ~found & facing[down + 1 :, across + 1 :][: whole.shape[0], : whole.shape[1]]
            found |= fresh
            for y, x in np.argwhere(fresh).tolist():
                outside = complex(x + across + 0.5, y + down + 0.5)
                street = self.world.streets[self.street[y + down, x + across]]
                nearer = min(street[:2], key=lambda end: abs(complex(*self.world.junctions[end]) - outside))
                yield Lot((x, y), outside - complex(dx, dy) / 2, junction_name(nearer))

    def is_free(self, corner: tuple[int, int], side: int) -> bool:
        return bool(self.free[corner[1] : corner[1] + side, corner[0] : corner[0] + side].all())

    def take(self, x: int, y: int, width: int, height: int, margin: int = 1) -> None:
        self.free[max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin] = False


def add_houses(building: Building, land: Land) -> None:
    """Add houses with gardens between them. Each grows from a room with a door on the street."""
    stream = building.stream
    for side, fewest in (3, 6), (3, 3), (2, 2):
        for (x, y), door, way_in in stream.shuffled(land.lots(side, 0)):
            if not land.is_free((x, y), side):
                continue
            left, top = max(x - REACH, 0), max(y - REACH, 0)
            plot = reached(land.free[top : y + side + REACH, left : x + side + REACH], x - left, y - top)
            site = Site(~plot, (x - left + side / 2, y - top + side / 2), side)
            if len(boxes := building.layout(site, stream.between(*HOUSE))) < fewest:
                continue
            building.add_door("door", (way_in, f"r{len(building.rooms) + 1}"), door)
            for room in building.rooms[building.add_rooms(boxes, left, top) :]:
                land.take(*room[2:6], margin=2)
