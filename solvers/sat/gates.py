"""Small circuits and counting constraints, as clauses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from .solver import FALSE, TRUE, Sat


def both(sat: Sat, a: int, b: int) -> int:
    """Return a literal that is true exactly when a and b are."""
    if a in (TRUE, b) or b == FALSE:
        return b
    if b == TRUE or a == FALSE:
        return a
    out = sat.new()
    sat.add([-out, a])
    sat.add([-out, b])
    sat.add([out, -a, -b])
    return out


def any_of(sat: Sat, literals: Iterable[int]) -> int:
    """Return a literal that is true exactly when one or more of these is."""
    live = [literal for literal in dict.fromkeys(literals) if literal != FALSE]
    if len(live) < 2 or TRUE in live:
        return TRUE if TRUE in live else live[0] if live else FALSE
    out, add = sat.new(), sat.add
    add([-out, *live])
    for literal in live:
        add([out, -literal])
    return out


def differ(sat: Sat, a: int, b: int) -> int:
    """Return a literal that is true exactly when one of a and b is."""
    if b in (TRUE, FALSE):
        return -a if b == TRUE else a
    out = sat.new()
    for clause in [-out, a, b], [-out, -a, -b], [out, -a, b], [out, a, -b]:
        sat.add(clause)
    return out


def at_most_one(sat: Sat, literals: Sequence[int], unless: int = FALSE) -> None:
    """Add clauses that let at most one literal be true. Short runs are pairwise, and each is summed up for the next."""
    add, run = sat.add, list(literals[:5])
    for first in range(5, len(literals) + 4, 3):
        more = literals[first : first + 3]
        if more:
            last, some = run.pop(), sat.new()
            for literal in run:
                add([-literal, some])
        for a, b in combinations(run, 2):
            add([unless, -a, -b])
        if not more:
            return
        run = [some, last, *more]
    for a, b in combinations(run, 2):
        add([unless, -a, -b])


def exactly_one(sat: Sat, literals: Sequence[int], unless: int = FALSE) -> None:
    """Add clauses that make exactly one literal true, `unless` that literal is."""
    sat.add([unless, *literals])
    at_most_one(sat, literals, unless)


class Count:
    """A sum in unary (a totalizer), exact up to `cap`: `at_least(n)` is a literal for n <= cap."""

    def __init__(self, sat: Sat, terms: Iterable[int | Sequence[int]], cap: int) -> None:
        """A term is a literal, or a number in unary: [x, x, x] is three times x."""
        sums = [[term] if isinstance(term, int) else list(term[:cap]) for term in terms]
        sums = [bits for bits in sums if bits and bits[0] != FALSE]
        while len(sums) > 1:
            pairs = zip(sums[::2], sums[1::2], strict=False)
            sums = [added(sat, a, b, cap) for a, b in pairs] + sums[len(sums) // 2 * 2 :]
        self.bits = sums[0] if sums else []

    def at_least(self, number: int) -> int:
        return TRUE if number <= 0 else self.bits[number - 1] if number <= len(self.bits) else FALSE

    def other_than(self, number: int) -> list[int]:
        """Return a clause that says that the sum is not this number."""
        return [-self.at_least(number), self.at_least(number + 1)]


def added(sat: Sat, first: list[int], second: list[int], cap: int) -> list[int]:
    """Return the sum of two numbers in unary, up to `cap`."""
    out, add = list(sat.several(min(cap, len(first) + len(second)))), sat.add
    a, b = [TRUE, *first, FALSE], [TRUE, *second, FALSE]
    for i in range(len(first) + 1):
        if len(out) > 16:
            sat.budget.check()
        for j in range(min(len(second), len(out) - i) + 1):
            if i + j:
                add([-a[i], -b[j], out[i + j - 1]])
            if i + j < len(out):
                add([a[i + 1], b[j + 1], -out[i + j]])
    return out


def at_most(sat: Sat, smaller: Count, larger: Count, unless: Sequence[int] = ()) -> None:
    for number in range(1, len(smaller.bits) + 1):
        sat.add([*unless, -smaller.at_least(number), larger.at_least(number)])


def equal(sat: Sat, one: Count, other: Count, unless: Sequence[int] = ()) -> None:
    at_most(sat, one, other, unless)
    at_most(sat, other, one, unless)


def at_least(sat: Sat, number: int, literals: Iterable[int]) -> int:
    """Return a literal that is true exactly when so many of these are, or more."""
    return Count(sat, literals, max(number, 1)).at_least(number)


def exactly(sat: Sat, number: int, literals: Iterable[int]) -> int:
    """Return a literal that is true exactly when just so many of these are."""
    count = Count(sat, literals, max(number + 1, 1))
    return both(sat, count.at_least(number), -count.at_least(number + 1))


def less_than(sat: Sat, one: Sequence[int], other: Sequence[int]) -> int:
    """Return a literal that implies that one binary number is less than the other. The lowest bits come first."""
    less = FALSE
    for a, b in zip(one, other, strict=True):
        lower_bits, less = less, sat.new()
        sat.extend(([-less, -a, b], [-less, -a, lower_bits], [-less, b, lower_bits]))
    return less
