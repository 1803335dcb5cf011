"""How much effort a player must give a puzzle, which may have any number of solutions."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.puzzle import Answer, PuzzleLike, as_puzzle

from .budget import DEFAULT_TIMEOUT, Budget, checked_timeout, in_time
from .difficulty import Difficulty, difficulty_of
from .enumeration import checked_solutions, other_answer
from .registry import family_of, quickest_engine

GRADE_ALLOWANCE = 2_500_000  # of the solver's work in proving a puzzle unique and scoring it: about half a second


@dataclass(frozen=True, kw_only=True)
class Effort:
    """`effort` rises with how hard a puzzle is, among those of its family.

    `tried_on_players` says whether that family's efforts have been compared with what players did. A puzzle that is
    `unique` has its `difficulty` too. Either is None if it takes long to find.
    """

    id: str
    family: str
    effort: float
    tried_on_players: bool
    unique: bool | None = None
    difficulty: Difficulty | None = None

    def to_json(self) -> dict[str, Any]:
        """Return the object that `grade --json` prints."""
        always = {key: getattr(self, key) for key in ("id", "family", "effort", "tried_on_players", "unique")}
        return always | (self.difficulty.to_json() if self.difficulty else {})


def effort(puzzle: PuzzleLike, *, timeout: float | None = DEFAULT_TIMEOUT) -> Effort:
    """Return the puzzle's effort. The result does not depend on the machine's speed.

    Raises `PuzzleError` if it has no solution, and `TimeoutError` if the time runs out.
    """
    puzzle, budget = as_puzzle(puzzle), Budget(seconds=checked_timeout(timeout))
    family, unique, difficulty = family_of(puzzle), None, None
    with in_time("the puzzle was graded"):
        with closing(checked_solutions(puzzle, quickest_engine(puzzle), budget)) as found:
            if (solution := next(found, None)) is None:
                raise puzzle.input_error("it has no solution, and so no effort")
        value = effort_of(puzzle, solution, budget)
        with budget.allowing(GRADE_ALLOWANCE):
            if (unique := other_answer(puzzle, solution, budget) is None) and family.has_tutor:
                difficulty = difficulty_of(puzzle, solution, budget)
    return Effort(
        id=puzzle.id,
        family=puzzle.family,
        effort=value,
        tried_on_players=family.is_tried_on_players,
        unique=unique,
        difficulty=difficulty,
    )


def effort_of(puzzle: Puzzle, solution: Answer, budget: Budget) -> float:
    """Return the effort of a puzzle that has this solution, and perhaps others."""
    return round(family_of(puzzle).effort(puzzle, solution, budget), 1)
