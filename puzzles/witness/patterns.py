"""Patterns: the mirrors and the half turn in which the places that hold a panel's clues can be their own image."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache

from .boards import Board, Grid, geometry_of

# Each takes a point of the doubled lattice, and the lattice's last x and y.
MOVES: dict[str, Callable[[int, int, int, int], tuple[int, int]]] = {
    "left-right": lambda x, y, right, bottom: (right - x, y),
    "top-bottom": lambda x, y, right, bottom: (x, bottom - y),
    "falling-diagonal": lambda x, y, right, bottom: (y, x),
    "rising-diagonal": lambda x, y, right, bottom: (bottom - y, right - x),
    "turn": lambda x, y, right, bottom: (right - x, bottom - y),
}


@lru_cache(maxsize=64)
def patterns_of(board: Board) -> dict[str, tuple[int, ...]]:
    """Return each spot's image, for each pattern that takes this board's cells onto themselves."""
    if not isinstance(board, Grid):
        return {}
    geometry, tables = geometry_of(board), {}
    for name, move in MOVES.items():
        if "diagonal" not in name or (board.width == board.height and not board.pillar):
            points = (move(int(x), int(y), 2 * board.width, 2 * board.height) for x, y in geometry.points)
            tables[name] = tuple(y * board.columns + x % board.columns for x, y in points)
    return {name: image for name, image in tables.items() if is_own_image(geometry.outside, image)}


def is_own_image(spots: Collection[int], image: tuple[int, ...]) -> bool:
    return set(spots) == {image[spot] for spot in spots}
