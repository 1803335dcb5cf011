"""Writing a command's data: whole lines only, and never over a file unasked."""

from __future__ import annotations

import gzip
import os
import shutil
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path, PurePath
from types import TracebackType
from typing import IO, Self

from .console import UsageError

PACKS = Path("packs")


class ReaderGone(Exception):
    """The pipe was closed, as by `head`. Typer would give that status 1, which means a failed puzzle."""


class Output:
    """A file, compressed if it is named ".gz", or "-" for standard output.

    No file appears until there is a line for it. One that is being replaced stays as it was until the
    command ends well, so a failure loses nothing and a file can be converted in place.
    """

    def __init__(self, name: str, force: bool, *, resuming: bool = False) -> None:
        self.name, self.lines = name, 0
        self.path = self.target = Path(name)
        self.replacing = name != "-" and self.path.is_file() and not resuming
        if name != "-" and (self.path.is_dir() or name.endswith(("/", os.sep))):
            raise UsageError(f"{name} is a folder; give the name of a file")
        if blocker := next((each for each in self.path.parents if each.is_file()), None):
            raise UsageError(f"{name} cannot be made, since {blocker} is a file and not a folder")
        if self.replacing:
            if not force:
                raise UsageError(f"{name} already exists; give --force to overwrite it")
            self.target = self.target.resolve()
            self.path = self.target.with_name(f".{self.target.name}.{os.getpid()}.part")
        self.spoiled = False  # set this to keep the old file
        self._stack = ExitStack()
        self._stream: IO[bytes] | gzip.GzipFile | None = None

    def open(self) -> IO[bytes] | gzip.GzipFile:
        if self.name == "-":
            sys.stdout.flush()
            return sys.stdout.buffer
        self.path.parent.mkdir(parents=True, exist_ok=True)
        is_device = self.path.exists() and not self.path.is_file()
        return self.stream_to(self.path, "wb" if is_device else "xb")

    def carry_on(self, size: int, count: int, lines: Iterable[bytes]) -> None:
        """Go on after these lines of the file, which are so many and so long, and drop whatever follows them."""
        self.lines = count
        with interrupts_held(), self.named_errors():
            if not self.name.lower().endswith(".gz"):
                os.truncate(self.path, size)
                self._stream = self.stream_to(self.path, "ab")
                return
            # A compressed stream cannot be taken up in the middle, so it is written again beside the old one.
            part = self.path.with_name(f".{self.path.name}.{os.getpid()}.part")
            self._stack.callback(part.unlink, missing_ok=True)
            self._stream = self.stream_to(part, "xb")
            for line in lines:
                self._stream.write(line)
            part.replace(self.path)

    def stream_to(self, path: Path, mode: str) -> IO[bytes] | gzip.GzipFile:
        file = self._stack.enter_context(path.open(mode))
        if self.name.lower().endswith(".gz"):
            # No name or time in the header, so that the same pack is the same bytes.
            return self._stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        return file

    def write(self, line: str) -> None:
        self.write_bytes(line.encode(errors="replace") + b"\n")

    def write_bytes(self, data: bytes) -> None:
        with interrupts_held(), self.named_errors():
            self._stream = self._stream or self.open()
            self._stream.write(data)
            if not isinstance(self._stream, gzip.GzipFile):
                self._stream.flush()
            self.lines += 1

    @contextmanager
    def named_errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise ReaderGone from None
        except OSError as error:
            error.filename = "standard output" if self.name == "-" else self.name
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        try:
            with interrupts_held(), self.named_errors():
                self._stack.close()
                if self.replacing and self.lines and not (error or self.spoiled):
                    shutil.copymode(self.target, self.path)
                    self.path.replace(self.target)
        finally:
            if self.replacing:
                self.path.unlink(missing_ok=True)

    def outcome(self, written: str) -> str:
        """For after a failure: what became of the file."""
        if self.replacing:
            return f"{self.name} is left as it was"
        return f"wrote only {written} to {self.name}" if self.lines else "wrote nothing"


def ending_of(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def unused_names(stem: str, endings: Sequence[str], force: bool) -> list[str]:
    """For files that the user did not name, under packs/."""
    options = ([PACKS / f"{stem}{f'-{number}' * (number > 1)}{each}" for each in endings] for number in count(1))
    return next(list(map(str, paths)) for paths in options if force or not any(map(Path.exists, paths)))


def refuse_picture_name(name: str) -> None:
    if name.lower().endswith((".svg", ".html", ".htm", ".png", ".pdf")):
        raise UsageError(f"{name} is a picture's name, but this command writes puzzles; draw them with render")


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block ends."""
    caught: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if caught:
            signal.raise_signal(signal.SIGINT)
