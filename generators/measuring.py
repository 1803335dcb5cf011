"""The metrics of each family's puzzles."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.parsing.fields import fold
from puzzlesmith.puzzles.puzzle import as_puzzle
from puzzlesmith.solvers import Verdict, grade, verify
from puzzlesmith.solvers import registry as solving
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT, Budget
from puzzlesmith.solvers.difficulty import THRESHOLDS
from puzzlesmith.solvers.efforts import effort_of

from .ranges.metrics import Metric
from .registry import FAMILIES


def stated_score(puzzle: Puzzle, key: str = "score") -> float | None:
    """Return the difficulty's score or effort in the puzzle's record, or None if it has none."""
    stated = puzzle.extras.get("difficulty")
    return stated[key] if isinstance(stated, dict) and type(stated.get(key)) in (int, float) else None


def difficulty(puzzle: Puzzle) -> float:
    """Return the puzzle's stated difficulty score, or else grade it."""
    return grade(puzzle).score if (score := stated_score(puzzle)) is None else score


def effort(puzzle: Puzzle) -> float:
    """Return the stated effort of a puzzle that has its solution, or else work it out."""
    stated = stated_score(puzzle, "effort")
    return effort_of(puzzle, puzzle.solution or (), Budget()) if stated is None else stated


EFFORT = Metric("effort", effort, 0, math.inf, middle=50, help="How hard it is, as the grade command says.")
DIFFICULTY = Metric("difficulty", difficulty, 0, math.inf, middle=THRESHOLDS[1], help="The score behind its grade.")


def puzzle_metrics(family: str) -> dict[str, Metric]:
    """Return the family's metrics, difficulty and effort, by name. Each takes an item or a puzzle."""
    found = (*FAMILIES[family := fold(family)].metrics(), DIFFICULTY, EFFORT)
    return {each.name: replace(each, function=partial(measure, family, each.function)) for each in found}


def measure(family: str, function: Callable[[Any], float], thing: Any) -> float:
    """Apply one of the family's metric functions to an item, or to a puzzle, which is solved first if need be."""
    puzzle = as_puzzle(thing)
    if puzzle.family != family:
        raise puzzle.input_error(f"this is a {puzzle.family} puzzle, and the metric is for {family} puzzles")
    return function(thing.puzzle if thing is not puzzle else with_solution(puzzle, DEFAULT_TIMEOUT)[0])


def with_solution(puzzle: Puzzle, timeout: float | None) -> tuple[Puzzle, bool]:
    """Return the puzzle with a solution attached, and whether that solution was found to be one of several.

    The puzzle's own solution is used if it keeps the rules. Otherwise the puzzle is solved.
    """
    if puzzle.solution is not None and not puzzle.find_faults(puzzle.solution):
        return puzzle, False
    report = verify(puzzle, timeout=timeout, engine=solving.family_of(puzzle).quickest)
    if not report.solutions:
        raise puzzle.input_error(
            "it has no solution" if report.verdict == Verdict.UNSOLVABLE else "it was not solved in time"
        )
    return puzzle.with_labels(solution=report.solutions[0]), report.verdict == Verdict.MULTIPLE
