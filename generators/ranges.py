"""Expressive range: many outputs, scored on two metrics and counted in a map."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from puzzlesmith.puzzles.errors import printable, quote

from . import heat_maps
from .metrics import Metric
from .options import RequestError, require_whole

DEFAULT_BINS = 10
MAX_BINS = 200

Bin: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class RangeMap:
    """`counts` has each bin that is occupied, as (x, y) from 0. `means` are of the scores themselves."""

    x: Metric
    y: Metric
    bins: int
    counts: Mapping[Bin, int]
    means: tuple[float, float]
    title: str = ""

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def occupied(self) -> float:
        """The share of the bins that hold anything."""
        return len(self.counts) / self.bins**2

    @property
    def peak(self) -> Bin:
        """The fullest bin; of several, the first."""
        return max(sorted(self.counts), key=self.counts.__getitem__)

    @property
    def peak_share(self) -> float:
        return self.counts[self.peak] / self.total

    def overlap(self, other: RangeMap) -> float:
        """The sum over the bins of the smaller share: 1 for the same distribution, 0 for none in common."""
        self._require_axes(other)
        own, others = self.total, other.total
        return math.fsum(min(count / own, other.counts.get(at, 0) / others) for at, count in self.counts.items())

    def beyond(self, other: RangeMap) -> list[Bin]:
        """The bins that this map reaches and the other does not."""
        self._require_axes(other)
        return sorted(self.counts.keys() - other.counts.keys())

    def summary(self, against: RangeMap | None = None) -> str:
        """One line; or, against another map, a line for each and one for the two."""
        if against:
            only = f"{len(self.beyond(against))} bins only in the first, {len(against.beyond(self))} only in the second"
            return f"{self.summary()}\n{against.summary()}\noverlap {self.overlap(against):.0%}; {only}"
        means = f"mean {self.x.name} {self.means[0]:.3g}, {self.y.name} {self.means[1]:.3g}"
        return printable(
            f"{self.title}{': ' * bool(self.title)}{self.total:,} in {len(self.counts)} of {self.bins**2} bins"
            f" ({self.occupied:.0%}); {self.peak_share:.0%} in the peak, at {self._bounds(self.peak)}; {means}"
        )

    def csv(self, against: RangeMap | None = None) -> str:
        """A row for every bin, the same in every locale."""
        return heat_maps.table(self._with(against))

    def svg(self, against: RangeMap | None = None) -> str:
        return heat_maps.picture(self._with(against))

    def text(self, against: RangeMap | None = None, *, color: bool = False) -> str:
        return heat_maps.text(self._with(against), color)

    def _with(self, against: RangeMap | None) -> list[RangeMap]:
        self._require_axes(against or self)
        return [self, against] if against else [self]

    def _bounds(self, at: Bin) -> str:
        edges = (
            (metric.name, metric._edges(self.bins)[i : i + 2]) for metric, i in zip((self.x, self.y), at, strict=True)
        )
        return " and ".join(f"{name} {low:.3g}–{high:.3g}" for name, (low, high) in edges)

    def _require_axes(self, other: RangeMap) -> None:
        own, others = ([(m.name, m._edges(each.bins)) for m in (each.x, each.y)] for each in (self, other))
        if own != others:
            raise RequestError("only maps with the same metrics, ranges and bins can be compared")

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
    puzzle = getattr(thing, "puzzle", thing)
    origin = getattr(puzzle, "extras", {}).get("origin")
    if isinstance(origin, dict):
        return f"seed {quote(origin.get('seed'))}, index {quote(origin.get('index'))}"
    return str(getattr(puzzle, "source", "") or getattr(puzzle, "id", "") or f"position {position}")


def check_bins(bins: int) -> None:
    require_whole("bins", bins, 1, MAX_BINS)


def tally(scores: Iterable[tuple[float, float]], x: Metric, y: Metric, bins: int, title: str) -> RangeMap:
    check_bins(bins)
    counts, sum_x, sum_y = Counter[Bin](), 0.0, 0.0
    for across, up in scores:
        counts[x._bin(across, bins), y._bin(up, bins)] += 1
        sum_x, sum_y = sum_x + across, sum_y + up
    if not counts:
        raise RequestError(f"{title}{': ' * bool(title)}there is nothing to map")
    return RangeMap(x, y, bins, dict(counts), (sum_x / counts.total(), sum_y / counts.total()), title)
