"""How much work a search may do."""

from __future__ import annotations

import math
import time

# What one step of a search in Python is charged: about as many propagations as take as long.
PYTHON_STEP = 200


class OutOfBudget(Exception):
    """The search ended without an answer either way. It is never evidence of anything."""


class Budget:
    """A limit in seconds, for verifying; or in the solver's propagations, for work that must be repeatable."""

    def __init__(self, *, seconds: float | None = None, propagations: float = math.inf) -> None:
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.propagations = propagations

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def check(self) -> None:
        if self.propagations < 0 or time.monotonic() >= self.deadline:
            raise OutOfBudget

    def spend(self, propagations: int = PYTHON_STEP) -> None:
        self.propagations -= propagations
        self.check()
