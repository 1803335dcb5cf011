"""Making a pack: a stream of certified puzzles, the same for the same seed and options."""

from __future__ import annotations

import os
import secrets
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count as count_from
from itertools import islice
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError, load
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.splits import SPLITS, split_of
from puzzlesmith.solvers.workers import MAX_JOBS, in_order

from .family import Item
from .metrics import Metric
from .options import RequestError, require_whole
from .plans import Miss, make_item, plans_for
from .ranges import DEFAULT_BINS, check_bins
from .spreading import spread_evenly

# So many passed over in a row mean that hardly any puzzles are left.
MAX_REPEATS = 300
MAX_MISSES = 8


@dataclass(frozen=True)
class Order:
    """All that decides what a pack holds, but for what it must not repeat. See `generate`."""

    family: str | None
    count: int
    seed: int
    start: int = 0
    allow_repeats: bool = False
    ramp: bool = False
    where: Any = None
    spread: Any = None
    bins: int | None = None
    split: str | None = None
    graded: bool = False  # as a ramp's puzzles are, but in their own order
    options: Mapping[str, Any] = field(default_factory=dict)


def generate(
    family: str | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    start: int = 0,
    jobs: int = 1,
    allow_repeats: bool = False,
    ramp: bool = False,
    where: str | Sequence[str | tuple[Metric, float, float]] | None = None,
    spread: str | Sequence[Metric | str] | None = None,
    bins: int | None = None,
    split: str | None = None,
    exclude: str | os.PathLike[str] | Iterable[str | os.PathLike[str] | Puzzle | Item] = (),
    **options: Any,
) -> Generator[Item, None, None]:
    """Yield `count` puzzles, each proved to have one solution. `options` are the family's.

    With no family, those that take the options take turns. A puzzle depends only on the seed, its index
    and the options, so `start` remakes any one alone and `jobs` changes nothing but the speed. An index is passed
    over if its puzzle repeats an earlier one, is in `exclude`, or belongs to another `split`. `where` bounds metrics,
    and `spread` names two whose map is to be filled evenly. With `ramp` they come easiest first. Raises
    `RequestError`: at once for a bad option, and later if no more such puzzles can be found.
    """
    seed = fresh_seed() if seed is None else seed
    order = Order(family, count, seed, start, allow_repeats, ramp, where, spread, bins, split, options=options)
    return items_for(order, jobs, excluded=fingerprints_in(exclude))


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def fingerprints_in(sources: Any) -> set[str]:
    """Of files, puzzles or items. They are worked out afresh, since a players' or a hand-made copy may state none."""
    found: set[str] = set()
    for source in [sources] if isinstance(sources, str | os.PathLike | Puzzle | Item) else sources:
        own = source.puzzle if isinstance(source, Item) else source
        found.update(puzzle.fingerprint for puzzle in ([own] if isinstance(own, Puzzle) else load(own)))
    return found


def items_for(
    order: Order,
    jobs: int = 1,
    *,
    excluded: Set[str] = frozenset(),
    advance: Callable[[], None] = lambda: None,
) -> Generator[Item, None, None]:
    """Checks the order at once. `advance` is called for each puzzle that is made, which may be long before it comes."""
    items = unordered(order, jobs, excluded, set(), advance)
    return easiest_first(items) if order.ramp else items


def rest_of(order: Order, made: int, next_index: int, seen: set[str]) -> Iterator[Item]:
    """What follows the first puzzles of a pack, which have these fingerprints. The caller must sort a ramp."""
    if order.spread is not None:  # its choice depends on every candidate, so it starts again
        return islice(unordered(order, 1, frozenset(), set(), lambda: None), made, None)
    return unordered(replace(order, count=order.count - made, start=next_index), 1, frozenset(), seen, lambda: None)


def unordered(
    order: Order, jobs: int, excluded: Set[str], seen: set[str], advance: Callable[[], None]
) -> Generator[Item, None, None]:
    check_numbers(order, jobs)
    try:
        split = None if order.split is None else Field(order.split, "split").word(SPLITS)
    except PuzzleError as error:
        raise RequestError(str(error)) from None
    plans = plans_for(order.family, order.options, order.where, axes_of(order), order.ramp or order.graded)
    made = in_order(partial(make_item, plans, order.seed), count_from(order.start), jobs)
    sieve = Sieve(order, split, excluded, seen, advance)
    if order.spread is None:
        return sieve.passed(made, order.count)
    return spread_evenly(sieve.passed(made, None), plans, order.count, order.bins or DEFAULT_BINS)


def check_numbers(order: Order, jobs: int) -> None:
    require_whole("count", order.count, 0, 2**63 - 1)
    require_whole("seed", order.seed, -(2**63), 2**64 - 1)
    require_whole("start", order.start, 0, 2**62)
    require_whole("jobs", jobs, 1, MAX_JOBS)
    if order.bins is not None:
        check_bins(order.bins)
        if order.spread is None:
            raise RequestError("bins: these are the bins of the map that spread fills, so give that too")


def axes_of(order: Order) -> Sequence[Metric | str]:
    axes = order.spread.replace(",", " ").split() if isinstance(order.spread, str) else order.spread
    if axes is not None and (not isinstance(axes, list | tuple) or len(axes) != 2 or axes[0] == axes[1]):
        raise RequestError(f'spread: expected two different metrics, such as "length,turns", not {quote(order.spread)}')
    return axes or ()


def easiest_first(items: Iterable[Item]) -> Generator[Item, None, None]:
    yield from sorted(items, key=lambda item: item.puzzle.extras["difficulty"]["score"])


@dataclass
class Sieve:
    """Passes over what a pack may not hold, and gives up when little else comes."""

    order: Order
    split: str | None
    excluded: Set[str]
    seen: set[str]
    advance: Callable[[], None]

    def passed(self, made: Generator[Item | Miss, None, None], count: int | None) -> Generator[Item, None, None]:
        """So many; or, for None, the order's count and as many more as there are."""
        found, before = 0, len(self.seen)
        with closing(made):
            while found != count:
                try:
                    yield self.next_of(made, before + found, before + self.order.count)
                except RequestError:
                    if found >= self.order.count:
                        return
                    raise
                found += 1

    def next_of(self, made: Iterator[Item | Miss], found: int, wanted: int) -> Item:
        reasons, misses = Counter[str](), 0
        while reasons.total() < MAX_REPEATS:
            if isinstance(item := next(made), Miss):
                if (misses := misses + 1) == MAX_MISSES or not (found or reasons):
                    raise RequestError(item.cause)
            elif reason := self.against(fingerprint := item.puzzle.extras["fingerprint"]):
                reasons[reason], misses = reasons[reason] + 1, 0
            else:
                self.seen.update(() if self.order.allow_repeats else (fingerprint,))
                self.advance()
                return item
        advice = "leave more to the generator" + ", or give --allow-repeats" * (REPEATED in reasons)
        raise RequestError(
            f"found only {found} different puzzles of the {wanted} asked for: the next {MAX_REPEATS}"
            f" all {' or '.join(sorted(reasons))}. Ask for fewer, {'or ' * (REPEATED not in reasons)}{advice}"
        )

    def against(self, fingerprint: str) -> str | None:
        if self.split and split_of(fingerprint) != self.split:
            return "were of another split"
        return REPEATED if fingerprint in self.seen else "were taken already" if fingerprint in self.excluded else None


REPEATED = "repeated them"
