"""How logic grids are decided and explained."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import Any

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid_family import ReadableGrids

from ...budget import Budget
from ...family import SolvableFamily
from ...rivals import Engine
from ...tutor.steps import Tutor
from .encoding import GridEncoding


def by_cpsat(grid: LogicGrid, budget: Budget) -> Generator[Answer, None, None]:
    from .cpsat import solutions  # OR-Tools is slow to import

    return solutions(grid, budget)


class SolvableGrids(ReadableGrids, SolvableFamily[LogicGrid]):
    encoding = GridEncoding  # type: ignore[assignment]
    always_names_spares = True

    def tutor(self, grid: LogicGrid) -> Tutor[Any]:
        from ..tutor.tutor import CrossOffTutor  # its words take a while to load

        return CrossOffTutor(self.required_encoding(grid))

    def engines(self) -> Mapping[str, Engine]:
        return {**super().engines(), "cpsat": by_cpsat}
