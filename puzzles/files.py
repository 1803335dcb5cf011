"""Reading any supported file, a puzzle at a time."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import IO, Any, NoReturn, TypeAlias

from . import text_form
from .errors import PuzzleError, quote
from .family import FAMILIES, Passage
from .fields import Field
from .json_stream import JsonStream, decode, tidy
from .lines import MAX_RECORD, TOO_LARGE, numbered_lines
from .puzzle import Puzzle
from .records import from_record
from .worlds import World
from .worlds.record import is_world, read_world

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

# A file's format must show within this many lines, not counting blank ones and comments.
LINES_TO_SNIFF = 20


def load(source: Source, *, rules: str | None = None) -> Iterator[Puzzle]:
    """The puzzles in a file: a path, "-" for standard input, or an open file.

    The format is told from the content. `rules` names a rule set to use instead of each puzzle's own.
    Raises `PuzzleError` on reaching a bad record; `scan` carries on instead.
    """
    for found in scan(source, rules=rules):
        if isinstance(found, PuzzleError):
            raise found
        yield found


def loads(text: str | bytes, *, rules: str | None = None) -> Iterator[Puzzle]:
    """As `load`, from the text itself."""
    return load(io.BytesIO(text.encode(errors="replace") if isinstance(text, str) else text), rules=rules)


def scan(source: Source, *, rules: str | None = None) -> Iterator[Puzzle | PuzzleError]:
    """As `load`, but yields the error in each bad record's place, so that one never stops the rest."""
    for found in records_in(source, rules):
        if not isinstance(found, World):
            yield found
            continue
        yield from (puzzle._with_rules(rules or "") for puzzle in found.puzzles)
        if not found.puzzles:
            yield PuzzleError(
                "this world has no puzzles; to draw or convert it, use the world command", source=found.source
            )


def records_in(source: Source, rules: str | None = None) -> Iterator[Puzzle | World | PuzzleError]:
    """As `scan`, but a world comes whole."""
    if rules is not None:
        rules = rule_set_named(rules)
    name, empty = name_of(source), True
    try:
        with opened(source) as stream:
            for passage in passages(numbered_lines(stream)):
                empty = False
                yield read_passage(passage, name, rules)
        if empty:
            yield PuzzleError("the file is empty: it holds no puzzle", source=name)
    except (PuzzleError, OSError) as error:
        yield unreadable(error, name)


def read_whole(source: str | os.PathLike[str]) -> str:
    """A small file that is not a puzzle, such as an answer."""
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
    """A small file of one JSON value, with the liberties that a record may take."""
    return json_in(read_whole(source).encode(errors="replace"), name_of(source))


def json_values(source: Source) -> Generator[tuple[str, Any], None, None]:
    """Each value of a file of JSON Lines or of an array, or an error in its place, with its `FILE:LINE`."""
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
    """What a user typed: JSON, or else plain text."""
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


def rule_sets() -> list[str]:
    return [each for family in FAMILIES.all() for each in family.rule_sets]


def rule_set_named(name: str) -> str:
    return Field(Field(name, "rules").name().removesuffix("/1"), "rules").word(rule_sets())


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return "<stdin>" if source == "-" else os.fspath(source)
    return str(getattr(source, "name", "<text>"))


def read_passage(passage: Passage, name: str, rules: str | None) -> Puzzle | World | PuzzleError:
    line, read = passage
    try:
        if isinstance(found := read(), World):
            puzzles = tuple(each._labeled(source=f"{name}:{line}") for each in found.puzzles)
            return replace(found, puzzles=puzzles, source=f"{name}:{line}")
        puzzle = found._labeled(source=f"{name}:{line}")
    except PuzzleError as error:
        error.source = f"{name}:{line}"
        return error
    return puzzle._with_rules(rules) if rules else puzzle


def passages(lines: Iterator[tuple[int, str]]) -> Iterator[Passage]:
    """Tell the format from the first line that shows one, and split the file in that format's way."""
    head: list[tuple[int, str]] = []
    strange: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        head.append((number, line))
        size += len(line)
        text = line.strip()
        if text.startswith(("{", "[", "/*")):
            return json_passages(chain(strange, head[-1:], lines))
        if text and not text.startswith(("#", "//", "```")):
            if text_form.matches(text):
                return text_form.split(chain(head, lines))
            for form in (form for family in FAMILIES.all() for form in family.text_formats):
                if form.matches(text):
                    return form.split(chain(head, lines))
            strange.append((number, line))
        if len(strange) >= LINES_TO_SNIFF or size > MAX_RECORD:
            break
    if not strange:
        return iter(())
    number, line = strange[0]
    cause = f"this is no puzzle format that we read: it starts with {quote(line.strip()[:40])}"
    return iter([(number, partial(fail, PuzzleError(cause)))])


def begins_a_puzzle(line: str) -> bool:
    """Return whether the line shows one of the formats that we read."""
    foreign = (form for family in FAMILIES.all() for form in family.text_formats)
    return line.startswith(("{", "[")) or text_form.matches(line) or any(form.matches(line) for form in foreign)


def json_passages(lines: Iterator[tuple[int, str]]) -> Iterator[Passage]:
    for line, value in JsonStream(lines):
        yield (
            line,
            partial(fail if isinstance(value, PuzzleError) else read_world if is_world(value) else from_record, value),
        )


def fail(error: PuzzleError) -> NoReturn:
    raise error
