"""Writing a command's data: whole lines only, and never over a file unasked."""

from __future__ import annotations

import errno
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
OVERTAKEN = 100_000  # bytes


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
            self.write_beside()
        self.is_compressed = name.lower().endswith(".gz")
        self._overtakes_at: int | None = None  # the size at which a resumed copy surely holds all that the old one does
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

    def carry_on(self, found: int, size: int, count: int, lines: Iterable[bytes]) -> None:
        """The file was `found` bytes long. Go on after these lines, so many and so long, and drop what follows them."""
        with interrupts_held(), self.named_errors():
            file = self.locked(self.path, "ab")
            if os.fstat(file.fileno()).st_size != found:
                raise UsageError(f"another run is writing {self.name}")
            self.lines = count
            if not self.is_compressed:
                file.truncate(size)
                self._stream = file
                return
            # A compressed stream cannot be taken up in the middle, so it is written again beside the old one, and
            # takes its place only once it is whole or well ahead.
            self.write_beside()
            self._stream = self.stream_to(self.path, "xb")
            for line in lines:
                self._stream.write(line)
            self._overtakes_at = found + OVERTAKEN

    def write_beside(self) -> None:
        self.replacing, self.target = True, self.target.resolve()
        self.path = self.target.with_name(f".{self.target.name}.{os.getpid()}.part")

    def take_place(self) -> None:
        shutil.copymode(self.target, self.path)
        self.path.replace(self.target)
        self.replacing, self._overtakes_at = False, None

    def locked(self, path: Path, mode: str) -> IO[bytes]:
        """Against a second run that would resume it. Not every system or file system has such locks."""
        file = self._stack.enter_context(path.open(mode))
        if sys.platform != "win32" and path.is_file():
            import fcntl

            try:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise UsageError(f"another run is writing {self.name}") from None
        return file

    def stream_to(self, path: Path, mode: str) -> IO[bytes] | gzip.GzipFile:
        file = self.locked(path, mode)
        # No name or time in the header, so that the same pack is the same bytes.
        return self._stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)) if self.is_compressed else file

    def write(self, line: str) -> None:
        self.write_bytes(line.encode(errors="replace") + b"\n")

    def write_bytes(self, data: bytes) -> None:
        with interrupts_held(), self.named_errors():
            self._stream = self._stream or self.open()
            self._stream.write(data)
            if not isinstance(self._stream, gzip.GzipFile):
                self._stream.flush()
            self.lines += 1
            if self._overtakes_at and self.path.stat().st_size > self._overtakes_at:
                self.take_place()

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
                is_better = not isinstance(error, OSError) if self._overtakes_at else not (error or self.spoiled)
                if self.replacing and self.lines and is_better:
                    self.take_place()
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
