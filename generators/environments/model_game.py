"""Whether a game can still be won, for the families whose `Model` has an encoding."""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import Any

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.model import Model

from .game import Game, Limits, Played


class ModelGame(Game[Played]):
    """A game that keeps the last solution that it found, and searches again only when a move departs from it."""

    def __init__(self, puzzle: Played, limits: Limits) -> None:
        super().__init__(puzzle, limits)
        self.model = Model(puzzle)
        self.found: Answer | None = None

    @abstractmethod
    def facts(self) -> list[Fact]:
        """Return facts that hold in every solution to which the moves so far can lead."""

    @abstractmethod
    def leads_to(self, solution: Answer) -> bool:
        """Return whether further moves can make this solution."""

    def clause_against(self, solution: Answer) -> list[Fact]:
        """Return facts of which at least one holds in every other solution, and none in this."""
        return [fact.denied() for fact in self.model.facts(solution)]

    def can_be_won(self, budget: Budget) -> bool:
        if self.found is not None and self.leads_to(self.found):
            return True
        while True:
            budget.check()
            self.model.timeout = None if budget.seconds_left == math.inf else budget.seconds_left
            if (found := self.model.solve(self.facts())) is None:
                return False
            if self.leads_to(found):
                self.found = found
                return True
            # Facts do not say in which direction a line runs. What is out of reach now stays so.
            self.model.add_clause(self.clause_against(found))

    def close(self) -> None:
        self.model.close()

    def __getstate__(self) -> dict[str, Any]:
        # A tree search copies its environment, and a solver cannot be copied. A fresh model builds one when asked.
        return self.__dict__ | {"model": Model(self.puzzle)}
