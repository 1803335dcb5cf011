"""Polyomino shapes, as rows of "X" and ".", and their turns."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeAlias

from .errors import PuzzleError, quote

MAX_SIDE = 40

Shape: TypeAlias = tuple[str, ...]
Square: TypeAlias = tuple[int, int]  # column, row
Squares: TypeAlias = tuple[Square, ...]  # in reading order

# Every way to turn and mirror a grid. The first changes nothing.
SYMMETRIES: tuple[Callable[[int, int], Square], ...] = (
    lambda x, y: (x, y),
    lambda x, y: (-y, x),
    lambda x, y: (-x, -y),
    lambda x, y: (y, -x),
    lambda x, y: (-x, y),
    lambda x, y: (y, x),
    lambda x, y: (x, -y),
    lambda x, y: (-y, -x),
)


def shape_of(squares: Iterable[Square]) -> Shape:
    filled = set(squares)
    if not filled:
        return ()
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*filled, strict=True))
    if max(len(xs), len(ys)) > MAX_SIDE:
        raise PuzzleError(f"a shape is over the limit of {MAX_SIDE}x{MAX_SIDE} squares")
    return tuple("".join("X" if (x, y) in filled else "." for x in xs) for y in ys)


def trimmed(rows: Shape) -> Shape:
    """Return the one spelling of a shape that was typed with margins, short rows or other letters."""
    if len(rows) > MAX_SIDE or any(len(row) > MAX_SIDE for row in rows):
        raise PuzzleError(f"a shape is over the limit of {MAX_SIDE}x{MAX_SIDE} squares")
    for row in rows:
        if row.strip("Xx#. "):
            raise PuzzleError(f'a shape\'s rows hold only "X" and ".", not {quote(row)}')
    return shape_of((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in "Xx#")


@lru_cache(maxsize=4096)
def squares_of(shape: Shape) -> Squares:
    return tuple((x, y) for y, row in enumerate(shape) for x, mark in enumerate(row) if mark == "X")


def area_of(shape: Shape) -> int:
    return len(squares_of(shape))


@lru_cache(maxsize=4096)
def moved(shape: Shape, move: Callable[[int, int], Square]) -> Shape:
    return shape_of(move(*square) for square in squares_of(shape))


@lru_cache(maxsize=4096)
def orientations(shape: Shape, turn: bool, flip: bool = False) -> tuple[Shape, ...]:
    """Return the ways that a piece may lie, sorted: equal for pieces that play the same.

    A flip is from left to right.
    """
    moves = SYMMETRIES[: 8 if flip else 4 : 1 if turn else 4]
    return tuple(sorted({moved(shape, move) for move in moves}))
