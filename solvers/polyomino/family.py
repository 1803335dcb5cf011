"""How number puzzles and tilings are decided. Each engine is imported when it is used, since numpy is slow to load."""

from __future__ import annotations

from collections.abc import Generator, Mapping

from puzzlesmith.puzzles.polyomino import NumberPuzzle, Tiling
from puzzlesmith.puzzles.polyomino.family import ReadableNumberPuzzles
from puzzlesmith.puzzles.polyomino.tiling_family import ReadableTilings
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget
from ..family import SolvableFamily
from ..rivals import Engine
from ..tutor.steps import Tutor
from ..tutor.work import effort_of_work


def by_cpsat(puzzle: NumberPuzzle, budget: Budget) -> Generator[Answer, None, None]:
    from .cpsat import solutions

    return solutions(puzzle, budget)


def by_search(puzzle: NumberPuzzle, budget: Budget) -> Generator[Answer, None, None]:
    from .search import solutions

    return solutions(puzzle, budget)


def tilings_by_search(puzzle: Tiling, budget: Budget) -> Generator[Answer, None, None]:
    from . import tiling_engines

    return tiling_engines.by_search(puzzle, budget)


def tilings_by_cpsat(puzzle: Tiling, budget: Budget) -> Generator[Answer, None, None]:
    from . import tiling_engines

    return tiling_engines.by_cpsat(puzzle, budget)


class SolvableNumberPuzzles(ReadableNumberPuzzles, SolvableFamily[NumberPuzzle]):
    quickest = "search"

    def engines(self) -> Mapping[str, Engine]:
        return {"cpsat": by_cpsat, "search": by_search}

    def tutor(self, puzzle: NumberPuzzle) -> Tutor[NumberPuzzle]:
        from .tutor import NumberTutor

        return NumberTutor()

    def effort(self, puzzle: NumberPuzzle, solution: Answer, budget: Budget) -> float:
        return effort_of_work(self.tutor(puzzle).score(puzzle, solution, budget))


class SolvableTilings(ReadableTilings, SolvableFamily[Tiling]):
    always_counts = True

    def engines(self) -> Mapping[str, Engine]:
        return {"search": tilings_by_search, "cpsat": tilings_by_cpsat}

    def count(self, puzzle: Tiling, budget: Budget) -> int | None:
        from .tiling_engines import quick_count

        return quick_count(puzzle, budget)
