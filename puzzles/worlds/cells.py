"""A world's streets and terrain, cell by cell."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from .arcs import along
from .data import STREET_REACH, WorldData

STEP_ACROSS = 2 * STREET_REACH + 0.8  # the middles of two streets that are nearer than this may have tiles that touch


def shape_of(world: WorldData, fineness: int = 1) -> tuple[int, int]:
    return math.ceil(world.size[1]) * fineness, math.ceil(world.size[0]) * fineness


def nearest_streets(
    world: WorldData, reach: float, fineness: int = 1, shift: float = 0.5
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return each cell's distance to a street, and that street's position; or inf and -1 beyond `reach`.

    Each cell is cut into `fineness` parts each way, and each part is measured at `shift` of its side.
    """
    distance, which = np.full(shape_of(world, fineness), np.inf), np.full(shape_of(world, fineness), -1, np.int32)
    for position, line in enumerate(world.polylines):
        for a, b in pairwise(line):
            spans = (
                (min(one, other) - reach, max(one, other) + reach)
                for one, other in ((a.imag, b.imag), (a.real, b.real))
            )
            rows, columns = (
                slice(min(max(math.floor(low * fineness), 0), most), min(max(math.ceil(high * fineness) + 1, 0), most))
                for (low, high), most in zip(spans, distance.shape, strict=True)
            )
            ys, xs = np.ogrid[rows, columns]
            offset = (xs + shift) / fineness + 1j * (ys + shift) / fineness - a
            away = abs(offset - np.clip((offset / (b - a)).real, 0, 1) * (b - a)) if a != b else abs(offset)
            nearer = (away <= reach) & (away < distance[rows, columns])
            distance[rows, columns][nearer], which[rows, columns][nearer] = away[nearer], position
    return distance, which


def costly_cells(world: WorldData, fineness: int = 1) -> NDArray[Any]:
    height, width = shape_of(world, fineness)
    rows = np.array([[mark == "#" for mark in row] for row in world.terrain or (".",)])
    down, across = (np.arange(new) * old // new for new, old in zip((height, width), rows.shape, strict=True))
    return np.asarray(rows[down[:, None], across])


def shapely_lines(world: WorldData) -> NDArray[Any]:
    return np.array(
        [shapely.LineString([(point.real, point.imag) for point in line]) for line in world.polylines], object
    )


def touching(world: WorldData) -> list[tuple[int, int]]:
    """Return pairs of junctions whose streets touch, since streets have width, with no barrier between."""
    closed = [street for street in world.streets if street.closed]
    if not closed:
        return []
    middles = (along(*world.arc_of(street), 0.5) for street in closed)
    barriers = shapely.union_all([shapely.Point(at.real, at.imag).buffer(STEP_ACROSS / 2 + 0.1) for at in middles])
    lines = shapely_lines(world)
    pieces, streets = shapely.get_parts(shapely.difference(lines, barriers), return_index=True)
    pieces, streets = pieces[~shapely.is_empty(pieces)], streets[~shapely.is_empty(pieces)]
    halfway = shapely.line_interpolate_point(pieces, 0.5, normalized=True)
    past = shapely.line_locate_point(lines[streets], halfway, normalized=True) > 0.5
    ends = [world.streets[street][:2][side] for street, side in zip(streets.tolist(), past.tolist(), strict=True)]
    pairs = shapely.STRtree(pieces).query(pieces, "dwithin", STEP_ACROSS).T.tolist()
    return sorted({(ends[one], ends[other]) for one, other in pairs if ends[one] < ends[other]})
