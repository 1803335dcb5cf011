"""Bounds on metrics, as `--where` gives them."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import fold

from .metrics import NUMBER, SPAN, Metric, metric_named

NAME, SIGN = r"[a-z_]\w*", r"[<>=]=?"
COMPARISON = re.compile(rf"(?:({NUMBER})\s*({SIGN})\s*)?({NAME})(?:\s*({SIGN})\s*({NUMBER}))?")
BETWEEN = re.compile(rf"({NAME})\s*[=:]\s*{SPAN.pattern}")
MIRRORED = str.maketrans("<>", "><")


@dataclass(frozen=True)
class Bound:
    """Both ends are included. `text` is how it was asked for."""

    metric: Metric
    low: float
    high: float
    text: str

    def miss(self, score: float) -> float:
        """0 if the score is within it; or else how far off, in the metric's own scale."""
        unit = (self.metric.high if self.metric.middle is None else self.metric.middle) - self.metric.low
        return 0 if self.low <= score <= self.high else max(self.low - score, score - self.high) / unit + 1e-9


def conditions_in(where: Any) -> list[Any]:
    """Each a text, or (metric, low, high)."""
    alone = isinstance(where, str) or (isinstance(where, tuple) and where and isinstance(where[0], Metric))
    if not alone and not isinstance(where, list | tuple | None):
        raise RequestError(f'where: expected conditions such as "length>=0.7", not {quote(where)}')
    found: list[Any] = []
    for each in [where] if alone else where or ():
        found += re.split(r"[,;&]+|\band\b", fold(each)) if isinstance(each, str) else [each]
    return [each.strip() if isinstance(each, str) else each for each in found]


def read_bounds(where: Any, known: Mapping[str, Metric], owner: str) -> list[Bound]:
    """Refuses at once what no score could meet."""
    bounds = [read_bound(each, known, owner) for each in conditions_in(where)]
    for metric in (bound.metric for bound in bounds):
        own = [bound for bound in bounds if bound.metric.name == metric.name]
        low, high = max(bound.low for bound in own), min(bound.high for bound in own)
        if low > high:
            raise RequestError(f"where: no number meets {described(own)}")
        # A number beyond the range, even where every score would pass, is most likely in another unit.
        if any(math.isfinite(end) and not metric.low <= end <= metric.high for end in (low, high)):
            who = "nothing meets" if low > metric.high or high < metric.low else "a number is out of range in"
            raise RequestError(f"where: {who} {described(own)}: {metric.name} is {metric.range_text}. {metric.help}")
    return bounds


def read_bound(given: Any, known: Mapping[str, Metric], owner: str) -> Bound:
    match given:
        case (Metric() as metric, int() | float() as low, int() | float() as high):
            return Bound(metric, low, high, f"{low:g}<={metric.name}<={high:g}")
    text = given.replace("≤", "<=").replace("≥", ">=") if isinstance(given, str) else ""
    if span := BETWEEN.fullmatch(text):
        return Bound(metric_named(span[1], known, f"where: {owner}"), float(span[2]), float(span[3]), text)
    if not (found := COMPARISON.fullmatch(text)) or not (found[1] or found[5]):
        hint = 'such as "length>=0.7" or "regions=3..5", in quotes so that a shell leaves them alone'
        hint = (
            "on numbers; for a grade, use --difficulty" if re.fullmatch(r"(difficulty|grade)\W+[a-z]+", text) else hint
        )
        raise RequestError(f"where: expected conditions {hint}; not {quote(given)}")
    low, high = -math.inf, math.inf
    for sign, number in ((found[2] or "").translate(MIRRORED), found[1]), (found[4], found[5]):
        if number and sign[0] in ">=":
            low = max(low, math.nextafter(float(number), math.inf) if sign == ">" else float(number))
        if number and sign[0] in "<=":
            high = min(high, math.nextafter(float(number), -math.inf) if sign == "<" else float(number))
    return Bound(metric_named(found[3], known, f"where: {owner}"), low, high, text)


def described(bounds: Sequence[Bound]) -> str:
    return ", ".join(bound.text for bound in bounds)
