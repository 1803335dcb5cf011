"""The counts in a range map's bins, and what follows from them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from puzzlesmith.puzzles.errors import RequestError, printable

from .metrics import Metric

Bin: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class BinCounts:
    """A range map's data. `counts` has each occupied bin, as (x, y) from 0. `means` are of the raw scores."""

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
        """Return the share of the bins that hold anything."""
        return len(self.counts) / self.bins**2

    @property
    def peak(self) -> Bin:
        """Return the fullest bin; of several, the first."""
        return max(sorted(self.counts), key=self.counts.__getitem__)

    @property
    def peak_share(self) -> float:
        return self.counts[self.peak] / self.total

    def overlap(self, other: BinCounts) -> float:
        """Return the sum over the bins of the smaller share: 1 for the same distribution, 0 for none in common."""
        self._require_axes(other)
        total, other_total = self.total, other.total
        return math.fsum(min(count / total, other.counts.get(at, 0) / other_total) for at, count in self.counts.items())

    def beyond(self, other: BinCounts) -> list[Bin]:
        """Return the bins that this map reaches and the other does not."""
        self._require_axes(other)
        return sorted(self.counts.keys() - other.counts.keys())

    def summary(self, against: BinCounts | None = None) -> str:
        """Return a one-line summary; or, against another map, a line for each and one that compares them."""
        if against:
            only = f"{len(self.beyond(against))} bins only in the first, {len(against.beyond(self))} only in the second"
            return f"{self.summary()}\n{against.summary()}\noverlap {self.overlap(against):.0%}; {only}"
        means = f"mean {self.x.name} {self.means[0]:.3g}, {self.y.name} {self.means[1]:.3g}"
        return printable(
            f"{self.title}{': ' if self.title else ''}{self.total:,} in {len(self.counts)} of {self.bins**2} bins"
            f" ({self.occupied:.0%}); {self.peak_share:.0%} in the peak, at {self.bin_bounds(self.peak)}; {means}"
        )

    def bin_bounds(self, at: Bin) -> str:
        """Return the bin's range on each axis, as text."""
        edges = (
            (metric.name, metric.bin_edges(self.bins)[i : i + 2])
            for metric, i in zip((self.x, self.y), at, strict=True)
        )
        return " and ".join(f"{name} {low:.3g}–{high:.3g}" for name, (low, high) in edges)

    def _require_axes(self, other: BinCounts) -> None:
        """Raise `RequestError` unless the other map has the same metrics and bin edges."""
        axes, other_axes = ([(m.name, m.bin_edges(each.bins)) for m in (each.x, each.y)] for each in (self, other))
        if axes != other_axes:
            raise RequestError("only maps with the same metrics, ranges and bins can be compared")
