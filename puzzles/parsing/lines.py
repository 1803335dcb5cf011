"""A user's file as numbered lines of text, however it was compressed or encoded."""

from __future__ import annotations

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any

from ..errors import PuzzleError

MAX_RECORD = 4 * 1024 * 1024
TOO_LARGE = "this record is over the limit of 4 MB"

# A world of the most sites needs more. It is known by its first key, before the rest is read.
MAX_WORLD = 32 * 1024 * 1024
WORLD_OPENING = re.compile(r'\s*\{\s*"format"\s*:\s*"puzzlesmith-world/')
# No line of a puzzle is longer, and a longer one can be handed on in parts.
PART = MAX_RECORD + 2
# The encoding is told from so many bytes at the start: of a pipe or a gzipped file, and of any other file.
STREAM_SAMPLE, FILE_SAMPLE = 64 * 1024, MAX_RECORD
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def limit_at(text: str, start: int) -> int:
    """Return the most bytes that the record which starts there may have."""
    return MAX_WORLD if WORLD_OPENING.match(text, start) else MAX_RECORD


def too_large(limit: int) -> PuzzleError:
    return PuzzleError(f"this record is over the limit of {limit // 1024**2} MB")


class Borrowed(io.RawIOBase):
    """A stream to wrap and peek at, without closing it for its owner."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._read = getattr(stream, "read1", stream.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        view = memoryview(buffer)  # type: ignore[arg-type]
        data = self._read(len(view))
        view[: len(data)] = data
        return len(data)


def numbered_lines(stream: IO[Any]) -> Iterator[tuple[int, str]]:
    r"""Yield each line with its number and its "\n". A very long line comes in parts with one number."""
    try:
        text, number = stream if isinstance(stream.read(0), str) else decoded(stream), 1
        while line := text.readline(PART):
            # Files joined with `cat` keep their byte-order marks, and DOS ends one with Ctrl-Z.
            yield number, line.lstrip("\ufeff").rstrip("\x1a")
            number += line.endswith("\n")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise PuzzleError("the compressed file is cut off or damaged") from error
    except UnicodeError as error:
        raise PuzzleError("part of the text is in another encoding than its start; save it as UTF-8") from error


def decoded(stream: IO[bytes]) -> IO[str]:
    """Return the text of a stream, which may be gzipped."""
    data = io.BufferedReader(Borrowed(stream), STREAM_SAMPLE)
    if data.peek(2).startswith(b"\x1f\x8b"):
        data = io.BufferedReader(Borrowed(gzip.open(data)), STREAM_SAMPLE)  # type: ignore[arg-type]  # noqa: SIM115
        return io.TextIOWrapper(data, encoding_of(data.peek()))
    return io.TextIOWrapper(data, encoding_of(data.peek() + ahead_in(stream)))


def ahead_in(stream: IO[bytes]) -> bytes:
    """Return the next few megabytes of a file, and leave it where it was. A pipe gives nothing."""
    if not (hasattr(stream, "seekable") and stream.seekable()):
        return b""
    at, ahead = stream.tell(), stream.read(FILE_SAMPLE)
    stream.seek(at)
    return ahead


def encoding_of(head: bytes) -> str:
    if head.isascii() and 0 not in head:  # most files, which need not wait the 70 ms that chardet takes to load
        return "utf-8"
    import chardet

    detected = chardet.detect(head, max_bytes=len(head), include_encodings=ENCODINGS)["encoding"]
    return detected or "latin-1"  # None for a file that is not text, whose first line is then refused
