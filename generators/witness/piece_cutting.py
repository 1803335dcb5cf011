"""Cutting a region into pieces."""

from __future__ import annotations

from collections.abc import Collection

from puzzlesmith.puzzles.shapes import Shape, shape_of
from puzzlesmith.puzzles.witness import Grid

from .draft import Draft, Route
from .piece_sets import MAX_SPAN

STEPS = (0, -1), (1, 0), (0, 1), (-1, 0)  # across each of a grid cell's sides, in their order
SIZES = (2, 3, 3, 4, 4, 4, 5)
# Where pieces stand alone they are large and never turn, since small ones fit together in too many ways.
LARGE_SIZES = (5, 6, 7, 8, 9)


def cut(draft: Draft, route: Route, cells: Collection[int]) -> list[Shape]:
    """Return shapes that tile the cells, or none if the draft's set of pieces seems not to."""
    if pieces := draft.supply.pieces:
        assert isinstance(draft.frame.board, Grid)
        return pieces.cut(draft.frame.board, cells, len(cells) // pieces.largest + 2, draft.stream) or []
    return freely_cut(draft, route, cells)


def freely_cut(draft: Draft, route: Route, cells: Collection[int]) -> list[Shape]:
    """Return shapes that tile the cells: of three random tilings, that with fewest single cells, then fewest shapes."""
    return min((random_cut(draft, route, cells) for _ in range(3)), key=lambda cut: (cut.count(("X",)), len(cut)))


def random_cut(draft: Draft, route: Route, cells: Collection[int]) -> list[Shape]:
    """Return shapes that tile the cells, each grown at random without crossing the route."""
    assert isinstance(draft.frame.board, Grid)
    geometry, left, shapes = draft.geometry, dict.fromkeys(draft.stream.shuffled(cells)), []

    def neighbors(cell: int) -> list[tuple[int, tuple[int, int]]]:
        """Return each unused cell beside this one on the same side of the route, with the step to it."""
        open_sides = [pair for pair in zip(geometry.sides[cell], STEPS, strict=True) if pair[0] not in route.covered]
        return [
            (other, step)
            for edge, step in open_sides
            for other in geometry.flanks[edge]
            if other != cell and other in left
        ]

    while left:
        first = min(left, key=lambda cell: len(neighbors(cell)))  # a dead end, or it would be left alone
        squares, size = {first: (0, 0)}, draft.stream.choice(LARGE_SIZES if draft.alone else SIZES)
        del left[first]
        while len(squares) < size:
            options = [
                (other, (x + dx, y + dy)) for cell, (x, y) in squares.items() for other, (dx, dy) in neighbors(cell)
            ]
            options = [(other, at) for other, at in options if fits_span([*squares.values(), at])]
            if not options:
                break
            other, squares[other] = draft.stream.choice(options)
            del left[other]
        shapes.append(shape_of(squares.values()))
    return shapes


def fits_span(squares: list[tuple[int, int]]) -> bool:
    """Return whether the squares fit in a box of `MAX_SPAN` by `MAX_SPAN`."""
    return all(max(axis) - min(axis) < MAX_SPAN for axis in zip(*squares, strict=True))
