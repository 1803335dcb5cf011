"""The kinds of clue by name: the built-in ones, and users' own."""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import TypeVar

from ..errors import PuzzleError, quote
from ..parsing.fields import Field
from ..plugins import entry_points_in, load_plugin
from .clue import Clue
from .symbols import breaks, dots, eliminators, squares, stars, tiles, triangles
from .symbols.custom import FIELD_READERS, Symbol, field_types

BUILT_IN_KINDS: dict[str, type[Clue]] = {
    kind.kind: kind
    for kind in (
        dots.Dot,
        breaks.Break,
        squares.Square,
        stars.Star,
        triangles.Triangle,
        tiles.Piece,
        tiles.Negative,
        eliminators.Eliminator,
    )
}
SYMBOLS_VARIABLE = "PUZZLESMITH_SYMBOLS"  # modules to import, parted by commas
SYMBOLS_GROUP = "puzzlesmith.symbols"

Registered = TypeVar("Registered", bound=type[Symbol])
registered: dict[str, type[Symbol]] = {}


def register_symbol(kind: Registered) -> Registered:
    """Make a subclass of `Symbol` known by its `kind`, and return it. Use this as a decorator, above `dataclass`."""
    name = getattr(kind, "kind", "")
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or not hasattr(kind, "rule"):
        raise TypeError(f"{kind.__name__} needs a `rule`, and a `kind` that is one word in lower case")
    if name in BUILT_IN_KINDS:
        raise TypeError(f"{quote(name)} is a built-in kind of clue, so {kind.__name__} needs another `kind`")
    if "__dataclass_fields__" not in vars(kind):
        raise TypeError(f"put @dataclass(frozen=True) between @register_symbol and {kind.__name__}")
    if inspect.isabstract(kind):
        raise TypeError(f"{kind.__name__} needs these methods: {', '.join(sorted(kind.__abstractmethods__))}")
    if not inspect.ismethod(kind.candidates):
        raise TypeError(f"put @classmethod above {kind.__name__}.candidates")
    if field_types(kind).keys() & {"kind", "rule"}:
        raise TypeError(f"write the `kind` and `rule` of {kind.__name__} with no annotation, which makes them fields")
    if not set(field_types(kind).values()) <= FIELD_READERS.keys():
        raise TypeError(f"each field of {kind.__name__} must be an int, a str or a bool")
    kind.usual_color = next(str(each.default) for each in fields(kind) if each.name == "color")
    kind.word_pattern = rf"{name}\([^()]*\)"
    registered[name] = kind
    return kind


def custom_kinds() -> dict[str, type[Symbol]]:
    """Return users' symbols by name, after importing the modules that the environment and entry points name."""
    for target in *entry_points_in(SYMBOLS_GROUP).values(), *re.findall(r"[\w.:]+", os.getenv(SYMBOLS_VARIABLE, "")):
        load_plugin(target, f"the symbols of {quote(target)}")
    return registered


def every_kind() -> Iterator[type[Clue]]:
    """Yield the built-in kinds, and only then look for users' own."""
    yield from BUILT_IN_KINDS.values()
    yield from custom_kinds().values()


def kind_named(name: Field) -> type[Clue]:
    """Return the kind of clue with this name. Raises `PuzzleError` if there is none."""
    if kind := BUILT_IN_KINDS.get(name.name()):
        return kind
    kinds = {kind.kind: kind for kind in every_kind()}
    with hinting_at_symbols():
        return kinds[name.word(kinds)]


@contextmanager
def hinting_at_symbols() -> Iterator[None]:
    """Add to an error about an unknown kind how a user's own symbols are loaded, unless it suggests a known one."""
    try:
        yield
    except PuzzleError as error:
        if "expected one of" in error.cause and not registered:
            error.cause += f" ({custom_words_hint()})"
        raise


def custom_words_hint() -> str:
    """Return a phrase on how users' own symbols are typed, or on how to load them if there are none."""
    words = [f"{name}({','.join(field_types(kind))})" for name, kind in custom_kinds().items()]
    return f"yours are {' '.join(words)}" if words else f"for one of your own, name its module in {SYMBOLS_VARIABLE}"
