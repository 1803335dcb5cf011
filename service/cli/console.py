"""What the commands say beside their data: messages, progress and the exit status."""

from __future__ import annotations

import os
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from puzzlesmith.puzzles.errors import PuzzlesmithError, printable


class Status(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def worst(statuses: set[Status]) -> Status:
    return next((s for s in (Status.BAD_INPUT, Status.FAILED, Status.UNDECIDED) if s in statuses), Status.OK)


class UsageError(PuzzlesmithError):
    """A command that cannot be carried out as it was given."""


def say(message: object) -> None:
    print(printable(str(message)), file=sys.stderr, flush=True)


def complain(error: object) -> None:
    say(f"error: {error}")


def plural(count: int, noun: str) -> str:
    """Return a count such as "2 puzzles". Our nouns are all regular, and inflect takes over two seconds to import."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def wants_color() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextmanager
def progress(label: str, total: int | None, *, data_on_stdout: bool) -> Iterator[Callable[[], None]]:
    """Give a function that counts one more. The bar shows only on a terminal that data is not going to."""
    if not sys.stderr.isatty() or (data_on_stdout and sys.stdout.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    columns = (
        label,
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn() if total else TimeElapsedColumn(),
    )
    # No refreshing thread: workers are forked while the bar is up.
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
    task, drawn_at = bar.add_task(label, total=total), 0.0

    def advance() -> None:
        nonlocal drawn_at
        bar.advance(task)
        if time.monotonic() > drawn_at + 0.1:
            bar.refresh()
            drawn_at = time.monotonic()

    with bar:
        yield advance


def wrapped(text: str, lead: str) -> str:
    return textwrap.fill(printable(text), 100, initial_indent=lead, subsequent_indent=" " * len(lead))
