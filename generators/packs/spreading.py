"""Choosing puzzles that fill a range map evenly."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing

from ..item import Item
from ..ranges.counts import Bin
from ..ranges.range_maps import label_of
from .plans import Plan

MAX_CANDIDATES, FEWEST_CANDIDATES = 20, 5  # for each puzzle that is kept
WORK = 300  # for each, in the families' `cost`; so slow puzzles have fewer candidates


def spread_evenly(
    candidates: Generator[Item, None, None], plans: Sequence[Plan], count: int, bins: int
) -> Generator[Item, None, None]:
    """Yield `count` candidates, in the order in which they were made, chosen to fill the bins evenly.

    The first of each bin is preferred, then the second of each, and so on.
    """
    plan_of, bin_counts = {plan.family: plan for plan in plans}, Counter[Bin]()
    kept: list[tuple[int, int, Item]] = []  # a heap, with the least wanted on top
    work = 0.0
    with closing(candidates):
        for number, item in enumerate(candidates if count else (), 1):
            plan = plan_of[item.puzzle.family]
            x, y = (metric.bin_of(metric(item, label_of(item)), bins) for metric in plan.axes)
            bin_counts[x, y] += 1
            (heapq.heappush if len(kept) < count else heapq.heappushpop)(kept, (-bin_counts[x, y], -number, item))
            work += item.cost
            if number >= count * (FEWEST_CANDIDATES if work >= WORK * count else MAX_CANDIDATES):
                break
    yield from (item for _, _, item in sorted(kept, key=lambda entry: -entry[1]))
