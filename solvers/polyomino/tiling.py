"""Counting and listing tilings, for users."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from puzzlesmith.puzzles.errors import OutOfTime
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.boards import require_size
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget, OutOfBudget

if TYPE_CHECKING:
    from .tiler import Tiler

Region: TypeAlias = tuple[int, int] | Sequence[str]
Pieces: TypeAlias = str | Sequence[str | Sequence[str]]


def count_tilings(
    region: Region,
    pieces: Pieces,
    *,
    turn: bool = True,
    flip: bool = True,
    up_to_symmetry: bool = False,
    timeout: float | None = None,
) -> int:
    """Return how many ways there are to cover the region with all the pieces.

    Pieces of one shape are interchangeable.

    `region` is (width, height), or rows of "X" and "."; `pieces` are as in a record, such as "pentominoes".
    With `up_to_symmetry`, tilings count once if a symmetry of both the region and the pieces maps one to the other.
    Raises `TimeoutError` after `timeout` seconds, and `MemoryError` rather than take much over a gigabyte.
    """
    _, tiler = tiler_for(region, pieces, turn, flip, timeout)
    with public_errors():
        return tiler.count_up_to_symmetry() if up_to_symmetry else tiler.count()


def tilings(
    region: Region, pieces: Pieces, *, turn: bool = True, flip: bool = True, timeout: float | None = None
) -> Iterator[Answer]:
    """Yield each tiling that `count_tilings` counts, lazily: for each piece, the cells that it covers."""
    puzzle, tiler = tiler_for(region, pieces, turn, flip, timeout)

    def listed() -> Iterator[Answer]:
        with public_errors():
            yield from (tiler.table.answer(puzzle, tiling) for tiling in tiler)

    return listed()


def tiler_for(
    region: Region, pieces: Pieces, turn: bool, flip: bool, timeout: float | None
) -> tuple[NumberPuzzle, Tiler]:
    from .placements import kinds_of  # these import numpy, which `--help` must not wait for
    from .tiler import Tiler

    puzzle = NumberPuzzle(ones(Field(region, "region")), pieces, turn, flip)  # type: ignore[arg-type]
    return puzzle, Tiler(puzzle.number_at, kinds_of(puzzle.pieces, puzzle.turn, puzzle.flip), Budget(seconds=timeout))


def ones(region: Field) -> tuple[tuple[int | None, ...], ...]:
    parts = region.items() if not isinstance(region.value, str) else []
    if len(parts) == 2 and not isinstance(parts[0].value, str):
        width, height = (part.whole() for part in parts)
        require_size(height, width, region.path)
        rows = ["X" * width] * height
    else:
        rows = [part.text() for part in parts]
    if not all(re.fullmatch(r"[Xx#. ]*", row) for row in rows) or not "".join(rows).strip(". "):
        raise region.expected('(width, height), or rows such as ["XX.", "XXX"]')
    return tuple(tuple(None if mark in ". " else 1 for mark in row.ljust(max(map(len, rows)))) for row in rows)


@contextmanager
def public_errors() -> Iterator[None]:
    from .sweep import TooManyStates

    try:
        yield
    except OutOfBudget:
        raise OutOfTime("the time ran out before the count was done") from None
    except TooManyStates:
        raise MemoryError("there are too many part-done tilings to hold") from None
