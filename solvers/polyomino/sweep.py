"""Counting exact covers, by sweeping the cells in order and merging the part-done covers that have one future.

A *state* is what matters about a part-done cover whose first bare cell is known: which later cells are covered
(its high bits), and how many pieces of each kind are used (its low bits). All states of one cell move at once.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..budget import Budget

Array: TypeAlias = NDArray[Any]  # of 64-bit integers while they suffice, and of Python's after that

MAX_STATES = 30_000_000  # held at once: about a gigabyte. A Python integer counts as several


class TooManyStates(Exception):
    pass


class Item(NamedTuple):
    """A placement for the sweep. It stands for `weight` different ones."""

    mask: int
    kinds: tuple[int, ...]  # what it uses up
    weight: int = 1


class Sweep:
    """The ways to cover each of `cells` once with all of `stock`.

    `pockets` are (cells, their surround), as masks, which no item could fill once they are closed in.
    """

    def __init__(
        self,
        cells: int,
        items: Sequence[Item],
        stock: Sequence[int],
        pockets: Sequence[tuple[int, int]],
        budget: Budget,
    ) -> None:
        self.cells, self.items, self.stock, self.pockets, self.budget = cells, items, stock, pockets, budget
        *self.offsets, self.low = accumulate((count.bit_length() for count in stock), initial=0)
        self.fields = [(1 << count.bit_length()) - 1 << at for count, at in zip(stock, self.offsets, strict=True)]
        self.done = sum(count << at for count, at in zip(stock, self.offsets, strict=True))
        self.anchored: list[dict[tuple[int, ...], list[int]]] = [{} for _ in range(cells)]
        self.last, self.reach = [-1] * len(stock), 0
        for number, (mask, kinds, _) in enumerate(items):
            first = (mask & -mask).bit_length() - 1
            self.anchored[first].setdefault(kinds, []).append(number)
            self.reach = max(self.reach, mask.bit_length() - first)
            for kind in kinds:
                self.last[kind] = max(self.last[kind], first)
        self.dtype = np.int64 if self.low + self.reach < 64 else object
        self.limit = MAX_STATES // (1 if self.dtype is np.int64 else 8)
        self.ahead: list[tuple[Array, Array]] = []  # by cell: the states that can be finished, and in how many ways
        self.options = lru_cache(maxsize=100_000)(self._options)

    def hopeful(self, cell: int, states: Array) -> Array:
        """Return which states have no closed pocket, and have used up each kind that can no longer be laid."""
        over = sum(field for field, last in zip(self.fields, self.last, strict=True) if last < cell)
        good = states & over == self.done & over
        for inside, surround in self.pockets:
            if inside >> cell << cell == inside and (inside | surround) >> cell + self.reach == 0:
                good &= states & ((inside | surround) >> cell << self.low) != surround >> cell << self.low
        return np.asarray(good, dtype=bool)

    def moves(self, cell: int, states: Array) -> Iterator[tuple[int, Array, Array, Array]]:
        """Yield each next bare cell, with the states reached, their positions in `states`, and the items used."""
        reached, sources, laid = [], [], []
        for kinds, numbers in self.anchored[cell].items():
            self.budget.spend(len(states))
            able, used = np.ones(len(states), dtype=bool), 0
            for kind, need in Counter(kinds).items():
                able &= states & self.fields[kind] <= self.stock[kind] - need << self.offsets[kind]
                used += need << self.offsets[kind]
            among = np.flatnonzero(able)
            some = states[among]
            for number in numbers:
                mask = self.items[number].mask >> cell << self.low
                fit = np.flatnonzero(some & mask == 0)
                reached.append(some[fit] + (mask + used))
                sources.append(among[fit])
                laid.append(np.full(len(fit), number, dtype=np.int32))
        if not reached:
            return
        after, source, item = map(np.concatenate, (reached, sources, laid))
        while len(after):
            cell += 1
            after = after >> self.low + 1 << self.low | after & (1 << self.low) - 1
            bare = np.asarray(after & 1 << self.low == 0, dtype=bool)
            yield cell, after[bare], source[bare], item[bare]
            after, source, item = after[~bare], source[~bare], item[~bare]

    def widened(self, ways: Array) -> Array:
        return ways.astype(object) if ways.dtype != object and ways.sum(dtype=float) > 2**48 else ways

    def count(self, keep: list[Array] | None = None) -> int:
        """Return the number of covers, and add each cell's states to `keep`."""
        waiting: list[list[tuple[Array, Array]]] = [[] for _ in range(self.cells + 1)]
        waiting[0].append((np.zeros(1, dtype=self.dtype), np.ones(1, dtype=np.int64)))
        weights, held = np.array([item.weight for item in self.items], dtype=np.int64), 0
        for cell in range(self.cells + 1):
            states, ways = map(np.concatenate, zip(*waiting[cell] or [(np.zeros(0, self.dtype),) * 2], strict=True))
            waiting[cell], held = [], held - len(states)
            good = self.hopeful(cell, states)
            order = np.flatnonzero(good)[np.argsort(states[good])]
            states, firsts = states[order], np.ones(len(order), dtype=bool)
            firsts[1:] = states[1:] != states[:-1]
            states, ways = states[firsts], np.add.reduceat(self.widened(ways[order]), np.flatnonzero(firsts))
            if keep is not None:
                keep.append(states)
                held += len(states) // 3
            for later, after, source, item in self.moves(cell, states) if cell < self.cells else ():
                waiting[later].append((after, ways[source] * weights[item]))
                held += len(after)
            if held > self.limit:
                raise TooManyStates
        return int(ways.sum())

    def prepare(self) -> int:
        """Return the number of covers, and sweep back so that `options` leads to no dead end."""
        layers: list[Array] = []
        total = self.count(layers)
        dtype = np.int64 if total < 2**62 else object
        weights = np.array([item.weight for item in self.items], dtype=np.int64)
        self.ahead = [(layers[-1], np.ones(len(layers.pop()), dtype=dtype))] * (self.cells + 1)
        for cell in reversed(range(self.cells)):
            states = layers.pop()
            ways = np.zeros(len(states), dtype=dtype)
            for later, after, source, item in self.moves(cell, states):
                known, onward = self.ahead[later]
                if len(known):
                    at = np.minimum(np.searchsorted(known, after), len(known) - 1)
                    hit = np.flatnonzero(known[at] == after)
                    np.add.at(ways, source[hit], onward[at[hit]] * weights[item[hit]])
            self.ahead[cell] = states[ways != 0], ways[ways != 0]
        return total

    def _options(self, cell: int, state: int) -> list[tuple[int, int, int, int]]:
        """Return each item that can come next, the cell and state that follow, and the ways to finish from there."""
        found = []
        for kinds, numbers in self.anchored[cell].items():
            left = (self.stock[kind] - ((state & self.fields[kind]) >> self.offsets[kind]) for kind in kinds)
            if any(count < kinds.count(kind) for kind, count in zip(kinds, left, strict=True)):
                continue
            used = (state & (1 << self.low) - 1) + sum(1 << self.offsets[kind] for kind in kinds)
            for number in numbers:
                if not (mask := self.items[number].mask >> cell) & state >> self.low:
                    covered = mask | state >> self.low
                    run = (~covered & covered + 1).bit_length() - 1
                    after, (known, onward) = covered >> run << self.low | used, self.ahead[cell + run]
                    if (at := int(known.searchsorted(after))) < len(known) and known[at] == after:
                        found.append((number, cell + run, after, int(onward[at])))
        return found

    def covers(self, cell: int = 0, state: int = 0, laid: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
        """Yield each cover once, whatever its weight. Call `prepare` first."""
        if cell == self.cells:
            yield laid
        else:
            for number, later, after, _ in self.options(cell, state):
                yield from self.covers(later, after, (*laid, number))

    def cover_at(self, index: int) -> Iterator[tuple[int, int]]:
        """Yield each item of the cover at this index, and which of its copies it is. Call `prepare` first."""
        cell = state = 0
        while cell < self.cells:
            for number, later, after, ways in self.options(cell, state):
                if index < ways * self.items[number].weight:
                    which, index = divmod(index, ways)
                    cell, state = later, after
                    yield number, which
                    break
                index -= ways * self.items[number].weight
            else:
                raise IndexError(index)
