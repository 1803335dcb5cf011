"""The single neutral moves, which keep each group of numbers under a piece of its size."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from puzzlesmith.solvers.polyomino.placements import Game
from puzzlesmith.solvers.polyomino.sweep import TooManyStates

from .dealing import Dealer, Numbers

MAX_TILINGS = 50_000


class Moves:
    """`swap` two numbers under one piece, or two bare ones; `deal` two pieces of one size each other's numbers;
    or `retile`, in which pieces carry their numbers to a nearest other tiling. Each can be undone by its like.
    """

    def __init__(self, dealer: Dealer) -> None:
        self.dealer, tiler = dealer, dealer.tiler
        if tiler.numbered[0] > MAX_TILINGS:
            raise TooManyStates
        self.tilings = [frozenset(tiler.tiling_at(index)) for index in range(tiler.numbered[0])]
        self.nearest = cache(self._nearest)

    def _nearest(self, tiling: Game) -> list[frozenset[int]]:
        """Return the tilings for which no third shares more pieces with both. Steps to these connect all tilings."""
        own = frozenset(tiling)
        ranked = sorted(((len(own & other), other) for other in self.tilings if other != own), key=lambda e: -e[0])

        def is_bridged(shared: int, other: frozenset[int]) -> bool:
            self.dealer.tiler.budget.check()
            for nearer, third in ranked:
                if nearer == shared or len(third & other) > shared:
                    return nearer > shared
            return False

        return [other for shared, other in ranked if not is_bridged(shared, other)]

    def open_to(self, numbers: Numbers) -> Iterator[tuple[str, Numbers]]:
        tiler = self.dealer.tiler

        def carried(sources: list[int], targets: list[int]) -> Numbers:
            after = list(numbers)
            for source, target in zip(sources, targets, strict=True):
                after[target] = numbers[source]
            return tuple(after)

        def cells(placements: frozenset[int]) -> list[int]:
            ranked = sorted(placements, key=lambda each: (tiler.kind[each], tiler.first_cell(each)))
            return [cell for each in ranked for cell in tiler.table.patch(each)]

        for tiling in self.dealer.tilings_under(numbers):
            patches, bare = self.dealer.parts(tiling)
            for a, b in (pair for patch in (*patches, bare) for pair in combinations(patch, 2)):
                yield "swap", carried([a, b], [b, a])
            for one, other in combinations(patches, 2):
                if len(one) == len(other):
                    yield "deal", carried(one + other, other + one)
            for near in self.nearest(tiling):
                yield "retile", carried(cells(frozenset(tiling) - near), cells(near.difference(tiling)))
