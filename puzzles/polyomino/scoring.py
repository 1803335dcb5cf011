"""What numbers score, and the most that they could score on any board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import TypeAlias

# Solvers add scores in 64 bits, over a quarter of a million placements; and a total must be exact in JavaScript.
MAX_PRODUCT = 10**13

# Pieces of more different sizes than any playable puzzle has would make the bound too slow to find.
MAX_CUTS = 100_000

Group: TypeAlias = tuple[int, ...]  # the numbers under one piece
Cut: TypeAlias = tuple[int, ...]  # how many pieces of each size have been served


def score_of(numbers: Sequence[int]) -> int:
    """Return a piece's score: the larger of the sum and the product of the numbers under it."""
    return max(sum(numbers), prod(numbers))


def could_be_too_large(numbers: Iterable[int], size: int) -> bool:
    """Return whether up to `size` of these numbers can have a product over the limit."""
    return prod(sorted((max(abs(number), 1) for number in numbers), reverse=True)[:size]) > MAX_PRODUCT


def working(numbers: Sequence[int]) -> str:
    """Return how a piece gets its score, such as "3×1×5 = 15"."""
    terms = (f"({number})" if number < 0 else str(number) for number in numbers)
    sums = f"{('×' if prod(numbers) > sum(numbers) else '+').join(terms)} = " * (len(numbers) > 1)
    return f"{sums}{score_of(numbers):,}"


def cuts(sizes: Iterable[int], count: int) -> Iterator[tuple[Cut, Cut, int, int]]:
    """Yield the steps of cutting a row of `count` numbers into runs of these sizes, in any order.

    Each is (before, after, start, end), and comes after every step that leads to its `before`.
    """
    stock = sorted(Counter(sizes).items())
    for before in product(*(range(most + 1) for _, most in stock)):
        start = sum(size * used for (size, _), used in zip(stock, before, strict=True))
        for index, (size, most) in enumerate(stock):
            if before[index] < most and start + size <= count:
                yield before, (*before[:index], before[index] + 1, *before[index + 1 :]), start, start + size


def cut_count(sizes: Iterable[int]) -> int:
    return prod(most + 1 for most in Counter(sizes).values())


def best_split(numbers: Iterable[int], sizes: Sequence[int]) -> list[Group] | None:
    """Return groups of these sizes with the highest total, or None for a negative number or too many sizes.

    Some best split cuts the sorted numbers into runs, so only the order of the sizes is to be found. Two
    products add up to most when one takes the largest numbers of both; a product gains at least as much
    from a larger number as a sum does; and what is left over may as well be the smallest.
    """
    row = sorted(numbers, reverse=True)
    if min(row, default=0) < 0 or cut_count(sizes) > MAX_CUTS:
        return None
    best: dict[Cut, tuple[int, tuple[int, ...]]] = {}  # the total, and where each run ends
    for before, after, start, end in cuts(sizes, len(row)):
        total, ends = best.get(before, (0, ()))
        best[after] = max(best.get(after, (0, ())), (total + score_of(row[start:end]), (*ends, end)))
    _, ends = max(best.values(), key=lambda each: (each[0], len(each[1]), each[1]), default=(0, ()))
    return [tuple(row[start:end]) for start, end in zip((0, *ends), ends, strict=False)]
