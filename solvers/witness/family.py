"""How panels are decided and explained."""

from __future__ import annotations

from collections.abc import Generator, Mapping

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.family import ReadablePanels

from ..budget import Budget
from ..family import SolvableFamily
from ..rivals import Engine, RivalSearch
from .encoding import PanelEncoding
from .rivals import PanelRivals


def by_cpsat(panel: Panel, budget: Budget) -> Generator[Answer, None, None]:
    from .cpsat_engine import solutions  # OR-Tools is slow to import

    return solutions(panel, budget)


class SolvablePanels(ReadablePanels, SolvableFamily[Panel]):
    encoding = PanelEncoding

    def engines(self) -> Mapping[str, Engine]:
        return {**super().engines(), "cpsat": by_cpsat}

    def rival_search(self, panel: Panel, solution: Answer, budget: Budget) -> RivalSearch:
        if PanelEncoding.unselectable(panel):
            return super().rival_search(panel, solution, budget)
        return PanelRivals(panel, solution, budget)
