"""Stopping a command cleanly, whether by Ctrl-C, by `kill` or by a terminal that closes."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

STOPS = tuple(getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name))


@dataclass
class Stop:
    """The signal that has come, if any; whether it is still to be acted on; and the signals that must wait."""

    number: int | None = None
    pending: bool = False
    held: tuple[int, ...] = ()

    def __call__(self, number: int, frame: object) -> None:
        self.number, self.pending = number, number in self.held
        if not self.pending:
            raise KeyboardInterrupt


STOP = Stop()


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Make each such signal unwind the block as Ctrl-C does. Any but Ctrl-C then ends the process, as it would have."""
    for number in STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, STOP)
    try:
        yield
    finally:
        if STOP.number not in (None, signal.SIGINT):
            signal.signal(STOP.number, signal.SIG_DFL)
            signal.raise_signal(STOP.number)


@contextmanager
def stops_held(numbers: tuple[int, ...] = STOPS) -> Iterator[None]:
    """Put these signals off until the block ends."""
    outer, STOP.held = STOP.held, (*STOP.held, *numbers)
    try:
        yield
    finally:
        STOP.held = outer
        if STOP.pending and STOP.number not in outer:
            STOP.pending = False
            raise KeyboardInterrupt
