"""Making a pack: a stream of certified puzzles, the same for the same seed and options."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count as count_from
from itertools import islice
from typing import Any, TypeVar, cast

from puzzlesmith.puzzles import Puzzle, PuzzleError, load
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Tick, no_limit
from puzzlesmith.puzzles.splits import SPLITS, split_of

from ..item import Item, Series
from ..options import require_whole
from ..ranges.metrics import Metric
from ..ranges.range_maps import DEFAULT_BINS, check_bins
from ..seeds import Seed
from ..stream import seed_or_fresh
from ..workers.jobs import Jobs, jobs_for
from ..workers.pools import in_order
from .fingerprint_set import FingerprintSet
from .plans import Line, Miss, OtherSplit, line_of, make_item, make_series, plans_for
from .spreading import spread_evenly

# So many passed over in a row mean that hardly any puzzles are left.
MAX_REPEATS = 300
MAX_REPEATED_SERIES = 40
MAX_MISSES = 8
REPEATED = "repeated them"

Made = TypeVar("Made", Item, Line)

RAMP_KEYS = ("score", "effort")


@dataclass(frozen=True)
class Order:
    """All that decides what a pack holds, but for what it must not repeat. See `generate`."""

    family: str | None
    count: int
    seed: int
    start: int = 0
    allow_repeats: bool = False
    ramp: bool | str = False
    where: Any = None
    spread: Any = None
    bins: int | None = None
    split: str | None = None
    graded: bool = False  # as a ramp's puzzles are, but in their own order
    options: Mapping[str, Any] = field(default_factory=dict)
    one_series: bool = False  # whether it ends with its first series, which may be short of the count
    as_released: bool = False  # whether version 0.1 began it, so that it has that version's defaults

    @property
    def ramp_key(self) -> str | None:
        """The key of a puzzle's `difficulty` by which the pack is ordered, if it is a ramp."""
        if self.ramp and isinstance(self.ramp, str):
            return Field(self.ramp, "ramp").word(RAMP_KEYS)
        return "score" if self.ramp else None


def without_count(order: Order) -> Order:
    """Return an order whose count nobody gave: if it is for series, it is for one whole series.

    Raises `RequestError` for a bad option.
    """
    series = PackFilter(order, (), FingerprintSet()).series
    return replace(order, count=series.length, one_series=True) if series else order


def generate(
    family: str | None = None,
    *,
    count: int | None = 1,
    seed: Seed | None = None,
    start: int = 0,
    jobs: int = 1,
    cluster: str | None = None,
    allow_repeats: bool = False,
    ramp: bool | str = False,
    where: str | Sequence[str | tuple[Metric, float, float]] | None = None,
    spread: str | Sequence[Metric | str] | None = None,
    bins: int | None = None,
    split: str | None = None,
    exclude: str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Puzzle | Item] = (),
    **options: Any,
) -> Generator[Item, None, None]:
    """Yield `count` puzzles, each proved to have one solution. `options` are the family's.

    Of series, a `count` of None is one whole series.

    With no family, those that take the options take turns. A puzzle depends only on the seed, its index and the
    options, so `start` remakes any one alone, and `jobs` and `cluster` change only the speed. An index is passed over
    if its puzzle repeats an earlier one, is in `exclude`, or belongs to another `split`. `where` bounds metrics, and
    `spread` names two whose map is to be filled evenly. With `ramp` they come easiest first: by their score or,
    if it is "effort", by that. Raises `RequestError`: at once for a bad option, and later if no more such puzzles can
    be found.
    """
    seed = seed_or_fresh(seed)
    order = Order(family, 1, seed, start, allow_repeats, ramp, where, spread, bins, split, options=options)
    order = without_count(order) if count is None else replace(order, count=count)
    return items_for(order, jobs_for(jobs, cluster), excluded=fingerprints_in(exclude))


def fingerprints_in(sources: Any) -> FingerprintSet:
    """Return the fingerprints of the puzzles in these files, puzzles or items.

    They are computed afresh, since a players' or a hand-made copy may state none.
    """
    listed = [sources] if isinstance(sources, str | os.PathLike | Puzzle | Item) else sources
    given = (source.puzzle if isinstance(source, Item) else source for source in listed)
    return FingerprintSet(
        puzzle.fingerprint for entry in given for puzzle in ([entry] if isinstance(entry, Puzzle) else load(entry))
    )


def items_for(
    order: Order, jobs: Jobs = 1, *, excluded: Container[str] = (), advance: Tick = no_limit
) -> Generator[Item, None, None]:
    """Check the order at once, and return a generator of its items.

    `advance` is called for each puzzle that is made, which may be long before it is yielded.
    """
    items = PackFilter(order, excluded, FingerprintSet(), advance).items(jobs)
    return easiest_first(items, order.ramp_key) if order.ramp_key else items


def remaining_items(order: Order, made: int, next_index: int, seen: Iterable[str], jobs: Jobs = 1) -> Iterator[Item]:
    """Return the items after a pack's first `made`, whose fingerprints are `seen`. The caller must sort a ramp."""
    if order.spread is not None:  # its choice depends on every candidate, so it starts again
        return islice(PackFilter(order, (), FingerprintSet()).items(jobs), made, None)
    return PackFilter(order, (), FingerprintSet(() if order.allow_repeats else seen)).passed(
        make_item, jobs, made, next_index
    )


def check_numbers(order: Order) -> None:
    """Raise `RequestError` if the count, seed, start or bins are out of range, or bins come without a spread."""
    require_whole("count", order.count, 0, 2**63 - 1)
    require_whole("seed", order.seed, -(2**63), 2**64 - 1)
    require_whole("start", order.start, 0, 2**62)
    if order.bins is not None:
        check_bins(order.bins)
        if order.spread is None:
            raise RequestError("bins: these are the bins of the map that spread fills, so give that too")


def axes_of(order: Order) -> Sequence[Metric | str]:
    """Return the two metrics of the order's spread, or nothing if it has none."""
    axes = order.spread.replace(",", " ").split() if isinstance(order.spread, str) else order.spread
    if axes is not None and (not isinstance(axes, list | tuple) or len(axes) != 2 or axes[0] == axes[1]):
        raise RequestError(f'spread: expected two different metrics, such as "length,turns", not {quote(order.spread)}')
    return axes or ()


def easiest_first(items: Iterable[Item], key: str) -> Generator[Item, None, None]:
    yield from sorted(items, key=lambda item: item.puzzle.extras["difficulty"][key])


class PackFilter:
    """Skips puzzles that a pack may not hold, and gives up after too many. It checks the order when created."""

    def __init__(self, order: Order, excluded: Container[str], seen: FingerprintSet, advance: Tick = no_limit) -> None:
        check_numbers(order)
        try:
            self.split = None if order.split is None else Field(order.split, "split").word(SPLITS)
            grading = [order.ramp_key] if order.ramp_key else ["score"] * order.graded
        except PuzzleError as error:
            raise RequestError(str(error)) from None
        self.plans = plans_for(
            order.family, order.options, order.where, axes_of(order), grading, self.split, order.as_released
        )
        self.series = maker if isinstance(maker := self.plans[0].maker, Series) else None
        for name in ("ramp", "where", "spread", "split") if self.series else ():
            if getattr(order, name):
                raise RequestError(f"{name}: it would break up each series, so it cannot go with series or teach")
        self.order, self.excluded, self.seen, self.advance = order, excluded, seen, advance

    def items(self, jobs: Jobs) -> Generator[Item, None, None]:
        """Return a generator of the pack's items, spread evenly if the order asks for that."""
        order, passed = self.order, self.passed(make_item, jobs, 0, self.order.start)
        return (
            passed
            if order.spread is None
            else spread_evenly(passed, self.plans, order.count, order.bins or DEFAULT_BINS)
        )

    def passed(
        self, make: Callable[..., Made | OtherSplit | Miss], jobs: Jobs, found: int, index: int
    ) -> Generator[Made, None, None]:
        """Yield the accepted puzzles from `index` on, given that `found` were accepted before it.

        For a spread it goes on past the count, for as long as it can.
        """
        order = self.order
        if self.series:
            for item in self.whole_series(self.series.length, jobs, found, index):
                yield cast(Made, item if make is make_item else line_of(item))
            return
        with closing(in_order(partial(make, self.plans, order.seed), count_from(index), jobs)) as made:
            while found < order.count or order.spread is not None:
                try:
                    kept = self.next_accepted(made, found)
                except RequestError:
                    if found >= order.count:
                        return
                    raise
                found += 1
                yield kept

    def whole_series(self, length: int, jobs: Jobs, found: int, index: int) -> Generator[Item, None, None]:
        """Yield the items from `index` on, as `passed` does. A series is passed over whole if one of its items is."""
        first = (index - bool(found)) // length  # a pack that is carried on first finishes its last series
        skipped, passed_over = index - first * length, 0
        with closing(in_order(partial(make_series, self.plans[0], self.order.seed), count_from(first), jobs)) as made:
            while found < self.order.count:
                items, skipped = next(made)[skipped:], 0
                if any(self.rejection_reason(item.puzzle.extras["fingerprint"]) for item in items):
                    if (passed_over := passed_over + 1) == MAX_REPEATED_SERIES:
                        raise RequestError(
                            f"found only {found} different puzzles of the {self.order.count} asked for: the next"
                            f" {passed_over} series all had one that was taken. Ask for fewer, or for a larger size"
                        )
                    continue
                for item in items[: self.order.count - found]:
                    found, passed_over = found + 1, 0
                    self.take(item.puzzle.extras["fingerprint"])
                    self.advance()
                    yield item
                if found and self.order.one_series:
                    return

    def next_accepted(self, made: Iterator[Made | OtherSplit | Miss], found: int) -> Made:
        """Return the next acceptable puzzle. Raise `RequestError` after too many misses or rejections."""
        reasons, misses = Counter[str](), 0
        while reasons.total() < MAX_REPEATS:
            candidate = next(made)
            if isinstance(candidate, Miss):
                misses += 1
                if misses == MAX_MISSES or not (found or reasons):
                    raise RequestError(candidate.cause)
                continue
            fingerprint = (
                candidate.puzzle.extras["fingerprint"] if isinstance(candidate, Item) else candidate.fingerprint
            )
            if reason := self.rejection_reason(fingerprint):
                reasons[reason], misses = reasons[reason] + 1, 0
            else:
                assert not isinstance(candidate, OtherSplit)
                self.take(fingerprint)
                self.advance()
                return candidate
        if REPEATED in reasons:
            advice = "leave more to the generator, or give --allow-repeats"
        else:
            advice = "or leave more to the generator"
        raise RequestError(
            f"found only {found} different puzzles of the {self.order.count} asked for: the next {MAX_REPEATS}"
            f" all {' or '.join(sorted(reasons))}. Ask for fewer, {advice}"
        )

    def rejection_reason(self, fingerprint: str) -> str | None:
        """Return why the pack may not hold the puzzle with this fingerprint, or None if it may."""
        if self.split and split_of(fingerprint) != self.split:
            return "were of another split"
        return REPEATED if fingerprint in self.seen else "were taken already" if fingerprint in self.excluded else None

    def take(self, fingerprint: str) -> None:
        """Record that the pack holds this fingerprint, unless repeats are allowed."""
        if not self.order.allow_repeats:
            self.seen.add(fingerprint)
