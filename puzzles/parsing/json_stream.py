"""Cutting a stream of JSON into records: one object, an array of them, or one after another."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from ..errors import PuzzleError, quote
from .lines import MAX_RECORD, limit_at, too_large

MAX_DEPTH = 32
TOO_DEEP = f"this record is nested over the limit of {MAX_DEPTH} levels"

STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
COMMENT = r"(?://|#|```)[^\n]*+|/\*(?s:.*?)\*/"
BETWEEN_RECORDS = re.compile(rf"(?:[\s,]++|{COMMENT})*+")
# What people leave in JSON that they type: comments, a last comma, and spaces pasted from a page.
NOT_STRICT_JSON = re.compile(rf'({STRING}|"[^\n]*+)|{COMMENT}|,(?=(?:\s++|{COMMENT})*+[\]}}])|[^\S \t\n]')


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: dict[str, Any] = {}
        for key, value in pairs:
            if seen.setdefault(key, value) != value:
                raise PuzzleError(f"the key {quote(key)} is given twice, with different values")
    return mapping


def refuse_constant(name: str) -> NoReturn:
    raise PuzzleError(f"{name} is not a JSON value")


DECODER = json.JSONDecoder(object_pairs_hook=unique_keys, parse_constant=refuse_constant)
LENIENT = json.JSONDecoder(parse_int=len)


def decode(text: str, start: int = 0) -> tuple[Any, int]:
    """Return the value at `start` and where it ends. Bad syntax raises `JSONDecodeError`."""
    try:
        value, end = DECODER.raw_decode(text, start)
    except RecursionError:
        raise PuzzleError(TOO_DEEP) from None
    except (json.JSONDecodeError, PuzzleError):
        raise
    except ValueError:
        raise PuzzleError("a number has too many digits") from None
    if end - start > MAX_RECORD // 4 and len(text[start:end].encode()) > (limit := limit_at(text, start)):
        raise too_large(limit)
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        nested = [item.values() if type(item) is dict else item for item in level if type(item) in (dict, list)]
        if not nested:
            return value, end
        level = [item for items in nested for item in items]
    raise PuzzleError(TOO_DEEP)


def tidy(text: str) -> str:
    """Return the text with comments, trailing commas and odd spaces blanked out. Positions stay as they were."""
    return NOT_STRICT_JSON.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)


class JsonStream:
    """Iterates over (line number, record or error), holding about one record at a time."""

    def __init__(self, lines: Iterator[tuple[int, str]]) -> None:
        self.lines = lines
        self.text = ""
        self.at = 0  # the next character of `text` to read
        self.line = 1  # and its line number
        self.column = 0  # and its column, from 0

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        array_line = 0
        while first := self.next_mark():
            if first == "[" and not array_line:
                array_line = self.line
                self.advance(self.at + 1)
            elif first == "]" and array_line:
                array_line = 0
                self.advance(self.at + 1)
            else:
                line = self.line
                try:
                    yield line, self.record()
                except PuzzleError as error:
                    yield line, error
                    if not self.pass_over_value() and (not self.skip_record() or not self.column):
                        array_line = 0
        if array_line:
            yield (
                self.line,
                PuzzleError(f"the file is cut off: the list opened on line {array_line} never ends"),
            )

    @property
    def limit(self) -> int:
        return limit_at(self.text, self.at)

    def read_more(self) -> bool:
        """Read on, and return whether there was more. It doubles the text held, so parsing again stays linear."""
        parts, held = [self.text[self.at :]], len(self.text) - self.at
        size, limit = 0, self.limit
        for number, part in self.lines:
            if not held + size:
                self.line = number
            parts.append(part)
            size += len(part)
            if size > held or held + size > limit:
                break
        self.text, self.at = "".join(parts), 0
        return size > 0

    def advance(self, to: int) -> None:
        breaks = self.text.count("\n", self.at, to)
        self.column = to - self.text.rindex("\n", self.at, to) - 1 if breaks else self.column + to - self.at
        self.line += breaks
        self.at = to

    def next_mark(self) -> str:
        """Skip what lies between records, and return the next character, or "" at the end."""
        while True:
            gap = BETWEEN_RECORDS.match(self.text, self.at)
            self.advance(gap.end() if gap else self.at)
            ahead = self.text[self.at : self.at + 2]
            in_comment = ahead == "/*" and len(self.text) - self.at <= MAX_RECORD
            if (ahead and not in_comment) or not self.read_more():
                return ahead[:1]

    def record(self) -> Any:
        tidied = False
        while True:
            try:
                value, end = decode(self.text, self.at)
            except json.JSONDecodeError as error:
                rest = self.text[error.pos : error.pos + MAX_RECORD + 2]
                # The fault may only be that the text held ends here, inside a line or a comment.
                unfinished = not rest.strip() or "\n" not in rest or rest.startswith("/*")
                if not tidied and rest.strip():
                    self.text, tidied = self.text[: self.at] + tidy(self.text[self.at :]), True
                elif unfinished and error.pos - self.at > self.limit:
                    raise too_large(self.limit) from None
                elif unfinished and len(self.text) - self.at <= self.limit and self.read_more():
                    tidied = False
                else:
                    raise self.syntax_error(error.msg, len(self.text) - len(error.doc) + error.pos) from None
            else:
                self.advance(end)
                return value

    def syntax_error(self, message: str, position: int) -> PuzzleError:
        rest = self.text[position:]
        if message.startswith("Unterminated") and len(self.text) - self.at > self.limit:
            return too_large(self.limit)
        line = self.line + self.text.count("\n", self.at, position)
        column = position - self.text.rfind("\n", 0, position)
        if line == self.line:
            column = self.column + position - self.at + 1
        at_next_record = rest.startswith("{") and column == 1
        if not rest.strip() or at_next_record or message.startswith("Unterminated") or rest[0] == "\n":
            return PuzzleError("the record is cut off: its JSON stops before it is complete")
        cause = message.removesuffix(" at").replace("Expecting", "expected").replace("Invalid", "invalid")
        found = quote(rest[:12].partition("\n")[0])
        return PuzzleError(f"bad JSON at line {line}, column {column}: {cause}, found {found}")

    def pass_over_value(self) -> bool:
        """Skip a record that was refused for its content. Return False if its syntax is bad too."""
        try:
            self.advance(LENIENT.raw_decode(self.text, self.at)[1])
        except (ValueError, RecursionError):
            return False
        return True

    def skip_record(self) -> bool:
        """Skip to the next line that opens an object and is indented no further. Return False if there is none."""
        opening = re.compile(rf"\n[ \t]{{0,{min(self.column, 80)}}}(?=\{{)")
        while not (found := opening.search(self.text, self.at)):
            self.advance(max(self.at, len(self.text) - 1))
            if not self.read_more():
                self.advance(len(self.text))
                return False
        self.advance(found.end())
        return True
