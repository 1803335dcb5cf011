"""A metric: a named score of anything that is generated, with a range that is fixed so that maps share axes."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from typing import Any

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import fold, suggestion

NUMBER = r"[-+]?(?:\d{1,15}\.?\d{0,15}|\.\d{1,15})"
SPAN = re.compile(rf"({NUMBER})\s*(?:-|–|\.\.|to)\s*({NUMBER})")


class MetricError(RequestError):
    """A score that is outside its metric's range, or is no number."""


@dataclass(frozen=True)
class Metric:
    """A named score. `function` scores one thing, from `low` to `high`, both included.

    A score with no upper limit has `high=math.inf` and a `middle`: half of the bins lie below that, and they widen
    as they go up.
    """

    name: str
    function: Callable[[Any], float]
    low: float = 0
    high: float = 1
    _: KW_ONLY
    middle: float | None = None
    help: str = ""

    def __post_init__(self) -> None:
        if not (math.isfinite(self.low) and self.low < self.high):
            raise RequestError(f"{self.name}: a range runs from a number to a greater one, not {self.range_text}")
        if (self.high == math.inf) != (self.middle is not None and self.low < self.middle < math.inf):
            raise RequestError(f"{self.name}: give a middle, above the low end, if and only if the high end is inf")

    def __call__(self, thing: Any, label: str = "") -> float:
        """Return the thing's score. One outside the range raises a `RequestError` that begins with the label."""
        score = self.function(thing)
        if not (isinstance(score, Real) and self.low <= float(score) <= self.high and math.isfinite(score)):
            raise MetricError(
                f"{label}{': ' if label else ''}{self.name} is {score}, outside its range of {self.range_text}"
            )
        return float(score)

    @property
    def range_text(self) -> str:
        return f"{self.low:g} {'or more' if self.high == math.inf else f'to {self.high:g}'}"

    def bin_of(self, score: float, bins: int) -> int:
        """Return the index of the score's bin. A bin holds its lower edge, and the last one its upper edge too."""
        above = score - self.low
        share = above / (self.high - self.low if self.middle is None else above + self.middle - self.low)
        return min(int(round(share * bins, 9)), bins - 1)  # rounded, or 0.29 would fall short of its edge

    def bin_edges(self, bins: int) -> list[float]:
        """Return the `bins` + 1 edges of the bins, from `low` to `high`."""
        if self.middle is None:
            return [self.low + (self.high - self.low) * edge / bins for edge in range(bins)] + [self.high]
        return [self.low + (self.middle - self.low) * edge / (bins - edge) for edge in range(bins)] + [self.high]


def metric_named(given: Metric | str, known: Mapping[str, Metric], owner: str) -> Metric:
    """Return the metric for a name such as "steps", or "steps:0-30" for another range. A metric is returned as is."""
    if isinstance(given, Metric):
        return given
    if not isinstance(given, str):
        raise RequestError(f"expected a metric or its name, not {quote(given)}")
    name, colon, span = map(fold, given.partition(":"))
    if name not in known:
        raise RequestError(f"{owner} has no metric {quote(name)}; {suggestion(name, known)}")
    if not colon:
        return known[name]
    if not (found := SPAN.fullmatch(span)):
        raise RequestError(f'expected a range such as "{name}:0-30", not {quote(given)}')
    return replace(known[name], low=float(found[1]), high=float(found[2]), middle=None)
