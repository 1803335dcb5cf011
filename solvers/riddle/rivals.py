"""Searching for a riddle's rivals while clues are added as well as taken away."""

from __future__ import annotations

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Riddle

from ..budget import Budget
from ..rivals import SatRivals
from .encoding import RiddleEncoding


class RiddleRivals(SatRivals[RiddleEncoding]):
    def __init__(
        self, riddle: Riddle, solution: Answer, budget: Budget, kind: type[RiddleEncoding] = RiddleEncoding
    ) -> None:
        super().__init__(kind, riddle.with_labels(clues=()), solution, budget)
        for clue in riddle.clues:
            self.add(clue)

    def add(self, clue: Clue) -> None:
        """Add one more clue, at the next position."""
        self.encoding.selectors.append(selector := self.sat.new())
        self.encoding.require(clue, selector)
