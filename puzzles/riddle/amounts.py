"""Exact numbers in JSON. $24.99 and $29.99 differ by just 5, which floats do not promise."""

from __future__ import annotations

import re
from fractions import Fraction

from ..parsing.fields import Field
from .grid_kinds import Number

NUMBER = re.compile(r"-?\d{1,18}(/[1-9]\d{0,8}|(\.\d{1,18})?(e[-+]?\d{1,2})?)")


def exact(value: Number) -> Number:
    """Return the number as an int if it is whole."""
    return int(value) if value.denominator == 1 else value


def read_number(field: Field) -> Number:
    """Return the number in a JSON number, or in text such as "1/3"."""
    if isinstance(field.value, int | float | str | Fraction) and NUMBER.fullmatch(text := str(field.value).strip()):
        return exact(Fraction(text))
    raise field.expected("a number")


def number_json(value: Number) -> int | float | str:
    """Return the number as JSON: as text such as "1/3" if no decimal is exact."""
    if value.denominator == 1:
        return int(value)
    return float(value) if Fraction(str(float(value))) == value else str(value)
