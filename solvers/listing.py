"""Listing a puzzle's solutions, for a page that must judge answers with no solver."""

from __future__ import annotations

from contextlib import closing, suppress

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget, OutOfBudget
from .family import SolverFault, quickest_engine


def some_solutions(puzzle: Puzzle, most: int, timeout: float | None) -> tuple[list[Answer], bool]:
    """And whether they are all that it has."""
    found: list[Answer] = []
    budget = Budget(seconds=timeout)
    with suppress(OutOfBudget), closing(quickest_engine(puzzle.family)(puzzle, budget)) as answers:
        for answer in answers:
            if len(found) == most:
                return found, False
            if puzzle._faults(answer, tick=budget.check):
                raise SolverFault("a solution fails the rules")
            found.append(answer)
        return found, True
    if not found and puzzle.solution is not None:
        with suppress(OutOfBudget):
            found += [puzzle.solution] * (not puzzle._own_faults(Budget(seconds=timeout).check))
    return found, False
