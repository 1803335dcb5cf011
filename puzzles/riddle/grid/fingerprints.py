"""A hash that is the same for grids that are equal up to renaming, and to reversing or rescaling an order.

A grid that a plain riddle could state has that riddle's fingerprint. Packs store these, so any change needs a new
`VERSION`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Any, TypeAlias

from ...digests import digest
from .. import fingerprints as of_riddles
from ..clues import Clue, pad_name
from ..grid_kinds import MATCHES
from .data import GridData
from .plain_words import simple_clues

MOST_REVERSED = 4  # orders, up to which each way of reversing some of them is tried
AS_RIDDLE_KINDS = {
    ("less_than", None): "west_of",
    ("just_before", None): "directly_west_of",
    ("less_by", 1): "directly_west_of",
    ("apart", 1): "adjacent",
}
SAME_KINDS = {"same_row": "different_pad", "corner": "at_end"}

Table: TypeAlias = tuple[tuple[int, ...], ...]


def of(grid: GridData) -> str:
    clues = list(dict.fromkeys(part for clue in grid.clues for part in conjuncts(grid, canonical(clue))))
    if grid.row and not any(clue.needs_grid for clue in clues):
        return of_riddles.of(grid, clues)
    compared = {each.category for clue in clues for each in simple_clues(clue) if each.kind not in MATCHES}
    ordered = sorted(compared | ({""} if grid.row else set()))
    ways = product((False, True) if len(ordered) <= MOST_REVERSED else (False,), repeat=len(ordered))
    text = min(renamed(grid, clues, dict(zip(ordered, way, strict=True))) for way in ways)
    return f"{of_riddles.VERSION}:{digest(f'grid {len(grid.layout)} {len(grid.axes)} {text}')}"


def canonical(clue: Clue) -> Clue:
    """Return the clue with a riddle's own kind wherever one says the same about the row."""
    if clue.clues:
        parts = tuple(map(canonical, clue.clues))
        if clue.kind == "not" and parts[0].kind in ("same_pad", "adjacent") and not parts[0].category:
            return Clue("different_pad" if parts[0].kind == "same_pad" else "not_adjacent", parts[0].of)
        return Clue(clue.kind, clues=parts)
    kind = None if clue.category else AS_RIDDLE_KINDS.get((clue.kind, clue.by))  # type: ignore[arg-type]
    kind = kind or SAME_KINDS.get(clue.kind)
    return Clue(kind, clue.of) if kind else clue


def conjuncts(grid: GridData, clue: Clue) -> Iterator[Clue]:
    """Yield the clues that together say what this one does, each in its plainest kind."""
    if clue.kind == "and":
        yield from (each for part in clue.clues for each in conjuncts(grid, part))
    elif clue.kind in ("neither", "all_different"):
        yield from (Clue("different_pad", pair) for pair in combinations(clue.of, 2))
    elif clue.kind == "center" and len(grid.layout) % 2:
        yield Clue("same_pad", (*clue.of, pad_name(len(grid.layout) // 2)))
    else:
        yield clue


@lru_cache(maxsize=1024)
def spellings(rows: Table, size: int, is_reversed: bool) -> tuple[str, tuple[tuple[int, ...], ...]]:
    """Return a name for a comparison's table that ignores the order of its operands, and the orders that give it."""
    turned = [tuple(size - 1 - index for index in row) for row in rows] if is_reversed else rows
    orders = list(permutations(range(len(rows[0]) if rows else 0)))
    tables = {order: sorted(tuple(row[slot] for slot in order) for row in turned) for order in orders}
    least = min(tables.values())
    return digest(str(least))[:8], tuple(order for order in orders if tables[order] == least)


def described(
    grid: GridData, clue: Clue, color: Mapping[str, int], axis_color: Mapping[str, int], flips: Mapping[str, bool]
) -> str:
    """Return the clue in terms of its operands' colors, the same for every way of writing it."""
    if clue.clues:
        parts = [described(grid, part, color, axis_color, flips) for part in clue.clues]
        return f"{clue.kind}{parts if clue.kind == 'if_then' else sorted(parts)}"
    colors = [color[operand] for operand in clue.of]
    if clue.kind == "either":
        return f"either{colors[0]}{sorted(colors[1:])}"
    if clue.kind == "pairs":
        return f"pairs{sorted([sorted(colors[:2]), sorted(colors[2:])])}"
    if clue.kind in MATCHES:
        return f"{'together' if clue.kind == 'same_pad' else 'different'}{sorted(colors)}"
    name, orders = spellings(grid.table_of(clue), len(grid.layout), flips[clue.category])
    return f"{name} {axis_color[clue.category]}{min([colors[slot] for slot in order] for order in orders)}"


def renamed(grid: GridData, clues: Sequence[Clue], flips: Mapping[str, bool]) -> str:
    """Return a text of the clues that does not depend on any name, by color refinement.

    An entry of an order that clues use starts with its place in that order as its color.
    """
    color = dict.fromkeys(grid.axis_index, -1)
    for name, is_reversed in flips.items():
        color.update((entry, place) for place, entry in enumerate(grid.axes[name].entries[:: -1 if is_reversed else 1]))
    start, classes = dict(color), 0
    while True:
        peers = {name: sorted((color[e], start[e]) for e in axis.entries) for name, axis in grid.axes.items()}
        axis_color = {name: sorted(peers.values()).index(own) for name, own in peers.items()}
        parts: dict[str, set[str]] = {entry: set() for entry in color}
        for clue in clues:
            for entry in clue.operands:
                own, color[entry] = color[entry], -2  # marks the entry's own part in the clue
                parts[entry].add(described(grid, clue, color, axis_color, flips))
                color[entry] = own
        roles: dict[str, Any] = {
            entry: (color[entry], axis_color[name], tuple(sorted(parts[entry])))
            for name, axis in grid.axes.items()
            for entry in axis.entries
        }
        order = {role: index for index, role in enumerate(sorted(set(roles.values())))}
        if len(order) == classes:
            every = sorted({described(grid, clue, color, axis_color, flips) for clue in clues})
            return f"{sorted(peers.values())} {every}"
        color, classes = {entry: order[role] for entry, role in roles.items()}, len(order)
