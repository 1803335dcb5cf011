"""How hard a puzzle is, from the work of solving it. It is computed, and has not been tried on players."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .registry import family_of

GRADES = ("easy", "medium", "hard", "expert")
THRESHOLDS = (5.0, 12.0, 25.0)  # the least score of each grade after the first


@dataclass(frozen=True, order=True)
class Difficulty:
    """`grade` is "easy", "medium", "hard" or "expert", as `score` passes 5, 12 and 25."""

    score: float

    @property
    def grade(self) -> str:
        return GRADES[self.rank]

    @property
    def rank(self) -> int:
        return bisect_right(THRESHOLDS, self.score)

    def to_json(self) -> dict[str, Any]:
        return {"grade": self.grade, "score": self.score}


def difficulty_of(puzzle: Puzzle, solution: Answer, budget: Budget) -> Difficulty:
    """Return the difficulty of a puzzle whose only solution is this one."""
    return Difficulty(round(family_of(puzzle).tutor(puzzle).score(puzzle, solution, budget), 1))
