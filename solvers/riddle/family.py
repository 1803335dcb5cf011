"""How riddles are decided and explained."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import Any

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.family import ReadableRiddles

from ..budget import Budget
from ..family import SolvableFamily
from ..rivals import Engine, RivalSearch
from ..tutor.steps import Tutor
from .encoding import RiddleEncoding
from .rivals import RiddleRivals


def by_cpsat(riddle: Riddle, budget: Budget) -> Generator[Answer, None, None]:
    from .cpsat import solutions  # OR-Tools is slow to import

    return solutions(riddle, budget)


class SolvableRiddles(ReadableRiddles, SolvableFamily[Riddle]):
    encoding = RiddleEncoding
    always_names_spares = True

    def grids(self) -> Any:
        from .grid.family import SolvableGrids

        return SolvableGrids()

    def tutor(self, riddle: Riddle) -> Tutor[Any]:
        from .tutor.tutor import CrossOffTutor  # its words take a while to load

        return CrossOffTutor(self.required_encoding(riddle))

    def engines(self) -> Mapping[str, Engine]:
        return {**super().engines(), "cpsat": by_cpsat}

    def rival_search(self, riddle: Riddle, solution: Answer, budget: Budget) -> RivalSearch:
        return RiddleRivals(riddle, solution, budget)
