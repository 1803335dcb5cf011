"""The random stream of one puzzle."""

from __future__ import annotations

import hashlib
import random
import secrets
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import TypeVar

from puzzlesmith.puzzles.errors import RequestError

from .seeds import Seed, read_seed

T = TypeVar("T")


class Stream:
    """A random stream that depends only on its labels, such as (seed, index), and is the same on every machine.

    Everything is drawn through `random.Random.random`, the one method whose output Python promises
    never to change.
    """

    def __init__(self, *labels: int | str) -> None:
        digest = hashlib.sha256(" ".join(map(str, labels)).encode()).digest()
        self.fraction = random.Random(int.from_bytes(digest, "big")).random
        self.index = 0  # of the puzzle in its pack
        self.retries = 0  # a maker counts its failed attempts here, as a measure of its work that needs no clock

    def below(self, limit: int) -> int:
        """Return a random integer from 0 to `limit` - 1."""
        return int(self.fraction() * limit)

    def between(self, low: int, high: int) -> int:
        """Return a random integer from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def chance(self, probability: float) -> bool:
        """Return True with this probability."""
        return self.fraction() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        """Return one of the keys, each as often as its weight says."""
        sums = list(accumulate(weights.values()))
        return list(weights)[bisect_right(sums, self.fraction() * sums[-1])]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=partial(next, iter(self.fraction, None)))  # each item's key is the next fraction

    def drawn(self, items: list[T]) -> Iterator[T]:
        """Take the items out of the list in random order, each only when it is asked for."""
        fraction = self.fraction
        while items:
            yield items.pop(int(fraction() * len(items)))

    def permutation(self, count: int) -> Iterator[int]:
        """Yield the numbers below `count`, however large, in random order."""
        moved: dict[int, int] = {}
        for left in range(count, 0, -1):
            pick = left
            while pick >= left:
                words = (self.below(1 << 48) << at for at in range(0, left.bit_length(), 48))
                pick = sum(words) & (1 << left.bit_length()) - 1
            yield moved.get(pick, pick)
            moved[pick] = moved.pop(left - 1, left - 1)


def seed_or_fresh(seed: Seed | None) -> int:
    """Return the seed as a whole number, or a random one for None."""
    return fresh_seed() if seed is None else read_seed(seed)


def seed_label(seed: Seed | None) -> int | str:
    """Return `seed_or_fresh`'s number, or the text of a value that it refuses, such as `time.time()`.

    This is for the functions that took any value in version 0.2, whose callers must get what they got then.
    """
    try:
        return seed_or_fresh(seed)
    except RequestError:
        return str(seed)


def fresh_seed() -> int:
    return secrets.randbelow(10**9)
