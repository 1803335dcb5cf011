"""A grid's facts, each that two entries do or do not go together, and how they are said and shown.

A fact's `what` is of an earlier category than its `at`, which may also be a place of the row.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ...errors import PuzzleError, quote
from ...facts import Fact, Overlay, joined
from ...parsing.fields import Field, suggestion
from ...puzzle import Answer
from ..clues import name_key, pad_name
from ..data import read_sets
from ..describe import BLANKS
from ..english.words import singular
from . import svg
from .data import split_answer
from .logic_grid import LogicGrid

CUSTOM = "In “either A or B” about one entry, and in “neither A nor B”, A and B do not go with each other."


def fact_of(grid: LogicGrid, one: str, other: str, holds: bool = True) -> Fact:
    return Fact(one, other, holds) if grid.axis_index[one] < grid.axis_index[other] else Fact(other, one, holds)


def facts(grid: LogicGrid, answer: Answer) -> list[Fact]:
    pad_of = grid.pads_in(answer)
    groups = ([entry for entry in grid.axis_index if pad_of[entry] == pad] for pad in range(len(grid.layout)))
    return [Fact(*pair) for group in groups for pair in combinations(group, 2)]


def moves(grid: LogicGrid, value: Any) -> list[Fact]:
    """Return the facts of a part-done answer: that the entries in each column go together, and in its place."""
    columns: list[list[str]] = [[pad_name(pad)] * bool(grid.row) for pad in range(len(grid.layout))]
    for index, names in enumerate(read_sets(Field(split_answer(value) if isinstance(value, str) else value))):
        for pad, typed in enumerate(names):
            if typed not in BLANKS:
                if pad >= len(columns):
                    raise PuzzleError(f"{quote(typed)} is number {pad + 1} of its list, which has {len(columns)}")
                columns[pad].append(entry_named(grid, typed, index))
    return checked(grid, [Fact(*pair) for column in columns for pair in combinations(column, 2)])


def entry_named(grid: LogicGrid, typed: str, category: int = -1) -> str:
    """Return the entry or place that a user means. A name that is in two lists is taken from this category."""
    own = (entry for entry, index in grid.set_index.items() if index == category)
    found = next((e for e in own if name_key(grid.listed_as[e]) == name_key(typed)), grid.spelling.get(name_key(typed)))
    if found is None or found not in grid.axis_index:
        raise PuzzleError(f"unknown entry {quote(typed)}; {suggestion(typed, list(grid.axis_index)[:60])}")
    return found


def checked(grid: LogicGrid, given: list[Fact]) -> list[Fact]:
    found = []
    for what, at, holds in given:
        one, other = entry_named(grid, what), entry_named(grid, at)
        if grid.axis_index[one] == grid.axis_index[other]:
            raise PuzzleError(f"{quote(what)} and {quote(at)} are in one list, so they never go together")
        found.append(fact_of(grid, one, other, holds))
    return found


def say(grid: LogicGrid, given: Sequence[Fact], known: Sequence[Fact]) -> str:
    """Return the facts in words. It leaves out that a matched entry goes with no other of that list."""
    matched = {(a, grid.axis_index[b]) for f in (*known, *given) if f.holds for a, b in (f[:2], f[1::-1])}
    together: dict[str, list[str]] = {}
    apart: dict[str, list[str]] = {}
    for what, at, holds in given:
        if holds:
            if not any({what, at} <= {own, *others} for own, others in together.items()):
                together.setdefault(what, []).append(at)
        elif not known or not {(what, grid.axis_index[at]), (at, grid.axis_index[what])} & matched:
            apart.setdefault(what, []).append(at)
    phrases = [phrase(grid, entry, others, True) for entry, others in together.items()]
    return "; ".join(phrases + [phrase(grid, entry, others, False) for entry, others in apart.items()])


def phrase(grid: LogicGrid, entry: str, others: Sequence[str], holds: bool) -> str:
    """Return that the entry goes with all of the others, or with none."""
    last = "and" if holds else "or"
    entries = [f"“{each}”" for each in others if each not in grid.pad_index]
    places = sorted((each[1:] for each in others if each in grid.pad_index), key=int)
    parts = [f"{'goes' if holds else 'does not go'} with {joined(entries, last)}"] * bool(entries)
    if places and grid.row:
        parts.insert(0, f"is {'' if holds else 'not '}in {singular(grid.row.name)} {joined(places, last)}")
    return f"“{entry}” {', and '.join(parts)}"


def picture(grid: LogicGrid, overlay: Overlay) -> str:
    return svg.picture(grid, None, overlay)


def relies_on_custom(grid: LogicGrid) -> bool:
    """Return whether it has a clue that a player can read rightly only by knowing the `CUSTOM`."""
    return any(re.search(r"(?i)\b(n?either|nor)\b", text) for text in (*grid.printed_clues(), *grid.clue_texts()))


def rules(grid: LogicGrid) -> list[tuple[str, str]]:
    text = "Each entry goes with just one entry of every other list, and every clue is true."
    return [("Logic grids", f"{text} {CUSTOM}")]
