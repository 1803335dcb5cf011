"""Typed access to a user's JSON, with errors that say where."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from numbers import Integral
from typing import Any

from ..errors import PuzzleError, quote

REMARK = re.compile(r"[_$]?(note|comment|remark|label|description)s?")


class Field:
    """A JSON value and its path. Keys are found in any letter case, and null is the same as absent."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def error(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, self.path)

    def expected(self, what: str) -> PuzzleError:
        if self.value is None:
            return self.error(f"is missing; expected {what}")
        return self.error(f"expected {what}, not {quote(self.value)}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Add this field's path to any `PuzzleError` that is raised inside the block."""
        try:
            yield
        except PuzzleError as error:
            if not error.field or error.field.startswith("["):
                error.field = self.path + error.field
            raise

    @property
    def present(self) -> bool:
        return self.value is not None

    def mapping(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            raise self.expected("an object")
        return self.value

    def __getitem__(self, key: str) -> Field:
        mapping = self.mapping()
        value = mapping.get(key)
        if value is None:
            wanted = fold(key)
            value = next((mapping[own] for own in mapping if fold(own) == wanted), None)
        return Field(value, f"{self.path}.{key}" if self.path else key)

    def only(self, keys: Collection[str]) -> None:
        """Refuse any other key but a remark: a mistyped one would quietly change the puzzle."""
        self.once_each(keys)
        for key in self.mapping():
            if fold(key) not in keys and not REMARK.fullmatch(fold(key)):
                raise self.error(f"unknown key {quote(key)}; {suggestion(key, keys)}")

    def once_each(self, keys: Collection[str]) -> None:
        """Refuse one of these keys given in two letter cases, since only one would be read."""
        seen: dict[str, Any] = {}
        for key, value in self.mapping().items():
            if fold(key) in keys and seen.setdefault(fold(key), value) != value:
                raise self.error(f"the key {quote(fold(key))} is given twice, with different values")

    def remarks(self) -> Iterator[str]:
        """Yield what people noted in this object, or in those of this list, under a key such as "comment"."""
        if isinstance(self.value, list):
            yield from (remark for item in self.items() if isinstance(item.value, dict) for remark in item.remarks())
        elif isinstance(self.value, dict):
            yield from (f"{self.path}: {text}" for key, text in self.value.items() if REMARK.fullmatch(fold(key)))

    def items(self, *, optional: bool = False) -> list[Field]:
        if optional and self.value is None:
            return []
        if not isinstance(self.value, list | tuple):
            raise self.expected("a list")
        return [Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value)]

    def text(self, default: str | None = None) -> str:
        if self.value is None and default is not None:
            return default
        if not isinstance(self.value, str):
            raise self.expected("a string")
        return self.value

    def label(self) -> str:
        """Return free text, which may be absent or have been typed as a number."""
        return str(self.value) if type(self.value) in (int, float) else self.text("")

    def name(self, default: str | None = None) -> str:
        """Return the string in lower case, without spaces or punctuation at its ends."""
        return fold(self.text(default)).rstrip(".,; ")

    def word(self, choices: Collection[str]) -> str:
        """Return the `name`, which must be one of the choices."""
        word = self.name()
        if word not in choices:
            raise self.error(f"unknown value {quote(self.value)}; {suggestion(word, choices)}")
        return word

    def whole(self, default: int | None = None) -> int:
        """Return the whole number, which may have been typed as a string or a float."""
        value = self.value
        if value is None and default is not None:
            return default
        if isinstance(value, bool):
            raise self.expected("a whole number")
        if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
            return int(value)
        if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
            return int(value)
        raise self.expected("a whole number")

    def flag(self, default: bool = False) -> bool:
        value = fold(self.value) if isinstance(self.value, str) else self.value
        if value is None:
            return default
        if value in (True, "true", "yes"):
            return True
        if value in (False, "false", "no"):
            return False
        raise self.expected("true or false")


def fold(word: str) -> str:
    """Return the word in lower case, normalized and stripped, for comparing."""
    return (word if word.isascii() else unicodedata.normalize("NFKC", word)).strip().lower()


def suggestion(word: str, choices: Collection[str]) -> str:
    close = get_close_matches(fold(word)[:40], list(choices), n=1, cutoff=0.75)
    return f"did you mean {quote(close[0])}?" if close else "expected one of: " + ", ".join(choices)
