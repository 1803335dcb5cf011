"""Writing a command's data: whole lines only, never over a file unasked, and never over what it is reading."""

from __future__ import annotations

import errno
import gzip
import os
import shutil
import signal
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from types import TracebackType
from typing import IO, Self

from .console import UsageError
from .signals import STOPS, stops_held

PACKS = Path("packs")
OVERTAKEN = 100_000  # bytes


class ReaderGone(Exception):
    """The pipe was closed, as by `head`. Typer would give that status 1, which means a failed puzzle."""


class Output:
    """A file, compressed if it is named ".gz", or "-" for standard output. Making one only checks the name.

    No file appears until there is a line for it. One that is being replaced stays as it was until the
    command ends well, so a failure loses nothing. It may be none of the files that the command `reads`,
    unless the command can work `in_place`: then `is_an_input` says so, and the command must see that nothing is lost.
    """

    def __init__(
        self, name: str, force: bool, reads: Iterable[object] = (), *, in_place: bool = False, resuming: bool = False
    ) -> None:
        self.name, self.lines = name, 0
        self.path = self.target = Path(name)
        self.replacing = name != "-" and self.path.is_file() and not resuming
        self.is_compressed = name.lower().endswith(".gz")
        self.spoiled = False  # set this to keep the old file
        self._overtakes_at: int | None = None  # the size at which a resumed copy surely holds all that the old one does
        self._files = ExitStack()
        self._stream: IO[bytes] | gzip.GzipFile | None = None
        if name != "-" and (self.path.is_dir() or name.endswith(("/", os.sep))):
            raise UsageError(f"{name} is a folder; give the name of a file")
        if blocker := next((each for each in self.path.parents if each.is_file()), None):
            raise UsageError(f"{name} cannot be made, since {blocker} is a file and not a folder")
        own = identity_of(name, sys.stdout)
        self.is_an_input = own is not None and own in (identity_of(each, sys.stdin) for each in reads)
        if self.is_an_input and name == "-":
            raise UsageError("standard output goes to a file that is an input too; write to another file")
        if self.is_an_input and not in_place:
            raise UsageError(f"{name} is an input too, and what it holds would be lost; write to another file")
        if self.replacing:
            if not force:
                raise UsageError(f"{name} already exists; give --force to overwrite it")
            with self._files:
                self.locked(self.path, "rb")
            self.write_beside()

    @property
    def is_a_file(self) -> bool:
        """Whether it is, or will be, an ordinary file, and no pipe or device."""
        return self.name != "-" and (self.path.is_file() or not self.path.exists())

    def open(self) -> IO[bytes] | gzip.GzipFile:
        if self.name == "-":
            sys.stdout.flush()
            return sys.stdout.buffer
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file = self.locked(self.path, "xb" if self.is_a_file else "wb")
        # No name or time in the header, so that the same pack is the same bytes.
        return gzip.GzipFile("", "wb", 6, file, mtime=0) if self.is_compressed else file

    def carry_on(self, found: int, size: int, count: int, lines: Iterable[bytes]) -> None:
        """Resume a file of `found` bytes after its first `count` lines, which take `size` bytes.

        The rest is dropped.
        """
        with self.uninterrupted():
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
            self._stream = self.open()
            for line in lines:
                self._stream.write(line)
            self._overtakes_at = found + OVERTAKEN

    def write_beside(self) -> None:
        self.replacing, self.target = True, self.target.resolve()
        self.path = self.target.with_name(f".{self.target.name}.{os.getpid()}.part")

    def take_place(self) -> None:
        """Put the new file in the old one's place. Both must be closed, since Windows renames no file that is open."""
        with suppress(FileNotFoundError):
            shutil.copymode(self.target, self.path)
        self.path.replace(self.target)
        self.replacing, self._overtakes_at = False, None

    def locked(self, path: Path, mode: str) -> IO[bytes]:
        """Open the file, and keep other runs from resuming or replacing it. Not every file system has such locks."""
        file = self._files.enter_context(path.open(mode))
        if sys.platform != "win32" and path.is_file():
            import fcntl

            # Unlike a `lockf` lock, this outlasts reading the same file. Forked workers share it, hence the release.
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self._files.callback(fcntl.flock, file, fcntl.LOCK_UN)
                self._files.callback(file.flush)
            except OSError as error:
                if error.errno in (errno.EACCES, errno.EAGAIN):
                    raise UsageError(f"another run is writing {self.name}") from None
        return file

    def write(self, line: str) -> None:
        self.write_bytes(line.encode(errors="replace") + b"\n")

    def write_bytes(self, data: bytes) -> None:
        with self.uninterrupted():
            self._stream = self._stream or self.open()
            self._stream.write(data)
            self.lines += 1
            if not isinstance(self._stream, gzip.GzipFile):
                self._stream.flush()
            elif self._overtakes_at and self.path.stat().st_size > self._overtakes_at:
                self._files.close()
                self.take_place()
                self._stream.fileobj = self.locked(self.target, "ab")

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Let no signal cut the block short, and name the file in its errors. A full pipe must not outlast a kill."""
        try:
            with stops_held((signal.SIGINT,) if self.name == "-" else STOPS):
                yield
        except BrokenPipeError:
            raise ReaderGone from None
        except OSError as error:
            error.filename = "standard output" if self.name == "-" else self.name
            raise

    def close(self) -> None:
        with self._files:
            if isinstance(self._stream, gzip.GzipFile):
                self._stream.close()

    def __enter__(self) -> Self:
        if self.replacing and self.target.exists():
            self.locked(self.target, "rb")
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        with self.uninterrupted():
            try:
                self.close()
                is_better = not isinstance(error, OSError) if self._overtakes_at else not (error or self.spoiled)
                if self.replacing and self.lines and is_better:
                    self.take_place()
            finally:
                if self.replacing:
                    self.path.unlink(missing_ok=True)

    def outcome(self, written: str) -> str:
        """Return what became of the file, for the message after a failure."""
        if self.replacing:
            return f"{self.name} is left as it was"
        return f"wrote only {written} to {self.name}" if self.lines else "wrote nothing"


def identity_of(name: object, standard: IO[str]) -> tuple[int, int] | None:
    """Return what is the same for every name of one ordinary file, or None if this names no such file."""
    with suppress(OSError, ValueError):
        if isinstance(name, str | os.PathLike):
            found = os.fstat(standard.fileno()) if name == "-" else os.stat(name)
            return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
    return None


def write_all(contents: Mapping[str, bytes], force: bool) -> None:
    """Write every one of these files, or leave every one as it was."""
    outputs = {os.path.realpath(name): Output(name, force) for name in contents}.values()
    files, streams = ([out for out in outputs if out.is_a_file == wanted] for wanted in (True, False))
    with ExitStack() as stack:
        for out in files:
            out.write_beside()
            stack.enter_context(out).write_bytes(contents[out.name])
            out.spoiled = True  # unless it has taken its place by the end
        for out in streams:
            with out:
                out.write_bytes(contents[out.name])
        replace_together(files)


def replace_together(outputs: Sequence[Output]) -> None:
    """Put every new file in place, or none. The old files are set aside until then, and put back on failure."""
    olds = {out: out.path.with_suffix(".old") for out in outputs if out.target.exists()}
    with stops_held():
        with ExitStack() as undo:
            for out in outputs:
                with out.uninterrupted():
                    out.close()
                    if out in olds:
                        shutil.copymode(out.target, out.path)
                        out.target.replace(olds[out])
                        undo.callback(olds[out].replace, out.target)
                    out.take_place()
                    undo.callback(out.target.unlink)
            undo.pop_all()
        for old in olds.values():
            old.unlink()


def ending_of(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def unused_names(stem: str, endings: Sequence[str], force: bool) -> list[str]:
    """Return free names under packs/, for files that the user did not name."""
    options = ([PACKS / f"{stem}{f'-{number}' * (number > 1)}{each}" for each in endings] for number in count(1))
    return next(list(map(str, paths)) for paths in options if force or not any(map(Path.exists, paths)))


def refuse_picture_name(name: str) -> None:
    if name.lower().endswith((".svg", ".html", ".htm", ".png", ".pdf")):
        raise UsageError(f"{name} is a picture's name, but this command writes puzzles; draw them with render")
