"""Every error that Puzzlesmith raises on purpose, and the quoting of users' values in messages."""

from __future__ import annotations

import json


class PuzzlesmithError(Exception):
    """The base of all of Puzzlesmith's errors. Each is also the built-in error that suits it."""


class PuzzleError(PuzzlesmithError, ValueError):
    """Input that is not a puzzle, or a puzzle that a format cannot hold.

    `source` is `FILE` or `FILE:LINE`, and `field` a path into the record such as `clues[2].at`.
    `id` and `family` are the record's, where it got that far. Any of them may be empty.
    """

    def __init__(self, cause: str, field: str = "", *, source: str = "", id: str = "", family: str = "") -> None:
        super().__init__(cause)
        self.cause, self.field, self.source, self.id, self.family = cause, field, source, id, family

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.field, self.cause) if part)


class RequestError(PuzzlesmithError, ValueError):
    """A request that makes no sense, or that cannot be met."""


class OutOfTime(PuzzlesmithError, TimeoutError):
    """The `timeout` was spent before there was a result."""


class WorkerDied(PuzzlesmithError, RuntimeError):
    """A worker process was killed, most likely for lack of memory."""


class SolverFault(PuzzlesmithError, RuntimeError):
    """An engine gave an answer that the rules checker rejects. That is a bug, never a verdict."""


def quote(value: object) -> str:
    """Return a user's value for a message: short, and with nothing in it that a terminal would obey."""
    text = printable(json.dumps(value, ensure_ascii=False, default=repr))
    return text if len(text) <= 60 else text[:57] + "..."


def printable(text: str) -> str:
    """Return the text on one line, with control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
