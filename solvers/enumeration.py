"""Listing a puzzle's solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import islice

from puzzlesmith.puzzles.errors import RequestError, SolverFault, quote
from puzzlesmith.puzzles.puzzle import Answer, Puzzle, PuzzleLike, as_puzzle

from .budget import DEFAULT_TIMEOUT, Budget, OutOfBudget, checked_timeout, in_time
from .registry import family_of, quickest_engine
from .rivals import Engine, rival_from


def solutions(
    puzzle: PuzzleLike, *, limit: int | None = None, timeout: float | None = DEFAULT_TIMEOUT, engine: str | None = None
) -> Iterator[Answer]:
    """Yield each solution once, lazily, up to `limit`. Each has passed the rules checker.

    If it ends before the limit, that is a proof that there are no more. Raises `TimeoutError` once it has searched for
    `timeout` seconds in all; the time that the caller spends between two solutions does not count.
    """
    puzzle = as_puzzle(puzzle)
    if limit is not None and (type(limit) is not int or limit < 0):
        raise RequestError(f"limit: expected a whole number from 0, not {quote(limit)}")
    search = quickest_engine(puzzle) if engine is None else family_of(puzzle).engine(engine)
    return timed_solutions(puzzle, search, limit, checked_timeout(timeout))


def timed_solutions(puzzle: Puzzle, search: Engine, limit: int | None, timeout: float | None) -> Iterator[Answer]:
    budget = Budget(seconds=timeout)
    with in_time("every solution was found"), closing(checked_solutions(puzzle, search, budget)) as found:
        for answer in islice(found, limit):
            left = budget.seconds_left
            yield answer
            budget.restart(left)


def checked_solutions(puzzle: Puzzle, search: Engine, budget: Budget) -> Generator[Answer, None, None]:
    """Yield the engine's solutions. Raises `SolverFault` at one that the rules checker rejects."""
    previous = None
    with closing(search(puzzle, budget)) as found:
        for answer in found:
            if answer == previous:
                raise SolverFault(f"the engine gives {answer} twice: the family's `facts` and `answer_in` disagree")
            previous = answer
            if faults := puzzle.find_faults(answer, tick=budget.check):
                raise SolverFault(f"{puzzle.source or puzzle.id}: {answer} fails the rules: {faults[0]}")
            yield answer


def other_answer(puzzle: Puzzle, solution: Answer, budget: Budget) -> Answer | None:
    """Return a solution other than this one, or None if there is none."""
    return rival_from(quickest_engine(puzzle), puzzle, solution, budget)


def some_solutions(puzzle: Puzzle, most: int, timeout: float | None) -> tuple[list[Answer], bool]:
    """Return up to `most` solutions, and whether those are all that it has."""
    found: list[Answer] = []
    with suppress(TimeoutError):
        found.extend(solutions(puzzle, limit=most + 1, timeout=timeout))
        return found[:most], len(found) <= most
    if not found and puzzle.solution is not None:
        with suppress(OutOfBudget):
            found += [puzzle.solution] * (not puzzle.solution_faults(Budget(seconds=timeout).check))
    return found, False
