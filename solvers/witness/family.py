"""How panels are decided and explained."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping

from puzzlesmith.puzzles.puzzle import Answer, Unchecked
from puzzlesmith.puzzles.witness import Panel, Symbol
from puzzlesmith.puzzles.witness.family import ReadablePanels
from puzzlesmith.puzzles.witness.lattice import grid_of

from ..budget import Budget
from ..encoding import sat_solutions
from ..family import SolvableFamily
from ..rivals import Engine, RivalSearch
from ..tutor.steps import Tutor
from .clause_checks import is_fully_compared
from .encoding import PanelEncoding
from .rivals import PanelRivals


def by_sat(panel: Panel, budget: Budget) -> Generator[Answer, None, None]:
    if all(symbol.is_monotone for symbol in panel.symbols):
        return sat_solutions(PanelEncoding, panel, budget)
    from .counting_encoding import CountingEncoding  # a plain panel does not need it

    return sat_solutions(CountingEncoding, panel, budget)


def by_cpsat(panel: Panel, budget: Budget) -> Generator[Answer, None, None]:
    from .cpsat_engine import solutions  # OR-Tools is slow to import

    return solutions(panel, budget)


class SolvablePanels(ReadablePanels, SolvableFamily[Panel]):
    encoding = PanelEncoding
    is_tried_on_players = True

    def engines(self) -> Mapping[str, Engine]:
        return {"sat": by_sat, "cpsat": by_cpsat}

    def tutor(self, panel: Panel) -> Tutor[Panel]:
        from .tutor.tutor import PanelTutor  # verifying does not need it

        return PanelTutor(PanelEncoding)

    def effort(self, panel: Panel, solution: Answer, budget: Budget) -> float:
        from .effort.measures import measures
        from .effort.model import effort_from, shipped_weights

        return effort_from(measures(panel, solution, budget), shipped_weights())

    def rival_search(self, panel: Panel, solution: Answer, budget: Budget) -> RivalSearch:
        if PanelEncoding.unselectable(panel):
            return super().rival_search(panel, solution, budget)
        return PanelRivals(panel, solution, budget)

    def trusted_clauses(self, panel: Panel, budget: Budget) -> Iterator[Unchecked]:
        for symbol in panel.symbols:
            if isinstance(symbol, Symbol) and not is_fully_compared(symbol, grid_of(panel), budget.check):
                cause = f"the {symbol.kind} asks about too many places to prove that its clauses mean its rule"
                yield Unchecked("symbol-clauses-trusted", (symbol.at,), cause)
