"""A generator's options. Each is declared once, as a typed field.

From that field come the flag, the keyword, the recipe's key, the OpenAPI schema and the studio's form.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import Field, fold, suggestion

# The keywords and flags of `generate` itself.
RESERVED = {
    *("family", "count", "seed", "start", "jobs", "cluster", "allow_repeats", "ramp", "where", "spread", "bins"),
    *("split", "exclude", "output", "force", "resume", "recipe", "help"),
}

# Where the studio's form has an option: under "more", among the "first", or there with a picture of each choice.
Shown = Literal["more", "first", "pictured"]


@dataclass(frozen=True)
class Option:
    """One option of a generator.

    `read` takes a Python value or its command-line text, and returns the JSON that `origin` records. It must accept
    that JSON too. An option without a `metavar` is a switch, which is off unless `on`.
    """

    name: str
    read: Callable[[Field], Any]
    help: str
    metavar: str = ""
    on: bool = False
    choices: tuple[str, ...] = ()  # the words that it takes, if they can be listed
    type: Any = Any  # of the values that it takes in JSON
    shown: Shown = "more"

    def names_a_file(self, value: Any) -> bool:
        """Return whether this value of the option is the path of a file that it would read."""
        return self.metavar.endswith("FILE") and isinstance(value, str) and fold(value) not in self.choices


def option(
    help: str,
    *,
    default: Any = None,
    read: Callable[[Field], Any] | None = None,
    metavar: str = "",
    choices: Sequence[str] = (),
    shown: Shown = "more",
) -> Any:
    """Return a field for a dataclass of options.

    An int, float, str, bool or Literal field is read by its type. Any other needs `read`, which takes a Python value
    or a flag's text, and returns JSON. `choices` are the words that a str field takes, or that `read` looks for.
    """
    stated = {"help": help, "read": read, "metavar": metavar, "choices": tuple(choices), "shown": shown}
    return field(default=default, metadata=stated)


def options_of(options: Any) -> tuple[Option, ...]:
    """Return the options that a dataclass declares, in order."""
    hints = get_type_hints(options)
    return tuple(
        option_for_field(each.name, hints[each.name], each.default, **each.metadata) for each in fields(options)
    )


def option_for_field(
    name: str,
    hint: Any,
    default: Any,
    help: str = "",
    read: Callable[[Field], Any] | None = None,
    metavar: str = "",
    choices: tuple[str, ...] = (),
    shown: Shown = "more",
) -> Option:
    """Return the `Option` for one dataclass field, given its type hint, default and metadata."""
    if name in RESERVED:
        raise RequestError(f"a family cannot have an option called {quote(name)}, since `generate` has one")
    if read:
        return Option(name, read, help, metavar or name.upper(), choices=choices, shown=shown)
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if choices := get_args(hint) if get_origin(hint) is Literal else choices:
        read = partial(Field.word, choices=choices)
        return Option(name, read, help, metavar or name.upper(), False, choices, str, shown)
    if hint not in READERS:
        raise TypeError(f"the option {name} is no int, float, str, bool or Literal, so it needs a `read`")
    read, usual_metavar = READERS[hint]
    return Option(name, read, help, metavar or usual_metavar, default is True, type=hint, shown=shown)


def require_whole(name: str, value: object, low: int, high: int) -> None:
    """Raise `RequestError` unless the value is an integer from `low` to `high`."""
    if type(value) is not int or not low <= value <= high:
        raise RequestError(f"{name}: expected a whole number from {low} to {high}, not {quote(value)}")


def read_options(family: str, options: Sequence[Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """Parse the given options, and return those that are set as JSON, in the order of their declaration."""
    names = [option.name for option in options]
    for name in given:
        if name not in names:
            raise RequestError(f"{family} has no option {quote(name)}; {suggestion(name, names)}")
    try:
        read = {o.name: o.read(Field(given[o.name], o.name)) for o in options if given.get(o.name) is not None}
    except PuzzleError as error:
        raise RequestError(str(error)) from None
    return {o.name: read[o.name] for o in options if o.name in read and read[o.name] is not o.on}


def read_size(given: Field) -> list[int]:
    """Return [width, height] from "5x4" or (5, 4). One number is a square."""
    value = given.value
    parts = re.split(r"[x×*,]", value.lower()) if isinstance(value, str) else value
    parts = [parts] if isinstance(parts, int) else parts
    try:
        numbers = [part.whole() for part in Field(parts).items()]
    except PuzzleError:
        numbers = []
    if len(numbers) not in (1, 2) or min(numbers) < 1:
        raise given.expected("a width and a height of 1 or more, such as 5x4")
    return [numbers[0], numbers[-1]]


def read_words(given: Field, choices: Sequence[str]) -> list[str]:
    """Return the words in "a,b" or a collection, in the order of `choices`. A word may lack its plural "s"."""
    value = given.value
    words = value.replace(",", " ").split() if isinstance(value, str) else value
    words = sorted(words, key=str) if isinstance(words, set | frozenset) else words
    chosen = set()
    for item in Field(words, given.path).items():
        word = item.name().replace("-", "_")
        chosen.add(f"{word}s" if f"{word}s" in choices else Field(word, given.path).word(choices))
    if not chosen:
        raise given.expected("one or more of " + ", ".join(choices))
    return [word for word in choices if word in chosen]


def read_range(given: Field, least: int, most: int, example: str) -> list[int]:
    """Return [low, high] from "3-5", (3, 5) or one number. Both must be from `least` to `most`."""
    value = given.value
    parts = re.split(r"\s*(?:[-–]|\.\.|to)\s*", value.lower()) if isinstance(value, str) else value
    with suppress(PuzzleError):
        numbers = [part.whole() for part in Field([parts] if isinstance(parts, int) else parts).items()]
        if len(numbers) in (1, 2) and least <= numbers[0] <= numbers[-1] <= most:
            return [numbers[0], numbers[-1]]
    raise given.expected(f"a number or a range within {least}-{most}, such as {example}")


def read_share(given: Field) -> float:
    """Return a number from 0 to 1, given as a number or as text."""
    value = given.value
    with suppress(ValueError, OverflowError):
        if type(value) in (str, int, float) and 0 <= (share := float(value)) <= 1:
            return share
    raise given.expected("a share from 0 to 1, such as 0.75")


def read_number(given: Field) -> float:
    """Return a finite number, given as a number or as text."""
    with suppress(ValueError, OverflowError):
        if type(given.value) in (str, int, float) and math.isfinite(number := float(given.value)):
            return number
    raise given.expected("a number")


# By a field's type: how it is read, and its metavar.
READERS: dict[type, tuple[Callable[[Field], Any], str]] = {
    bool: (Field.flag, ""),
    int: (Field.whole, "N"),
    float: (read_number, "X"),
    str: (Field.text, "TEXT"),
}


def shared_help(by_family: Mapping[str, Option]) -> str:
    """Return the help for several families' options of one name: once if it is the same, and otherwise for each."""
    if len(by_family) > 1 and len(texts := {each.help for each in by_family.values()}) == 1:
        return texts.pop()
    return " ".join(f"{family}: {each.help}" for family, each in by_family.items())
