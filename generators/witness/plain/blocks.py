"""Cutting a large grid into blocks, each with a window round it."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from puzzlesmith.puzzles.witness import Grid

SIDE = 6  # of a block, in cells
MARGIN = 3  # by which its window is larger all round


class Block(NamedTuple):
    spots: frozenset[int]
    window: tuple[int, ...]  # its cells


@lru_cache(maxsize=4)
def blocks_of(grid: Grid) -> list[Block]:
    """Return blocks that hold every spot of a flat grid once."""
    blocks = []
    for (ys, window_ys), (xs, window_xs) in product(bands(grid.height), bands(grid.width)):
        spots = frozenset(y * grid.columns + x for y in ys for x in xs)
        blocks.append(Block(spots, tuple(y * grid.columns + x for y in window_ys for x in window_xs)))
    return blocks


def bands(cells: int) -> list[tuple[range, range]]:
    """Return, along a side of so many cells, each block's positions on the doubled lattice and its window's cells'."""
    count = max(1, round(cells / SIDE))
    return [
        (
            range(2 * low, 2 * high + (high == cells)),
            range(2 * max(0, low - MARGIN) + 1, 2 * min(cells, high + MARGIN), 2),
        )
        for low, high in pairwise(cells * index // count for index in range(count + 1))
    ]
