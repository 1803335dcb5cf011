"""Counting the different boards that a dealer makes, where two tilings may well make the same one.

A board is built up by value: first the cells that hold its greatest number, then the next. A *reading* is one
way in which the cells filled so far could begin a deal: which pieces are laid, and which of their cells wait
for smaller numbers. Boards with the same set of readings have the same futures, so they are counted together,
and a board with several readings is still counted once. At the bound few groups wait at any time, since each
holds a run of the sorted numbers, and that keeps the readings few.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import and_
from typing import TypeAlias

from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.polyomino.placements import Game
from puzzlesmith.solvers.polyomino.sweep import TooManyStates

from .dealing import Dealer

MAX_TILINGS = 200_000
MAX_READINGS = 4_000_000

# What is left to lay, by its number; the cells that have just got the present value; and each waiting group's cells.
Reading: TypeAlias = tuple[int, int, tuple[int, ...]]


class Remainders:
    """What can be left when some pieces of a tiling are laid. Equal ones share a number."""

    def __init__(self, dealer: Dealer) -> None:
        self.tiler = tiler = dealer.tiler
        if tiler.numbered[0] > MAX_TILINGS:
            raise TooManyStates
        self.tilings = [dealer.pieces(tiler.tiling_at(index)) for index in range(tiler.numbered[0])]
        self.holders: dict[int, set[int]] = defaultdict(set)
        for index, tiling in enumerate(self.tilings):
            for placement in tiling:
                self.holders[placement].add(index)
        self.numbers: dict[tuple[int, ...], int] = {}
        self.laid: list[Game] = []
        self.free: list[int] = []
        self.next, self.image = cache(self._next), cache(self._image)
        self.number(())

    def number(self, laid: Game) -> int:
        free = (1 << len(self.tiler.squares)) - 1 - sum(self.tiler.masks[each] for each in laid)
        number = self.numbers.setdefault((free, *sorted(self.tiler.kind[each] for each in laid)), len(self.laid))
        if number == len(self.laid):
            self.laid.append(laid)
            self.free.append(free)
        return number

    def _next(self, number: int, size: int) -> list[tuple[int, int]]:
        """Return the cells of each piece of this size that can be laid now, and what then remains."""
        laid, masks = self.laid[number], self.tiler.masks
        among = set.intersection(*sorted((self.holders[each] for each in laid), key=len)) if laid else None
        tilings = self.tilings if among is None else map(self.tilings.__getitem__, among)
        options = set[int]().union(*tilings).difference(laid)
        return [(masks[each], self.number((*laid, each))) for each in options if masks[each].bit_count() == size]

    def _image(self, number: int, symmetry: int) -> int:
        return self.number(tuple(map(self.tiler.symmetries[symmetry].__getitem__, self.laid[number])))


class Census:
    def __init__(self, dealer: Dealer, budget: Budget) -> None:
        self.dealer, self.budget, self.remainders = dealer, budget, Remainders(dealer)
        self.subsets, self.images = cache(subsets), cache(self._images)

    def count(self) -> int:
        """Return the number of different boards. The solution must be at the bound, with its loose numbers smallest."""
        loose = tuple(sorted(self.dealer.loose.stock.elements()))
        groups = [*self.dealer.groups, *[loose] * bool(loose)]
        boards: dict[frozenset[Reading], int] = {frozenset([(0, 0, ())]): 1}
        waiting: list[int] = []
        for value in sorted(set(self.dealer.own), reverse=True):
            starting = [index for index, group in enumerate(groups) if group[-1] == value]
            sizes = [len(groups[index]) if index < len(self.dealer.groups) else 0 for index in starting]
            needs = [(groups[index].count(value), groups[index][0] < value) for index in waiting + starting]
            boards = self.step(self.merged(boards, needs[: len(waiting)]), sizes, needs, len(waiting))
            waiting = [index for index in waiting + starting if groups[index][0] < value]
        return sum(boards.values())

    def merged(
        self, boards: dict[frozenset[Reading], int], needs: Sequence[tuple[int, bool]]
    ) -> dict[frozenset[Reading], int]:
        """Return the boards after filling the groups that end at this value, without the cells that readings share."""
        ending = [at for at, (_, goes_on) in enumerate(needs) if not goes_on]
        going = [at for at, (_, goes_on) in enumerate(needs) if goes_on]
        plain: Counter[frozenset[Reading]] = Counter()
        for readings, count in boards.items():
            self.budget.check()
            split = [(r, sum([w[at] for at in ending]), tuple([w[at] for at in going])) for r, _, w in readings]
            agreed = reduce(and_, [filled for _, filled, _ in split])
            plain[frozenset([(rest, filled ^ agreed, waits) for rest, filled, waits in split])] += count
        turned: Counter[frozenset[Reading]] = Counter()
        for readings, count in plain.items():
            self.budget.check()
            turned[self.upright(readings)] += count
        return turned

    def upright(self, readings: frozenset[Reading]) -> frozenset[Reading]:
        """Return one of its turns and reflections, most often the same one for all of them."""
        rest, filled, waits = next(iter(readings))
        views = self.images(self.remainders.free[rest] | filled | sum(waits))
        if not (symmetry := views.index(min(views))):
            return readings
        images, image = self.images, self.remainders.image
        return frozenset(
            (image(rest, symmetry), images(filled)[symmetry], tuple([images(each)[symmetry] for each in waits]))
            for rest, filled, waits in readings
        )

    def _images(self, mask: int) -> list[int]:
        cells = [cell for cell in range(mask.bit_length()) if mask >> cell & 1]
        return [sum([1 << goes[cell] for cell in cells]) for goes, _ in self.dealer.tiler.motions]

    def step(
        self, boards: dict[frozenset[Reading], int], sizes: Sequence[int], needs: Sequence[tuple[int, bool]], old: int
    ) -> dict[frozenset[Reading], int]:
        needs = [need for at, need in enumerate(needs) if need[1] or at >= old]
        after: Counter[frozenset[Reading]] = Counter()
        held = 0
        for readings, count in boards.items():
            by_cells: dict[int, set[Reading]] = defaultdict(set)
            for rest, filled, waits in readings:
                for remainder, patches in self.laying(rest, sizes):
                    self.budget.check()
                    ways: list[tuple[int, tuple[int, ...]]] = [(filled, ())]
                    for patch, (need, goes_on) in zip(waits + patches, needs, strict=True):
                        parts = self.subsets(patch, need)
                        ways = [(c | part, (*w, patch ^ part) if goes_on else w) for c, w in ways for part in parts]
                    for cells, still in ways:
                        by_cells[cells].add((remainder, 0, still))
                    if held + len(by_cells) > MAX_READINGS:
                        raise TooManyStates
            for found in map(frozenset, by_cells.values()):
                held += len(found) * (found not in after)
                after[found] += count
        return after

    def laying(self, rest: int, sizes: Sequence[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Yield each way to lay pieces of these sizes. Size 0 comes last, and takes the cells that are left bare."""
        if not sizes or not sizes[0]:
            yield rest, (self.remainders.free[rest],) * len(sizes)
            return
        for patch, remainder in self.remainders.next(rest, sizes[0]):
            for last, patches in self.laying(remainder, sizes[1:]):
                yield last, (patch, *patches)


def subsets(mask: int, size: int) -> list[int]:
    return list(map(sum, combinations([1 << bit for bit in range(mask.bit_length()) if mask >> bit & 1], size)))
