"""Reading a seed. Whatever form it is given in, it becomes a whole number, and only that is used or recorded."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from datetime import date, datetime
from numbers import Integral
from typing import TypeAlias

from puzzlesmith.puzzles.errors import RequestError, quote

Seed: TypeAlias = int | str | date

TEXT_SEEDS = 10**15  # below 2**53, so that JavaScript reads a record's seed exactly
WHOLE = re.compile(r"([+-]?\d+(?:_\d+)*)(?:\.0+)?")
MAX_DIGITS = 4300  # as many as Python converts


def read_seed(given: object) -> int:
    """Return the whole number that a number, a text or a date stands for. Raises `RequestError` for anything else.

    Users publish what these numbers make, so the number for a text must never change.
    """
    if isinstance(given, date) and not isinstance(given, datetime):
        given = given.isoformat()
    if isinstance(given, str):
        return number_for(normalized(given))
    if (isinstance(given, Integral) and not isinstance(given, bool)) or (
        isinstance(given, float) and given.is_integer()
    ):
        return int(given)
    # As numbers, 1.1 and 1.10 are one; and a time of day would give another puzzle at each call.
    advice = {float: "; put it in quotes", datetime: "; leave out the time of day"}.get(type(given), "")
    shown = given.isoformat() if isinstance(given, datetime) else quote(given)
    raise RequestError(f"seed: expected a whole number, text or a date, not {shown}{advice}")


def normalized(text: str) -> str:
    """Return the text in NFKC form and folded case, with no invisible formatting and single spaces between words."""
    for character in text:
        if unicodedata.category(character) == "Cs":  # a byte that was not decoded, or half of a UTF-16 pair
            raise RequestError(f"seed: U+{ord(character):04X} is no character; give the text in UTF-8")
        if unicodedata.category(character) == "Cn":  # a later Unicode may give a new character another form
            raise RequestError(
                f"seed: U+{ord(character):04X} is no character of Unicode {unicodedata.unidata_version},"
                " so it could give other puzzles on another machine"
            )
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold()).split())


def number_for(text: str) -> int:
    """Return the whole number that normalized text spells, or else one made from its SHA-256."""
    if not text:
        raise RequestError("seed: it is empty; give a whole number or some text, or leave it out")
    if not (whole := WHOLE.fullmatch(text)):
        return int.from_bytes(hashlib.sha256(text.encode()).digest(), "big") % TEXT_SEEDS
    if sum(map(str.isdecimal, whole[1])) > MAX_DIGITS:
        raise RequestError(f"seed: {quote(text)} is too long for a whole number")
    return int(whole[1])
