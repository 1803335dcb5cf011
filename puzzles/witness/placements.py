"""The ways to lay a shape on a grid."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..shapes import Shape, squares_of
from .boards import Grid

Cell: TypeAlias = tuple[int, int]  # (column, row), which may be off the board


class Placement(NamedTuple):
    """A shape in one position. On a narrow pillar it may lap itself, and list a cell twice."""

    cells: tuple[int, ...]  # the spots under it
    spans: tuple[int, ...]  # the edges between its squares
    overhang: tuple[Cell, ...]  # its squares that are off the board


def cell_at(grid: Grid, spot: int) -> Cell:
    y, x = divmod(spot, grid.columns)
    return x // 2, y // 2


@lru_cache(maxsize=20_000)
def laid(width: int, height: int, pillar: bool, shape: Shape, left: int, top: int) -> Placement:
    """Return the shape with the corner of its bounding box on that cell of a grid of this size."""
    columns, squares = 2 * width + (not pillar), set(squares_of(shape))
    cells, spans, overhang = [], [], []
    for dx, dy in squares_of(shape):
        x, y = (left + dx) % width if pillar else left + dx, top + dy
        if not (0 <= x < width and 0 <= y < height):
            overhang.append((x, y))
            continue
        cells.append(spot := (2 * y + 1) * columns + 2 * x + 1)
        if (dx + 1, dy) in squares and (pillar or x + 1 < width):
            spans.append((2 * y + 1) * columns + (2 * x + 2) % columns)
        if (dx, dy + 1) in squares and y + 1 < height:
            spans.append(spot + columns)
    return Placement(tuple(cells), tuple(spans), tuple(overhang))


def placements(grid: Grid, shapes: tuple[Shape, ...], *, overhang: bool = False) -> list[Placement]:
    """Return every placement wholly on the board or, with `overhang`, at least partly."""
    found = []
    for shape in shapes:
        wide, tall = len(shape[0]), len(shape)
        lefts = range(1 - wide, grid.width) if overhang else range(grid.width - wide + 1)
        tops = range(1 - tall, grid.height) if overhang else range(grid.height - tall + 1)
        for top in tops:
            for left in range(grid.width) if grid.pillar else lefts:
                found.append(laid(grid.width, grid.height, grid.pillar, shape, left, top))
    return [placement for placement in found if placement.cells]


def covering(grid: Grid, shapes: tuple[Shape, ...], cell: Cell) -> list[Placement]:
    """Return every placement with a square on this cell, overhanging or not."""
    x, y = cell
    return [
        laid(grid.width, grid.height, grid.pillar, shape, x - dx, y - dy)
        for shape in shapes
        for dx, dy in squares_of(shape)
    ]


@lru_cache(maxsize=20_000)
def covering_within(width: int, height: int, pillar: bool, shapes: tuple[Shape, ...], cell: Cell) -> list[Placement]:
    """Return every placement with a square on this cell that is wholly on a grid of this size."""
    return [each for each in covering(Grid(width, height, pillar), shapes, cell) if not each.overhang]
