"""A world's streets and terrain, cell by cell."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .world import World


def shape_of(world: World, fineness: int = 1) -> tuple[int, int]:
    return math.ceil(world.size[1]) * fineness, math.ceil(world.size[0]) * fineness


def nearest_streets(
    world: World, reach: float, fineness: int = 1, shift: float = 0.5
) -> tuple[NDArray[Any], NDArray[Any]]:
    """For each cell within reach of a street: its distance, and the street's position. The others have inf and -1.

    A cell may be cut into several each way, and is measured at this share of its side.
    """
    distance, which = np.full(shape_of(world, fineness), np.inf), np.full(shape_of(world, fineness), -1, np.int32)
    for position, line in enumerate(world._lines):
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


def costly_cells(world: World, fineness: int = 1) -> NDArray[Any]:
    height, width = shape_of(world, fineness)
    rows = np.array([[mark == "#" for mark in row] for row in world.terrain or (".",)])
    down, across = (np.arange(new) * old // new for new, old in zip((height, width), rows.shape, strict=True))
    return np.asarray(rows[down[:, None], across])
