"""Where the second line of a symmetric panel goes."""

from __future__ import annotations

from functools import lru_cache

from ..errors import PuzzleError, quote
from .boards import Board, Grid

# On a pillar every symmetry also goes half-way round, and "shift" does nothing else.
SYMMETRIES = ("x", "y", "xy", "shift")


def symmetry_flipping(x: bool, y: bool) -> str:
    return "x" * x + "y" * y or "shift"


@lru_cache(maxsize=16)
def mirror_table(board: Board, symmetry: str) -> tuple[int, ...]:
    """Return each spot's mirror image."""
    if symmetry not in SYMMETRIES:
        raise PuzzleError(f"expected one of {', '.join(SYMMETRIES)}, not {quote(symmetry)}", "symmetry")
    if not isinstance(board, Grid):
        raise PuzzleError("only a grid can be symmetric", "symmetry")
    if symmetry == "shift" and not board.pillar:
        raise PuzzleError("on a flat board a symmetry must flip x, y or both", "symmetry")
    if board.pillar and board.width % 2:
        raise PuzzleError("a symmetric pillar must be an even number of cells round", "symmetry")
    xs, ys = list(range(board.columns)), list(range(board.rows))
    if board.pillar:
        xs = [x + board.width for x in xs]
    if "x" in symmetry:
        xs = [2 * board.width - x for x in xs]
    if "y" in symmetry:
        ys.reverse()
    return tuple(y * board.columns + x % board.columns for y in ys for x in xs)
