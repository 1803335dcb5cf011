"""How logic grids are audited and repaired. They are generated and measured as the riddles that they are."""

from __future__ import annotations

from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.solvers.riddle.grid.family import SolvableGrids

from ...family import Family
from ...repairs.candidates import Candidates
from ..certificates import false_claims


class Grids(SolvableGrids, Family[LogicGrid]):
    false_claims = staticmethod(false_claims)

    def candidates(self) -> Candidates:
        from .repair_clues import CANDIDATES  # the grammar takes a while to load

        return CANDIDATES
