"""The reader's way of saying that it will not guess."""

from __future__ import annotations


class Unreadable(Exception):
    """A sentence that is not read. `advice` is a wording, or a line to add, that would be."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.reason, self.advice = reason, advice
