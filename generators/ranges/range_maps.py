"""Expressive range: many outputs, scored on two metrics and counted in a map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.errors import RequestError, quote

from ..options import require_whole
from . import heat_maps
from .counts import Bin, BinCounts
from .metrics import Metric

DEFAULT_BINS = 10
MAX_BINS = 200


@dataclass(frozen=True)
class RangeMap(BinCounts):
    """A map of many things on two metrics, which can be drawn."""

    def csv(self, against: RangeMap | None = None) -> str:
        """Return the map as CSV, with a row for every bin, the same in every locale."""
        return heat_maps.table(self._with(against))

    def svg(self, against: RangeMap | None = None) -> str:
        return heat_maps.picture(self._with(against))

    def text(self, against: RangeMap | None = None, *, color: bool = False) -> str:
        return heat_maps.text(self._with(against), color)

    def _with(self, against: RangeMap | None) -> list[RangeMap]:
        """Return the maps to draw: this one, and `against` if it is given, which must have the same axes."""
        self._require_axes(against or self)
        return [self, against] if against else [self]

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


def range_map(
    source: Iterable[Any] | Callable[[int], Any],
    x: Metric,
    y: Metric,
    *,
    bins: int = DEFAULT_BINS,
    seeds: Iterable[int] = range(1000),
    title: str = "",
) -> RangeMap:
    """Map some things; or, if `source` is a function, what it makes from each of the `seeds`.

    Raises `RequestError`, naming the seed or the thing, for a score outside its range. None is ever clamped.
    """
    if callable(source):
        labeled = ((f"seed {seed}", source(seed)) for seed in seeds)
    else:
        labeled = ((label_of(thing, position), thing) for position, thing in enumerate(source))
    return tally(((x(thing, label), y(thing, label)) for label, thing in labeled), x, y, bins, title)


def label_of(thing: Any, position: int = 0) -> str:
    """Return a name for the thing in messages: its seed and index, or else its source, id or position."""
    puzzle = getattr(thing, "puzzle", thing)
    origin = getattr(puzzle, "extras", {}).get("origin")
    if isinstance(origin, dict):
        return f"seed {quote(origin.get('seed'))}, index {quote(origin.get('index'))}"
    return str(getattr(puzzle, "source", "") or getattr(puzzle, "id", "") or f"position {position}")


def check_bins(bins: int) -> None:
    require_whole("bins", bins, 1, MAX_BINS)


def tally(scores: Iterable[tuple[float, float]], x: Metric, y: Metric, bins: int, title: str) -> RangeMap:
    """Count pairs of scores into a map. Raise `RequestError` if there are none."""
    check_bins(bins)
    counts, sum_x, sum_y = Counter[Bin](), 0.0, 0.0
    for across, up in scores:
        counts[x.bin_of(across, bins), y.bin_of(up, bins)] += 1
        sum_x, sum_y = sum_x + across, sum_y + up
    if not counts:
        raise RequestError(f"{title}{': ' if title else ''}there is nothing to map")
    return RangeMap(x, y, bins, dict(counts), (sum_x / counts.total(), sum_y / counts.total()), title)
