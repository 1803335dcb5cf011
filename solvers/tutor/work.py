"""Efforts that are counted from the work of solving, for families on which no players' record has been fitted."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable

from puzzlesmith.puzzles.facts import Fact

from .steps import Step

SCALE = 15  # so that the usual puzzles' efforts are tens, as panels' are
SEARCH = 8  # how many plain steps a search is worth, with as many more as the square of its number of clues


def effort_of_work(work: float) -> float:
    return SCALE * math.log1p(work)


def work_of(steps: Iterable[Step], answer: Collection[Fact]) -> float:
    """Return the number of plain steps that these are worth, with one for each part of the answer that they leave open.

    A step within an argument by cases counts double, since it must be held in mind.
    """
    work, left = 0, set(answer)
    for step in steps:
        work += SEARCH + len(step.clues) ** 2 if step.technique == "search" else 1 + 2 * len(step.argument)
        left.difference_update(step.facts, step.consequences)
    return work + len(left)
