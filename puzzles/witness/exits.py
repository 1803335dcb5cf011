"""Which way an end points. It matters to pictures and to other tools, not to the rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..errors import PuzzleError, quote
from .boards import Board, Grid, lattice_point, place_at

DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "top": (0, -1), "bottom": (0, 1)}


def usual_exit(grid: Grid, place: str) -> str:
    """Return the way that an end points by default: off the board, along a missing edge, or across its own edge."""
    x, y = lattice_point(place)
    ahead = {way: (x + dx, y + dy) for way, (dx, dy) in DIRECTIONS.items()}
    if grid.pillar:
        ahead = {way: (to_x % grid.columns, to_y) for way, (to_x, to_y) in ahead.items()}
    off = [way for way, (x, y) in ahead.items() if not (0 <= x < grid.columns and 0 <= y < grid.rows)]
    gaps = [way for way, point in ahead.items() if place_at(*point) in grid.missing]
    return (*off, *gaps, "top" if x % 2 else "right")[0]


def unusual_exits(board: Board, ends: Sequence[str], exits: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Return the exits, checked and in the order of the ends, without those that point the usual way."""
    given = dict(exits)
    for place, way in given.items():
        if place not in ends or way not in DIRECTIONS or not isinstance(board, Grid):
            raise PuzzleError(f"{quote(place)} must be an end on a grid, pointing {'/'.join(DIRECTIONS)}", "exits")
        if way == usual_exit(board, place):
            given[place] = ""
    return tuple((place, given[place]) for place in ends if given.get(place))
