"""Trying drafts of a riddle or a logic grid until one has the grade."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.solvers.budget import Budget, OutOfBudget

from ..grading import ease_to_grade, until_grade
from ..item import Item, Unworded
from ..stream import Stream

ATTEMPTS = 8  # at one draft's clues
GRADED_ATTEMPTS = 2000  # a small riddle is quick to make, and seldom hard


class Draft(NamedTuple):
    """A certified item that has no words yet, what gives clues that may ease it, and what puts it into words."""

    item: Item
    easing: Callable[[], Iterable[Clue]]
    worded: Callable[[Item], Item]


def settled(choose: Callable[[Budget], Item], allowance: float, stream: Stream, refusal: str) -> Item:
    """Return the first item that is chosen in its budget. A slow attempt is dropped early, and the next gets more."""
    for attempt in range(ATTEMPTS):
        try:
            return choose(Budget(propagations=allowance * 1.7**attempt))
        except OutOfBudget:
            stream.retries += 10
    raise RequestError(refusal)


def chosen_draft(draft: Callable[[], Draft], grade: str | None, stream: Stream) -> Unworded:
    """Return the draft to put into words: the first, or the first that has the grade or can be eased to it."""
    latest: list[Draft] = []

    def attempt(budget: Budget) -> Item:
        stream.retries += len(latest)
        latest[:] = [own := draft()]
        return ease_to_grade(own.item, grade, own.easing, budget) if grade else own.item

    item = until_grade(grade, attempt, GRADED_ATTEMPTS) if grade else attempt(Budget())
    return Unworded(item, latest[0].worded)
