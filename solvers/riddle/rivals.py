"""Finding a riddle's other placements as its clues come and go, in one incremental solver."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Riddle

from ..budget import Budget
from ..sat import NAME, Sat
from .model import RiddleModel


class RiddleRivals:
    """See `RivalSearch`."""

    engine = NAME
    monotone = True

    def __init__(self, riddle: Riddle, solution: Answer, budget: Budget) -> None:
        self.sat = Sat(budget)
        self.model = RiddleModel(self.sat, riddle)
        self.model.forbid(solution)
        self.present: list[int] = []
        for clue in riddle.clues:
            self.add(clue)

    def add(self, clue: Clue) -> None:
        """One more clue, at the next position."""
        self.present.append(self.sat.new())
        self.model.require(clue, self.present[-1])

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        values = self.sat.solve([self.present[clue] for clue in kept])
        return None if values is None else self.model.answer_in(values)

    def blamed(self) -> set[int]:
        return {literal - self.present[0] for literal in self.sat.core()}

    def settle(self, clues: Sequence[int], *, present: bool) -> None:
        self.sat.extend((self.present[clue] if present else -self.present[clue],) for clue in clues)

    def close(self) -> None:
        self.sat.close()
