"""The different orders of some things, of which some may be alike: counted, and picked by number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from math import factorial, prod
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Orders(Generic[T]):
    """The orders of some things, by number. Number 0 is the order in which they were given."""

    def __init__(self, things: Sequence[T]) -> None:
        self.stock = Counter(things)
        self.count = factorial(len(things)) // prod(map(factorial, self.stock.values()))
        self.given, left, ways = 0, self.stock.copy(), self.count
        for remaining, thing in zip(range(len(things), 0, -1), things, strict=True):
            earlier = list(left)[: list(left).index(thing)]
            self.given += ways * sum(left[other] for other in earlier) // remaining
            ways = ways * left[thing] // remaining
            left[thing] -= 1

    def at(self, index: int) -> list[T]:
        index, left, ways, order = (index + self.given) % self.count, dict(self.stock), self.count, []
        for remaining in range(self.stock.total(), 0, -1):
            for thing, copies in left.items():
                if index < (starting := ways * copies // remaining):
                    order.append(thing)
                    left[thing], ways = copies - 1, starting
                    break
                index -= starting
        return order
