"""How much work a search may do."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from puzzlesmith.puzzles.errors import OutOfTime, RequestError

DEFAULT_TIMEOUT = 60.0  # seconds. Every function that takes a `timeout` takes None for no limit

# What one step of a search in Python is charged: about as many propagations as take as long.
PYTHON_STEP = 200


class OutOfBudget(Exception):
    """The budget was spent before the search ended. It says nothing about the puzzle."""


class Budget:
    """A limit in seconds, for verifying; or in the solver's propagations, for work that must be repeatable."""

    def __init__(self, *, seconds: float | None = None, propagations: float = math.inf) -> None:
        self.restart(seconds)
        self.propagations = propagations

    def restart(self, seconds: float | None) -> None:
        """Allow so many seconds from now."""
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    @contextmanager
    def keeping_back(self, share: float) -> Iterator[None]:
        """Within this, the time runs out early, so that this share of what is left remains afterwards."""
        deadline = self.deadline
        if deadline < math.inf:
            self.deadline -= share * max(self.seconds_left, 0)
        try:
            yield
        finally:
            self.deadline = deadline

    @contextmanager
    def allowing(self, propagations: float) -> Iterator[None]:
        """Leave the block quietly once it has done this much work, which is then charged to the whole."""
        whole, self.propagations = self.propagations, propagations
        try:
            with suppress(OutOfBudget):
                yield
        finally:
            self.propagations = whole - (propagations - self.propagations)
        self.check()

    def check(self) -> None:
        """Raise `OutOfBudget` if the budget is spent."""
        if self.propagations < 0 or time.monotonic() >= self.deadline:
            raise OutOfBudget

    def spend(self, propagations: int = PYTHON_STEP) -> None:
        """Charge so many propagations, and raise `OutOfBudget` if the budget is then spent."""
        self.propagations -= propagations
        self.check()


def checked_timeout(timeout: float | None) -> float | None:
    """Return a user's `timeout`. Raises `RequestError` unless it is a number of seconds or None."""
    if timeout is not None and not timeout >= 0:
        raise RequestError(f"timeout must be a number of seconds or None, not {timeout}")
    return timeout


@contextmanager
def in_time(goal: str) -> Iterator[None]:
    """Turn a spent budget into the `TimeoutError` that users see. `goal` completes "the time ran out before"."""
    try:
        yield
    except OutOfBudget:
        raise OutOfTime(f"the time ran out before {goal}") from None
