"""Boards that are no rectangle."""

from __future__ import annotations

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.shapes import Shape, squares_of
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.boards import geometry_of, place_at

from ..stream import Stream


def outlined(rows: Shape, pillar: bool) -> tuple[Grid, frozenset[int]]:
    """Return the grid that has only the edges of these cells, and the spots of the other cells that it encloses."""
    whole, squares = Grid(len(rows[0]), len(rows), pillar), set(squares_of(rows))
    geometry = geometry_of(whole)
    cells = {geometry.spot[place_at(2 * x + 1, 2 * y + 1)] for x, y in squares}
    missing = [edge for edge in geometry.edges if cells.isdisjoint(geometry.flanks[edge])]
    grid = Grid(whole.width, whole.height, pillar, frozenset(geometry.places(missing)))
    holes = frozenset(geometry.cells).difference(cells, geometry_of(grid).outside)
    if any(set(missing).isdisjoint(geometry.sides[cell]) for cell in holes):
        raise RequestError("outline: a hole of one cell keeps all its edges, and so is no hole; make it larger")
    return grid, holes


def random_outline(width: int, height: int, stream: Stream) -> Shape:
    """Return a rectangle with a notch cut from one, two or all four of its corners."""
    across, down = stream.between(1, max(1, (width - 1) // 2)), stream.between(1, max(1, (height - 1) // 2))
    # Each corner as (is on the right, is at the bottom).
    cut = stream.choice((((0, 0),), ((0, 0), (1, 1)), ((0, 0), (1, 0)), ((0, 0), (1, 0), (0, 1), (1, 1))))
    across, down = (1, 1) if len(cut) == 4 else (across, down)

    def is_cut(x: int, y: int) -> bool:
        return any((width - 1 - x if r else x) < across and (height - 1 - y if b else y) < down for r, b in cut)

    return tuple("".join("." if is_cut(x, y) else "X" for x in range(width)) for y in range(height))
