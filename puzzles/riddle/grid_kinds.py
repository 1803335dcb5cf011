"""The kinds of clue that a logic grid adds to those in `kinds`, each defined once as a predicate.

There are three sorts. A *match* says which entries go together. A *comparison* is about an order: the row, or an
ordered category. A *connective* joins other clues.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

Number: TypeAlias = int | Fraction
MAX_OPERANDS = 36
MAX_PARTS = 12
MAX_DEPTH = 6  # of clues within clues


class GridKind(NamedTuple):
    """A kind of clue, which takes from `fewest` to `most` operands or, if it is a connective, clues."""

    fewest: int
    most: int
    holds: Callable[..., bool]
    takes_amount: bool = False


# Each predicate takes the pad of each operand.
MATCHES = {
    "same_pad": GridKind(2, 2, lambda a, b: a == b),
    "different_pad": GridKind(2, 2, lambda a, b: a != b),
    "either": GridKind(3, MAX_OPERANDS, lambda a, *others: others.count(a) == 1),
    # By the custom of these puzzles, "neither Ana nor the fern's buyer" speaks of two people.
    "neither": GridKind(3, MAX_OPERANDS, lambda *pads: len(set(pads)) == len(pads)),
    "pairs": GridKind(4, 4, lambda a, b, c, d: a != b and {a, b} == {c, d}),
    "all_different": GridKind(3, MAX_OPERANDS, lambda *pads: len(set(pads)) == len(pads)),
}

# Each predicate takes the order's values, lowest first; the clue's amount; and each operand's index in those values.
COMPARISONS = {
    "less_than": GridKind(2, 2, lambda values, by, a, b: a < b),
    "less_by": GridKind(2, 2, lambda values, by, a, b: values[b] - values[a] == by, takes_amount=True),
    "just_before": GridKind(2, 2, lambda values, by, a, b: b - a == 1),
    "apart": GridKind(2, 2, lambda values, by, a, b: abs(values[b] - values[a]) == by, takes_amount=True),
    "adjacent": GridKind(2, 2, lambda values, by, a, b: abs(b - a) == 1),
    "between": GridKind(3, 3, lambda values, by, a, b, c: a < b < c or c < b < a),
    "at_end": GridKind(1, 1, lambda values, by, a: a in (0, len(values) - 1)),
    "odd": GridKind(1, 1, lambda values, by, a: values[a] % 2 == 1),
    "even": GridKind(1, 1, lambda values, by, a: values[a] % 2 == 0),
}

# Each predicate takes whether each of its clues holds.
CONNECTIVES = {
    "not": GridKind(1, 1, lambda p: not p),
    "and": GridKind(2, MAX_PARTS, lambda *parts: all(parts)),
    "or": GridKind(2, MAX_PARTS, lambda *parts: any(parts)),
    "xor": GridKind(2, MAX_PARTS, lambda *parts: sum(parts) == 1),
    "if_then": GridKind(2, 2, lambda p, q: q or not p),
    "iff": GridKind(2, 2, lambda p, q: p == q),
}

GRID_KINDS = MATCHES | COMPARISONS | CONNECTIVES


@lru_cache(maxsize=1024)
def comparison_table(kind: str, values: tuple[Number, ...], by: Number | None) -> tuple[tuple[int, ...], ...]:
    """Return every tuple of indexes into the values of which the comparison holds."""
    own = COMPARISONS[kind]
    return tuple(row for row in product(range(len(values)), repeat=own.most) if own.holds(values, by, *row))
