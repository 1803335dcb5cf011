"""The public `repair`: small edits that make a puzzle unique."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import OutOfTime, RequestError, SolverFault, quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import PuzzleLike, as_puzzle
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT, Budget, OutOfBudget, checked_timeout

from .registry import family_of
from .repairs.repair import Repair, locks_of


def repair(
    puzzle: PuzzleLike,
    *,
    answer: Any = None,
    locked: Collection[int | str] = (),
    count: int = 3,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Repair]:
    """Return up to `count` ways to make the puzzle unique, fewest edits first. A unique one gets a repair of no edits.

    Each keeps `answer`, or else the puzzle's own solution if it has one; and the clues or cells in `locked` and
    in its record's "locked". The list is empty if none was found. Raises `TimeoutError` if the time ran out first.
    """
    puzzle = as_puzzle(puzzle)
    if type(count) is not int or count < 1:
        raise RequestError(f"count: expected a whole number from 1, not {quote(count)}")
    with Field(answer, "answer").blamed():
        intended = puzzle.stated_answer() if answer is None else puzzle.read_answer(answer)
    locks, budget = locks_of(puzzle, locked), Budget(seconds=checked_timeout(timeout))
    found: dict[Puzzle, Repair] = {}
    finished = False
    with suppress(OutOfBudget):
        for each in family_of(puzzle).repairs(puzzle, intended, locks, count, budget):
            if each.puzzle.find_faults(each.puzzle.solution or ()):
                raise SolverFault("a repair breaks its own solution")
            if not each.edits:
                return [replace(each, puzzle=puzzle.with_labels(solution=each.puzzle.solution))]
            found.setdefault(each.puzzle, each)
        finished = True
    if not (found or finished):
        raise OutOfTime("the time ran out before a repair was found")
    return sorted(found.values(), key=lambda each: (len(each.edits), each.cost))[:count]
