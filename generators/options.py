"""A generator's options, declared once for the library and the command line."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError as RequestError
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.fields import Field, suggestion


@dataclass(frozen=True)
class Option:
    """`read` takes a Python value or its command-line text, and gives the JSON that `origin` records.

    It must take that JSON too. An option without a `metavar` is a switch, which is off unless `on`.
    """

    name: str
    read: Callable[[Field], Any]
    help: str
    metavar: str = ""
    on: bool = False


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise RequestError(f"{name}: expected a whole number from {low} to {high}, not {quote(value)}")


def read_options(family: str, declared: Sequence[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set, as JSON, in the order of their declaration."""
    names = [option.name for option in declared]
    for name in given:
        if name not in names:
            raise RequestError(f"{family} has no option {quote(name)}; {suggestion(name, names)}")
    try:
        read = {o.name: o.read(Field(given[o.name], o.name)) for o in declared if given.get(o.name) is not None}
    except PuzzleError as error:
        raise RequestError(str(error)) from None
    return {o.name: read[o.name] for o in declared if o.name in read and read[o.name] is not o.on}


def read_size(field: Field) -> list[int]:
    """ "5x4" or (5, 4); one number is a square."""
    value = field.value
    parts = re.split(r"[x×*,]", value.lower()) if isinstance(value, str) else value
    parts = [parts] if isinstance(parts, int) else parts
    try:
        numbers = [part.whole() for part in Field(parts).items()]
    except PuzzleError:
        numbers = []
    if len(numbers) not in (1, 2) or min(numbers) < 1:
        raise field.expected("a width and a height of 1 or more, such as 5x4")
    return [numbers[0], numbers[-1]]


def read_words(field: Field, choices: Sequence[str]) -> list[str]:
    """ "a,b" or a collection, in the order of `choices`. A word may lack its plural "s"."""
    value = field.value
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    words = sorted(words, key=str) if isinstance(words, set | frozenset) else words
    chosen = set()
    for item in Field(words, field.path).items():
        word = item.name().replace("-", "_")
        chosen.add(f"{word}s" if f"{word}s" in choices else Field(word, field.path).word(choices))
    if not chosen:
        raise field.expected("one or more of " + ", ".join(choices))
    return [word for word in choices if word in chosen]


def read_share(field: Field) -> float:
    value = field.value
    with suppress(ValueError, OverflowError):
        if type(value) in (str, int, float) and 0 <= (share := float(value)) <= 1:
            return share
    raise field.expected("a share from 0 to 1, such as 0.75")
