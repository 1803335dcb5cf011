"""Opening users' files, and reading small ones whole."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Generator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import IO, Any, TypeAlias

from ..errors import PuzzleError
from .json_stream import JsonStream, decode, tidy
from .lines import MAX_RECORD, TOO_LARGE, numbered_lines

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]


def read_whole(source: Source) -> str:
    """Return a small file that is not a puzzle, such as an answer."""
    parts, size = [], 0
    try:
        with opened(source) as stream:
            for _, line in numbered_lines(stream):
                parts.append(line)
                if (size := size + len(line)) > MAX_RECORD:
                    raise PuzzleError(TOO_LARGE)
    except (PuzzleError, OSError) as error:
        raise unreadable(error, name_of(source)) from None
    return "".join(parts)


def first_lines(source: str | os.PathLike[str], count: int) -> str:
    """Return the start of a file: so many lines that are not blank, or the first part of a very long one."""
    try:
        with opened(source) as stream:
            return "".join(islice((line for _, line in numbered_lines(stream) if line.strip()), count))
    except (PuzzleError, OSError) as error:
        raise unreadable(error, name_of(source)) from None


def read_json(source: str | os.PathLike[str]) -> Any:
    """Return the one JSON value in a small file. Comments and trailing commas are allowed."""
    return json_in(read_whole(source).encode(errors="replace"), name_of(source))


def json_values(source: Source) -> Generator[tuple[str, Any], None, None]:
    """Yield each value of a file of JSON Lines or of an array, or an error in its place, with its `FILE:LINE`."""
    try:
        with opened(source) as stream:
            yield from ((f"{name_of(source)}:{line}", value) for line, value in JsonStream(numbered_lines(stream)))
    except (PuzzleError, OSError) as error:
        raise unreadable(error, name_of(source)) from None


def json_in(data: bytes, file: str = "") -> Any:
    found = list(islice(JsonStream(numbered_lines(io.BytesIO(data))), 2))
    for line, value in found:
        if isinstance(value, PuzzleError):
            raise (
                PuzzleError(value.cause, source=f"{file}:{line}") if file else PuzzleError(value.cause, f"line {line}")
            )
    if len(found) != 1:
        raise PuzzleError("expected one JSON object" if found else "the file is empty", source=file)
    return found[0][1]


def typed_value(text: str) -> Any:
    """Return what a user typed: JSON, or else plain text."""
    try:
        value, end = decode(tidied := tidy(text).strip())
    except json.JSONDecodeError:
        value, end = None, -1
    return value if end == len(tidied) else text.strip(" \r\n")  # a tab at either end may mark an empty cell


def unreadable(error: PuzzleError | OSError, name: str) -> PuzzleError:
    cause = error.cause if isinstance(error, PuzzleError) else f"cannot be read: {error.strerror or error}"
    return PuzzleError(cause, source=name)


def opened(source: Source) -> AbstractContextManager[IO[Any]]:
    if not isinstance(source, str | os.PathLike):
        return nullcontext(source)
    return nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb")


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return "<stdin>" if source == "-" else os.fspath(source)
    return str(getattr(source, "name", "<text>"))
