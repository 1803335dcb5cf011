"""Reading one number, price, time of day or date, as a list or a clue writes it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from ..amounts import exact
from ..grid_kinds import Number
from .lexicon import CARDINALS, MONTHS, MULTIPLIERS, ORDINALS, TENS, UNITS, WEEKDAYS, Unit

DIGITS = re.compile(r"-?[\d,]{1,24}(?:\.\d{1,12}|/(?:[2348]|16))?")  # other slashes are dates'
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
CURRENCIES = "$£€¥"
DATE_WORDS = {name[:length] for name in (*MONTHS, *WEEKDAYS) for length in (3, 4, 5, len(name))}
FIRST_WORDS = {*CARDINALS, *TENS, *ORDINALS, *DATE_WORDS, "a", "half", "noon", "midday", "midnight"}
COMMON_YEAR = 2001  # for a date that has none


class Quantity(NamedTuple):
    """A value, and the index of the word after it.

    `form` is "number", "ordinal", "clock" (minutes after midnight), "dial" (the same, with no am or pm), "month",
    "weekday", "date" (the day of a common year) or "full date" (the day of the era).
    """

    value: Number
    form: str
    end: int
    unit: Unit | None = None


def quantity_at(keys: Sequence[str], at: int) -> Quantity | None:
    """Return the quantity that begins at this word, if one does."""
    if keys[at].isalpha() and keys[at] not in FIRST_WORDS:  # as most words are
        return None
    return date_at(keys, at) or clock_at(keys, at) or number_at(keys, at)


def key_at(keys: Sequence[str], at: int) -> str:
    return keys[at] if 0 <= at < len(keys) else ""


def number_at(keys: Sequence[str], at: int) -> Quantity | None:
    if (key := key_at(keys, at)) and key in CURRENCIES:
        price = number_at(keys, at + 1) if key_at(keys, at + 1)[:1].isdecimal() else None
        return price and price._replace(unit=UNITS[key])
    if key == "half" and key_at(keys, at + 1) in ("a", "an") and (unit := UNITS.get(key_at(keys, at + 2))):
        return Quantity(Fraction(1, 2), "number", at + 3, unit)
    if key in ORDINALS:
        return Quantity(ORDINALS.index(key) + 1, "ordinal", at + 1)
    if (found := bare_number_at(keys, at)) is None:
        return None
    value, end = found
    if key[0].isdecimal() and key_at(keys, end) in ORDINAL_ENDINGS:
        return Quantity(value, "ordinal", end + 1)
    while key_at(keys, end) in MULTIPLIERS:
        value, end = value * MULTIPLIERS[keys[end]], end + 1
    unit, end = unit_at(keys, end)
    is_a_rate = key_at(keys, end) == "/" and key_at(keys, end + 1).isalpha()  # "$750/month"
    return Quantity(exact(value), "number", end + 2 * is_a_rate, unit)


def unit_at(keys: Sequence[str], at: int) -> tuple[Unit | None, int]:
    """Return the unit that is there, if one is, and where it ends."""
    side = UNITS.get(key_at(keys, at + 1)) if key_at(keys, at) in ("sq", "square") else None
    if side and (area := UNITS.get(f"sq {side.singular}")):
        return area, at + 2
    unit = UNITS.get(key_at(keys, at))
    return unit, at + bool(unit)


def bare_number_at(keys: Sequence[str], at: int) -> tuple[Number, int] | None:
    """Return the value of the digits or number words there, and where they end."""
    key, following = key_at(keys, at), key_at(keys, at + 1)
    if key[-1:].isdecimal() and DIGITS.fullmatch(key):
        value = int(key) if key.isdecimal() else Fraction(key.replace(",", ""))
        is_mixed = key.isdecimal() and "/" in following and DIGITS.fullmatch(following)
        return (value + Fraction(following), at + 2) if is_mixed else (value, at + 1)
    if key in TENS:
        ones = CARDINALS.index(following) if following in CARDINALS[1:10] else 0
        return 20 + 10 * TENS.index(key) + ones, at + 1 + bool(ones)
    if key == "a" and following in MULTIPLIERS:
        return 1, at + 1
    return (CARDINALS.index(key), at + 1) if key in CARDINALS else None


def clock_at(keys: Sequence[str], at: int) -> Quantity | None:
    key, following = key_at(keys, at), key_at(keys, at + 1)
    if key in ("noon", "midday", "midnight"):
        return Quantity(0 if key == "midnight" else 720, "clock", at + 1)
    is_marked = following in ("am", "pm", "noon", "midnight", "o'clock")
    if ":" in key:
        hours, minutes, seconds = (*map(int, key.split(":")), 0)[:3]
    elif is_marked and (found := bare_number_at(keys, at)) and found[0] in range(1, 13):
        hours, minutes, seconds = int(found[0]), 0, 0
    else:
        return None
    if following in ("am", "pm", "noon", "midnight"):
        hours = hours % 12 + 12 * (following in ("pm", "noon"))
    is_certain = (is_marked and following != "o'clock") or not 1 <= hours <= 12 or key.startswith("0")
    return Quantity(
        exact(60 * hours + minutes + Fraction(seconds, 60)), "clock" if is_certain else "dial", at + 1 + is_marked
    )


def index_among(names: Sequence[str], key: str) -> int | None:
    """Return the index of the month or weekday that the word is, in full or as it is usually shortened."""
    is_short = len(key) == 3 or key in ("sept", "tues", "thur", "thurs")
    return next((i for i, name in enumerate(names) if name == key or (is_short and name.startswith(key))), None)


def day_at(keys: Sequence[str], at: int) -> tuple[int, int] | None:
    """Return the day of the month that is there, and where it ends."""
    key = key_at(keys, at)
    if key.isdecimal() and len(key) <= 2:
        return int(key), at + 1 + (key_at(keys, at + 1) in ORDINAL_ENDINGS)
    return None


def date_at(keys: Sequence[str], at: int) -> Quantity | None:
    """Return "May", "May 3rd", "3 May", "the 3rd of May", any of those with a year, "05/2025", or a weekday."""
    if found := re.fullmatch(r"(0?[1-9]|1[0-2])/([12]\d{3})", key_at(keys, at)):
        return Quantity(date(int(found[2]), int(found[1]), 1).toordinal(), "full date", at + 1)
    if (weekday := index_among(WEEKDAYS, key_at(keys, at))) is not None:
        return Quantity(weekday, "weekday", at + 1)
    before = day_at(keys, at)
    end = before[1] + (key_at(keys, before[1]) == "of") if before else at
    if (month := index_among(MONTHS, key_at(keys, end))) is None:
        return None
    after = None if before else day_at(keys, end + 1)
    if after and key_at(keys, after[1]) in UNITS:  # "in May 2 days before"
        after = None
    day, end = (before[0], end + 1) if before else after or (0, end + 1)
    has_year = bool(re.fullmatch(r"[12]\d{3}", key_at(keys, end)))
    if not (day or has_year):
        return Quantity(month, "month", end)
    try:
        when = date(int(keys[end]) if has_year else COMMON_YEAR, month + 1, day or 1)
    except ValueError:
        return None
    if has_year:
        return Quantity(when.toordinal(), "full date", end + 1)
    return Quantity(when.timetuple().tm_yday, "date", end)


def month_of(quantity: Quantity) -> int:
    """Return the month of a date, counted on through the years if it has one."""
    if quantity.form == "date":
        return date.fromordinal(date(COMMON_YEAR, 1, 1).toordinal() + int(quantity.value) - 1).month - 1
    when = date.fromordinal(int(quantity.value))
    return 12 * when.year + when.month - 1
