"""Auditing a record's claim to follow another in a series."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlesmith.puzzles import Fault, Puzzle
from puzzlesmith.puzzles.puzzle import Unchecked, series_of

from ..packs.plans import FIRST_VERSIONS
from ..registry import family_of


def position_in_series(puzzle: Puzzle) -> int:
    """Return its position, from 1; or 0 if it claims none. On a record that we did not write, the key is the user's."""
    origin, series = puzzle.extras.get("origin"), series_of(puzzle)
    is_ours = isinstance(origin, dict) and origin.get("version") not in FIRST_VERSIONS
    return series[1] if series and is_ours else 0


def follows(before: Puzzle, puzzle: Puzzle) -> bool:
    """Return whether the two records say that one comes straight after the other."""
    one, other = series_of(before), series_of(puzzle)
    return one is not None and other == (one[0], one[1] + 1) and before.family == puzzle.family


def series_faults(before: Puzzle | None, puzzle: Puzzle) -> Iterator[Fault]:
    if before is None:
        yield Unchecked("series-unread", (), "the puzzle before it in its series is not before it here")
    else:
        yield from family_of(puzzle).false_series_claims(before, puzzle)
