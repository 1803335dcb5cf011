"""Searching for rivals, which are answers other than the solution, as clues are taken away."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.puzzle import Answer, Puzzle

from .budget import Budget
from .encoding import Encoding, Selection

# Yields a puzzle's solutions, each once. It ends only when it has proved that there are no more,
# and raises OutOfBudget otherwise.
Engine: TypeAlias = Callable[[Any, Budget], Generator[Answer, None, None]]


class RivalSearch(Protocol):
    engine: str  # its name, for the certificate
    is_monotone: bool  # whether an answer that fits some clues always fits fewer

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        """Return a rival that fits the clues in `kept` and those settled as present; or None if there is none."""

    def clues_in_core(self) -> set[int]:
        """Return the clues of `kept` that the last proof used. It tends to use the earlier ones."""

    def settle(self, clues: Sequence[int], *, present: bool) -> None:
        """Keep these clues, or take them away, for every later call."""

    def close(self) -> None: ...


E = TypeVar("E", bound=Encoding[Any])


class SatRivals(Generic[E]):
    """A `RivalSearch` in one incremental solver."""

    def __init__(self, kind: type[E], puzzle: Puzzle, solution: Answer, budget: Budget) -> None:
        self.sat, self.engine = kind.solver(budget), kind.solver.name
        self.encoding = kind(self.sat, puzzle, Selection.REMOVE)
        self.encoding.forbid(solution)
        self.is_monotone = self.encoding.is_monotone

    def assumptions(self, kept: Sequence[int], without: Collection[int]) -> list[int]:
        selectors = self.encoding.selectors
        gone = [] if self.encoding.puzzle.has_independent_clues else [-selectors[clue] for clue in without]
        return gone + [selectors[clue] for clue in kept]

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        assignment = self.encoding.solve(self.assumptions(kept, without))
        return None if assignment is None else self.encoding.answer_in(assignment)

    def clues_in_core(self) -> set[int]:
        return set(self.encoding.clues_in_core())

    def settle(self, clues: Sequence[int], *, present: bool) -> None:
        selectors, sign = self.encoding.selectors, 1 if present else -1
        self.sat.extend([(sign * selectors[clue],) for clue in clues])

    def close(self) -> None:
        self.sat.close()


class EngineRivals:
    """A `RivalSearch` that needs only an engine, which it starts afresh for each call."""

    is_monotone = False

    def __init__(self, name: str, search: Engine, puzzle: Puzzle, solution: Answer, budget: Budget) -> None:
        self.engine, self.search, self.puzzle, self.solution, self.budget = name, search, puzzle, solution, budget
        self.settled: list[int] = []
        self.kept: Sequence[int] = ()

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        self.kept = kept
        fewer = self.puzzle.keeping_clues(sorted([*self.settled, *kept]))
        return rival_from(self.search, fewer, self.solution, self.budget)

    def clues_in_core(self) -> set[int]:
        return set(self.kept)

    def settle(self, clues: Sequence[int], *, present: bool) -> None:
        self.settled += clues if present else ()

    def close(self) -> None:
        pass


def rival_from(search: Engine, puzzle: Puzzle, solution: Answer, budget: Budget) -> Answer | None:
    """Return a solution other than this one, checked by the rules; or None if the engine proves that there is none."""
    with closing(search(puzzle, budget)) as found:
        other = next((answer for answer in found if not puzzle.is_same_solution(solution, answer)), None)
    if other is not None and puzzle.find_faults(other, tick=budget.spend):
        raise SolverFault("a rival fails the rules")
    return other
