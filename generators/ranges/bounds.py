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
    """A range of a metric, with both ends included. `text` is the condition as the user wrote it."""

    metric: Metric
    low: float
    high: float
    text: str

    def distance_to(self, score: float) -> float:
        """Return how far the score is outside the bound, in the metric's own scale, or 0 if it is inside."""
        unit = (self.metric.high if self.metric.middle is None else self.metric.middle) - self.metric.low
        return 0 if self.low <= score <= self.high else max(self.low - score, score - self.high) / unit + 1e-9


def conditions_in(where: Any) -> list[Any]:
    """Split `where` into its conditions, each a text or a (metric, low, high)."""
    is_single = isinstance(where, str) or (isinstance(where, tuple) and where and isinstance(where[0], Metric))
    if not is_single and not isinstance(where, list | tuple | None):
        raise RequestError(f'where: expected conditions such as "length>=0.7", not {quote(where)}')
    found: list[Any] = []
    for each in [where] if is_single else where or ():
        found += re.split(r"[,;&]+|\band\b", fold(each)) if isinstance(each, str) else [each]
    return [each.strip() if isinstance(each, str) else each for each in found]


def read_bounds(where: Any, known: Mapping[str, Metric], owner: str) -> list[Bound]:
    """Return the bounds in `where`. Raise `RequestError` if they conflict or lie outside a metric's range."""
    bounds = [read_bound(each, known, owner) for each in conditions_in(where)]
    for metric in (bound.metric for bound in bounds):
        on_metric = [bound for bound in bounds if bound.metric.name == metric.name]
        low, high = max(bound.low for bound in on_metric), min(bound.high for bound in on_metric)
        if low > high:
            raise RequestError(f"where: no number meets {bounds_text(on_metric)}")
        # A number beyond the range, even where every score would pass, is most likely in another unit.
        if any(math.isfinite(end) and not metric.low <= end <= metric.high for end in (low, high)):
            problem = "nothing meets" if low > metric.high or high < metric.low else "a number is out of range in"
            raise RequestError(
                f"where: {problem} {bounds_text(on_metric)}: {metric.name} is {metric.range_text}. {metric.help}"
            )
    return bounds


def read_bound(given: Any, known: Mapping[str, Metric], owner: str) -> Bound:
    """Return the bound for one condition, such as "length>=0.7", "regions=3..5" or (metric, low, high)."""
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


def bounds_text(bounds: Sequence[Bound]) -> str:
    return ", ".join(bound.text for bound in bounds)
