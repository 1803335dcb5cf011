"""Deciding a puzzle: none, one or many solutions."""

from __future__ import annotations

import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any

from puzzlesmith.puzzles import Fault, Puzzle, PuzzleError
from puzzlesmith.puzzles.errors import RequestError, SolverFault
from puzzlesmith.puzzles.facts import Fact, Overlay
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import listed
from puzzlesmith.puzzles.puzzle import TARGET, UNIQUE_MEANINGS, Answer, PuzzleLike, Reading, as_puzzle

from .budget import DEFAULT_TIMEOUT, Budget, OutOfBudget, checked_timeout
from .enumeration import checked_solutions
from .reasons import reasons
from .registry import family_of


class Verdict(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"  # the budget was spent
    INVALID = "invalid"  # the input was not a puzzle

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, kw_only=True)
class Report:
    """What is known of a puzzle. `solutions` holds at most two, each passed by the rules checker.

    `solvable` is None if that is not known. `count` is set if solutions were counted, and
    `solution_valid` if the puzzle brought a solution and there was time to check it; `faults` are
    the rules that it breaks.
    For a number puzzle, `best` is the best score once it is proved, and `score` that of the solution it brought.

    The reason for a verdict is a `conflict` of clues, the `differences` between two solutions, or the `spare` clues
    and `spare_groups` of which any one could go. Clues go by position. A unique riddle always has its `spare`.

    `ends` has a report for each end of a panel, by its place, if that was asked for. `unique` is "regions" if the
    verdict and the count take lines with the same regions as one solution. `reading` has each sentence of a logic grid
    beside our own plain wording of it.
    """

    id: str
    family: str | None
    verdict: Verdict
    solvable: bool | None = None
    solutions: tuple[Answer, ...] = ()
    seconds: float = 0.0
    count: int | None = None
    count_exact: bool | None = None
    solution_valid: bool | None = None
    faults: tuple[Fault, ...] = ()
    spare: tuple[int, ...] | None = None
    spare_groups: tuple[tuple[int, ...], ...] | None = None
    conflict: tuple[int, ...] | None = None
    differences: tuple[tuple[Fact, ...], ...] | None = None
    best: int | None = None
    score: int | None = None
    error: str | None = None
    ends: tuple[tuple[str, Report], ...] | None = None
    unique: str | None = None
    reading: tuple[Reading, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Return the object that `verify --json` prints."""
        always = {
            "id": self.id,
            "family": self.family,
            "verdict": self.verdict.value,
            "solvable": self.solvable,
        }
        plain = "unique", "count", "count_exact", "best", "score", "solution_valid", "error"
        optional = {key: getattr(self, key) for key in plain}
        for key in "spare", "spare_groups", "conflict":
            optional[key] = None if getattr(self, key) is None else listed(getattr(self, key))
        optional["differences"] = self.differences and [[fact._asdict() for fact in own] for own in self.differences]
        if self.ends is not None:
            each = ({"end": end} | own.to_json() for end, own in self.ends)
            optional["ends"] = [{key: own[key] for key in own if key not in ("id", "family")} for own in each]
        if self.reading:
            optional["reading"] = [each._asdict() | {"clues": list(each.clues)} for each in self.reading]
        if self.solution_valid is not None or self.faults:
            optional["faults"] = [fault.to_json() for fault in self.faults]
        return {
            **always,
            "solutions": listed(self.solutions),
            "seconds": round(self.seconds, 6),
            **{key: value for key, value in optional.items() if value is not None},
        }

    def svg(self, puzzle: PuzzleLike) -> str:
        """Return the puzzle's picture, with the reason for its verdict marked."""
        puzzle = as_puzzle(puzzle)
        return family_of(puzzle).overlay_svg(puzzle, self.overlay(puzzle))

    def overlay(self, puzzle: Puzzle) -> Overlay:
        first, second = self.differences or ((), ())
        shared = family_of(puzzle).facts(puzzle, self.solutions[0]) if self.solutions else []
        clues = {*(self.conflict or self.spare or ()), *(clue for group in self.spare_groups or () for clue in group)}
        return Overlay(sorted(clues), [fact for fact in shared if fact not in first], first, second)


def invalid(error: PuzzleError) -> Report:
    return Report(id=error.id or error.source, family=error.family or None, verdict=Verdict.INVALID, error=str(error))


def judge(puzzle: Puzzle, answer: Any, timeout: float | None, engine: str | None = None) -> Report:
    """Return a report on this one answer.

    Its verdict is `unknown`, unless the puzzle must be solved for its best score.
    """
    begun, read = time.perf_counter(), puzzle.read_answer(answer)
    report = Report(id=puzzle.id or puzzle.source, family=puzzle.family, verdict=Verdict.UNKNOWN)
    with suppress(OutOfBudget):
        faults = tuple(puzzle.find_faults(read, tick=Budget(seconds=timeout).check))
        if not faults and puzzle.total_score(read) is not None:
            return verify(puzzle.with_labels(solution=read), timeout=timeout, engine=engine)
        report = replace(report, solution_valid=not faults, faults=faults)
        report = report if faults else replace(report, solvable=True, solutions=(read,))
    return replace(report, seconds=time.perf_counter() - begun)


def verify(
    puzzle: PuzzleLike,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
    max_solutions: int | None = None,
    engine: str | None = None,
    why: bool = False,
    each_end: bool = False,
    up_to_symmetry: bool = False,
    unique: str | None = None,
) -> Report:
    """Return a report on whether the puzzle has exactly one solution.

    `timeout` is in seconds and covers every phase; None is no limit. `max_solutions` counts solutions
    up to that many. `engine` names one of the family's engines, such as "sat" or "cpsat". `why` adds
    the reason for the verdict. `each_end` adds a verdict for each end of a panel, and with `up_to_symmetry`
    a tiling's turns and reflections count as one solution. `unique` is "line" or "regions": what tells a panel's
    solutions apart, if not as its record says.
    """
    puzzle = as_puzzle(puzzle)
    checked_timeout(timeout)
    if max_solutions is not None and max_solutions < 1:
        raise RequestError(f"max_solutions must be at least 1, not {max_solutions}")
    puzzle = puzzle.counted_up_to_symmetry() if up_to_symmetry else puzzle
    puzzle = puzzle if unique is None else puzzle.with_unique(Field(unique, "unique").word(UNIQUE_MEANINGS))
    decide = partial(decision, max_solutions=max_solutions, engine=engine, why=why)
    if not (parts := puzzle.split_by_end() if each_end else {}):
        return decide(puzzle, timeout)
    # Each search has an even share of the time that is left, so that one hard end leaves time for the others.
    budget, reports = Budget(seconds=timeout), list[Report]()
    for part in puzzle, *parts.values():
        reports.append(decide(part, max(budget.seconds_left, 0) / (len(parts) + 1 - len(reports))))
    ends = tuple(zip(parts, reports[1:], strict=True))
    return replace(reports[0], ends=ends, seconds=sum(report.seconds for report in reports))


def decision(puzzle: Puzzle, timeout: float | None, max_solutions: int | None, engine: str | None, why: bool) -> Report:
    search = (family := family_of(puzzle)).engine(engine)
    begun, budget = time.perf_counter(), Budget(seconds=timeout)
    solutions: list[Answer] = []
    found_out: dict[str, Any] = {}
    best = own_score = None
    own_faults: list[Fault] = []
    count, exhausted, own_valid, total = 0, False, None, None
    try:
        if (brought := puzzle.solution_faults(budget.check)) is not None:
            own_faults = brought
            own_valid = not own_faults
            if (
                own_valid
                and puzzle.solution is not None
                and (own_score := puzzle.total_score(puzzle.solution)) is not None
            ):
                own_valid = None  # until the best score is known
        with closing(checked_solutions(puzzle, search, budget)) as found:
            for answer in found:
                if (score := puzzle.total_score(answer)) is not None:
                    if best not in (None, score) or score < (own_score or 0):
                        raise SolverFault(f"{puzzle.source or puzzle.id}: the engine's best score is not the best")
                    best = score
                count += 1
                solutions += [answer] * (count <= 2)
                # Going one past the limit tells whether the count is exact.
                if count > (max_solutions or 1):
                    break
            else:
                exhausted = True
        if why or (exhausted and count == 1 and family.always_names_spares):
            found_out = reasons(puzzle, solutions, budget)
        if family.always_counts and not max_solutions:
            total = count if exhausted else family.count(puzzle, budget)
    except OutOfBudget:
        pass
    if exhausted and own_valid and not count:
        raise SolverFault(f"{puzzle.source or puzzle.id}: the engine missed the puzzle's own solution")
    if own_score is not None and best is not None and not (own_valid := own_score == best):
        own_faults = [Fault("not-best", (), f"it scores {own_score:,}, and the best score is {best:,}")]
    if best is not None and puzzle.extras.get(TARGET, best) != best:
        own_faults.append(Fault("target-false", (), f"the score to reach is {best:,}, and not as stated"))
    decided = Verdict.UNIQUE if count else Verdict.UNSOLVABLE
    return Report(
        id=puzzle.id or puzzle.source,
        family=puzzle.family,
        verdict=Verdict.MULTIPLE if count > 1 else decided if exhausted else Verdict.UNKNOWN,
        solvable=True if count or own_valid or own_score is not None else False if exhausted else None,
        solutions=tuple(solutions),
        seconds=time.perf_counter() - begun,
        count=min(count, max_solutions) if max_solutions else total,
        count_exact=exhausted if max_solutions else total is not None or None,
        solution_valid=own_valid,
        faults=tuple(own_faults),
        best=best,
        score=own_score,
        unique=puzzle.unique_up_to or None,
        reading=tuple(puzzle.reading()),
        **found_out,
    )
