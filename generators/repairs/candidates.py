"""Adding clues that hold for a puzzle's solution, to make it unique or easier."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError
from puzzlesmith.puzzles.puzzle import Answer, Tick

from ..stream import Stream


@dataclass(frozen=True)
class Candidates:
    """A family's source of clues to add. It is only advice: the rules checker and the solver judge each addition."""

    # Clues that seem to hold for the solution, those most in the puzzle's style first.
    propose: Callable[[Any, Answer, Stream], list[Any]]
    # Given clues, returns a function that gives the positions of those that seem to rule out an answer.
    against: Callable[[Any, Sequence[Any]], Callable[[Answer], list[int]]]
    # Given a puzzle and a repair of it, returns the repair with its new clues in the setter's own words.
    worded: Callable[[Any, Any], Puzzle] = lambda puzzle, repaired: repaired


def with_clue(puzzle: Puzzle, clue: Any, solution: Answer, tick: Tick) -> Puzzle | None:
    """Return the puzzle with the clue added, or None if there is no room for it or it breaks the solution."""
    try:
        extended = puzzle.adding_clues([clue])
    except PuzzleError:
        return None
    return None if extended.find_faults(solution, tick=tick) else extended
