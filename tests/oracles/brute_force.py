"""Riddles by brute force: every placement, and each kind of clue written again from its definition.

A set of placements is a bit mask, so that all 362,880 of nine pads can be tried for each riddle.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, permutations, product
from operator import and_, or_

from puzzlesmith.puzzles.riddle import Clue, Layout, Riddle


def holds(kind: str, layout: Layout, at: Sequence[complex]) -> bool:
    a, b, c = [*at, 0j, 0j][:3]
    step, far = b - a, complex(layout.width - 1, layout.height - 1)
    return {
        "same_pad": step == 0,
        "different_pad": step != 0,
        "directly_west_of": step == 1,
        "directly_north_of": step == 1j,
        "west_of": step.imag == 0 < step.real,
        "north_of": step.real == 0 < step.imag,
        "adjacent": step in (1, -1, 1j, -1j),
        "not_adjacent": step not in (1, -1, 1j, -1j),
        "diagonal": step in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j),
        "opposite": a != b and a + b == far,
        "same_row": step.imag == 0 != step.real,
        "same_column": step.real == 0 != step.imag,
        "between": a != b != c and (step * step).imag == 0 and step / abs(step) == (c - b) / abs(c - b),
        "at_end": sum(abs(complex(*other) - a) == 1 for other in layout.points) == 1,
        "corner": a in (0, far, far.real, far - far.real),
        "center": 2 * a == far,
    }[kind]


@lru_cache(maxsize=4)
def placements(pads: int, sets: int) -> tuple[int, list[list[int]]]:
    """Return the mask of all placements and, by block and pad, the mask of those that put that block there."""
    every = [sum(each, ()) for each in product(permutations(range(pads)), repeat=sets)]
    columns = [bytes(column) for column in zip(*every, strict=True)]
    digits = [bytes(48 + (value == pad) for value in range(256)) for pad in range(pads)]
    return (1 << len(every)) - 1, [[int(column.translate(table), 2) for table in digits] for column in columns]


@cache
def rows(kind: str, layout: Layout, arity: int) -> list[tuple[int, ...]]:
    points = [complex(*point) for point in layout.points]
    return [row for row in product(range(len(points)), repeat=arity) if holds(kind, layout, [points[p] for p in row])]


def allowed(riddle: Riddle, clue: Clue) -> int:
    pads, names = len(riddle.layout), [name for own in riddle.blocks for name in own]
    every, on = placements(pads, len(riddle.blocks))
    where = [
        on[names.index(it)] if it in names else [every * (it == f"#{p + 1}") for p in range(pads)] for it in clue.of
    ]
    cases = (
        (masks[pad] for masks, pad in zip(where, row, strict=True))
        for row in rows(clue.kind, riddle.layout, len(where))
    )
    return reduce(or_, (reduce(and_, masks) for masks in cases), 0)


def count(riddle: Riddle, masks: Sequence[int] | None = None) -> int:
    masks = [allowed(riddle, clue) for clue in riddle.clues] if masks is None else masks
    return reduce(and_, masks, placements(len(riddle.layout), len(riddle.blocks))[0]).bit_count()


def spare(riddle: Riddle) -> tuple[int, ...]:
    masks = [allowed(riddle, clue) for clue in riddle.clues]
    return tuple(index for index in range(len(masks)) if count(riddle, masks[:index] + masks[index + 1 :]) == 1)


def vocabulary(riddle: Riddle, kinds: Sequence[str], pads_in: Sequence[str]) -> Iterator[Clue]:
    names = [name for own in riddle.blocks for name in own]
    for kind in kinds:
        arity = 3 if kind == "between" else 1 if kind in ("at_end", "corner", "center") else 2
        pads = [f"#{pad + 1}" for pad in range(len(riddle.layout))] if kind in pads_in else []
        yield from (Clue(kind, of) for of in permutations(names + pads, arity))


def fewer_would_do(riddle: Riddle, kinds: Sequence[str], pads_in: Sequence[str]) -> bool:
    answer = reduce(and_, (allowed(riddle, clue) for clue in riddle.clues))
    true = {mask for clue in vocabulary(riddle, kinds, pads_in) if (mask := allowed(riddle, clue)) & answer}
    return any(count(riddle, some) == 1 for some in combinations(true, len(riddle.clues) - 1))
