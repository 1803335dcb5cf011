"""The metrics of each family's puzzles."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.fields import fold
from puzzlesmith.puzzles.puzzle import require_puzzle
from puzzlesmith.solvers import Verdict, grade, verify
from puzzlesmith.solvers.difficulty import THRESHOLDS
from puzzlesmith.solvers.family import FAMILIES as SOLVING
from puzzlesmith.solvers.verdicts import DEFAULT_TIMEOUT

from .family import FAMILIES
from .metrics import Metric


def stated_score(puzzle: Puzzle) -> float | None:
    stated = puzzle.extras.get("difficulty")
    return stated["score"] if isinstance(stated, dict) and type(stated.get("score")) in (int, float) else None


def difficulty(puzzle: Puzzle) -> float:
    return grade(puzzle).score if (score := stated_score(puzzle)) is None else score


DIFFICULTY = Metric("difficulty", difficulty, 0, math.inf, middle=THRESHOLDS[1], help="The score behind its grade.")


def puzzle_metrics(family: str) -> dict[str, Metric]:
    own = FAMILIES[family := fold(family)].metrics
    found = (*(resolve_name(own) if own else ()), DIFFICULTY)
    return {each.name: replace(each, function=partial(of_puzzle, family, each.function)) for each in found}


def of_puzzle(family: str, function: Callable[[Any], float], thing: Any) -> float:
    """A family's own functions take a puzzle with its solution; users may pass an item, or a bare puzzle."""
    require_puzzle(puzzle := getattr(thing, "puzzle", thing))
    if puzzle.family != family:
        raise puzzle._error(f"this is a {puzzle.family} puzzle, and the metric is for {family} puzzles")
    return function(thing.puzzle if thing is not puzzle else solved(puzzle, DEFAULT_TIMEOUT)[0])


def solved(puzzle: Puzzle, timeout: float | None) -> tuple[Puzzle, bool]:
    """With its own solution if that keeps the rules, or else one that is found; and whether that is one of several."""
    if puzzle.solution is not None and not puzzle._faults(puzzle.solution):
        return puzzle, False
    report = verify(puzzle, timeout=timeout, engine=SOLVING[puzzle.family].quickest)
    if not report.solutions:
        raise puzzle._error(
            "it has no solution" if report.verdict == Verdict.UNSOLVABLE else "it was not solved in time"
        )
    return puzzle._labeled(solution=report.solutions[0]), report.verdict == Verdict.MULTIPLE
