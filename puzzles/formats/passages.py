"""Detecting a file's format from its content, and splitting it into records."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NoReturn, Protocol, Self, TypeVar

from ..errors import PuzzleError, quote
from ..parsing.files import Source, name_of, opened, unreadable
from ..parsing.json_stream import JsonStream
from ..parsing.lines import MAX_RECORD, numbered_lines
from ..puzzle import Puzzle
from ..registry import FAMILIES
from . import text_form

# A file's format must show within this many lines, not counting blank ones and comments.
LINES_TO_SNIFF = 20


class Located(Protocol):
    def with_source(self, source: str) -> Self: ...


T = TypeVar("T", bound=Located)


def read_passages(source: Source, read_json: Callable[[Any], T]) -> Iterator[T | Puzzle | PuzzleError]:
    """Yield each record with its `FILE:LINE`, or an error in its place. `read_json` reads one JSON value."""
    name, empty = name_of(source), True
    try:
        with opened(source) as stream:
            for line, read in passages(numbered_lines(stream), read_json):
                empty = False
                yield read_at(read, f"{name}:{line}")
        if empty:
            yield PuzzleError("the file is empty: it holds no puzzle", source=name)
    except (PuzzleError, OSError) as error:
        yield unreadable(error, name)


def read_at(read: Callable[[], T | Puzzle], source: str) -> T | Puzzle | PuzzleError:
    try:
        return read().with_source(source)
    except PuzzleError as error:
        error.source = source
        return error


def passages(
    lines: Iterator[tuple[int, str]], read_json: Callable[[Any], T]
) -> Iterator[tuple[int, Callable[[], T | Puzzle]]]:
    """Return each record's line number and a function that reads it. The first recognized line sets the format."""
    head: list[tuple[int, str]] = []
    strange: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        head.append((number, line))
        size += len(line)
        text = line.strip()
        if text.startswith(("{", "[", "/*")):
            values = JsonStream(chain(strange, head[-1:], lines))
            return ((at, partial(fail if isinstance(own, PuzzleError) else read_json, own)) for at, own in values)
        if text and not text.startswith(("#", "//", "```")):
            if text_form.matches(text):
                if is_one_more_list(text, strange):
                    break
                return text_form.split(chain(head, lines))
            for form in (
                form for family in map(FAMILIES.__getitem__, FAMILIES.text_names()) for form in family.text_formats
            ):
                if form.matches(text):
                    return form.split(chain(head, lines))
            strange.append((number, line))
        if len(strange) >= LINES_TO_SNIFF or size > MAX_RECORD:
            break
    if not strange:
        return iter(())
    if family := text_form.prose_family("".join(line for _, line in head)):
        return iter([text_form.prose_passage(family, chain(head, lines))])
    number, line = strange[0]
    cause = f"this is no puzzle format that we read: it starts with {quote(line.strip()[:40])}"
    return iter([(number, partial(fail, PuzzleError(cause)))])


def is_one_more_list(line: str, earlier: Sequence[tuple[int, str]]) -> bool:
    """Return whether a line such as "pieces: pawn, rook, king" follows a list as long, and so is no setting."""
    lists = [text for _, text in earlier if ":" in text and not re.match(r"(?i)\s*(notes|id|solution)\b", text)]
    return ":" in line and "," in line and any(text.count(",") == line.count(",") for text in lists)


def begins_a_puzzle(line: str) -> bool:
    """Return whether the line shows one of the formats that we read."""
    foreign = (form for family in map(FAMILIES.__getitem__, FAMILIES.text_names()) for form in family.text_formats)
    return line.startswith(("{", "[")) or text_form.matches(line) or any(form.matches(line) for form in foreign)


def fail(error: PuzzleError) -> NoReturn:
    raise error
