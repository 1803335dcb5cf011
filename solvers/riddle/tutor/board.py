"""The cross-off grid as a person keeps it, with the reason for each mark.

An *entry* here is the number of a block or a pad, and an *axis* is a set of blocks, or the pads. Sets of entries are
bit masks. A logic grid has a cell for any two entries of different axes, and a riddle only for a block and a pad.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from puzzlesmith.puzzles import bits
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid


@lru_cache(maxsize=1 << 14)
def members(entries: int) -> tuple[int, ...]:
    """Return the entries of a set, lowest first. The same few sets come up again and again."""
    return tuple(bits.members(entries))


class Mark(NamedTuple):
    """A tick, which says that two entries go together, or a cross. A sentence about it begins with `one`."""

    one: int
    other: int
    holds: bool

    @property
    def cell(self) -> tuple[int, int]:
        return (self.one, self.other) if self.one < self.other else (self.other, self.one)


class Inference(NamedTuple):
    """A mark that follows from the `premises` and the `clues`. Those with one `step` are told together.

    `topic` is the entries that its technique looked at. An argument by cases has the inferences that follow from the
    opposite mark as its `argument`; the last of them contradicts the mark that it `clashes_with`.
    """

    technique: str
    mark: Mark
    premises: tuple[Mark, ...] = ()
    clues: tuple[int, ...] = ()
    topic: tuple[int, ...] = ()
    step: Hashable = None
    argument: tuple[Inference, ...] = ()
    clashes_with: tuple[Mark, ...] = ()


class Board:
    def __init__(self, riddle: Riddle) -> None:
        self.is_grid = isinstance(riddle, LogicGrid)
        if isinstance(riddle, LogicGrid):
            axes = [axis.entries for axis in riddle.axes.values()]
        else:
            axes = [*riddle.blocks, tuple(riddle.pad_index)]
        self.size = len(riddle.layout)
        self.names = [name for axis in axes for name in axis]
        self.numbers = {name: entry for entry, name in enumerate(self.names)}
        self.axes = [((1 << self.size) - 1) << (self.size * index) for index in range(len(axes))]
        self.axis_of = [axis for axis in self.axes for _ in range(self.size)]
        self.everything = (1 << len(self.names)) - 1
        # An answer gives each entry its partner in this axis: the pads, or else the first list.
        self.anchor = self.axes[0 if isinstance(riddle, LogicGrid) and not riddle.row else -1]
        # By entry: those that are not crossed off for it, and those that are ticked. Both have the entry itself.
        self.possible = [self.everything & ~axis | 1 << entry for entry, axis in enumerate(self.axis_of)]
        self.ticked = [1 << entry for entry in range(len(self.names))]
        self.history: list[Inference] = []
        self.origins: dict[tuple[int, int], int] = {}  # by cell, a position in the history
        self.changed = self.everything
        self.keeps_reasons = True  # without them, trying something is several times as quick
        # By entry: the axes in which it has cells.
        self.axes_across = [
            [axis for axis in self.axes if axis != own and (self.is_grid or self.anchor in (axis, own))]
            for own in self.axis_of
        ]

    def branch(self, *, keeps_reasons: bool = True) -> Board:
        """Return a copy to try something on. Its history begins now."""
        trial = copy(self)
        trial.possible, trial.ticked = self.possible[:], self.ticked[:]
        trial.history, trial.origins, trial.changed = [], {}, 0
        trial.keeps_reasons = keeps_reasons
        return trial

    def has_cell(self, one: int, other: int) -> bool:
        return self.axis_of[other] in self.axes_across[one]

    def is_in_the_answer(self, mark: Mark) -> bool:
        return mark.holds and self.anchor in (self.axis_of[mark.one], self.axis_of[mark.other])

    def value(self, one: int, other: int) -> bool | None:
        """Return whether the two go together, or None if that is not known."""
        if self.ticked[one] >> other & 1:
            return True
        return None if self.possible[one] >> other & 1 else False

    def reason(self, one: int, other: int) -> tuple[Mark, ...]:
        """Return the mark that shows a known value, if one is needed. For a cross, that may be a tick in its line."""
        if not self.keeps_reasons or self.axis_of[one] == self.axis_of[other]:
            return ()
        partner = self.ticked[one] & self.axis_of[other]
        return (Mark(one, partner.bit_length() - 1, True) if partner else Mark(one, other, False),)

    def reasons(self, one: int, others: int) -> tuple[Mark, ...]:
        if not self.keeps_reasons:
            return ()
        return tuple(dict.fromkeys(mark for other in members(others) for mark in self.reason(one, other)))

    def apply(self, inference: Inference) -> list[Mark]:
        """Make its mark, if that cell is open. Return the new marks: that one, and the crosses around a tick."""
        one, other, holds = mark = inference.mark
        if self.value(one, other) is not None:
            return []
        made = [mark]
        for a, b in ((one, other), (other, one)) if holds else ():
            made += [Mark(a, c, False) for c in members(self.possible[a] & self.axis_of[b] & ~(1 << b))]
        self.put(one, other, holds)
        self.origins.update(dict.fromkeys((each.cell for each in made), len(self.history)))
        self.history.append(inference)
        return made

    def put(self, one: int, other: int, holds: bool) -> None:
        """Mark an open cell, and keep no record of why."""
        possible = self.possible
        self.changed |= 1 << one | 1 << other
        for a, b in (one, other), (other, one):
            if not holds:
                possible[a] &= ~(1 << b)
                continue
            self.ticked[a] |= 1 << b
            lost = possible[a] & self.axis_of[b] & ~(1 << b)
            possible[a] ^= lost
            self.changed |= lost
            for each in members(lost):
                possible[each] &= ~(1 << a)

    def leading_to(self, goals: Iterable[Mark]) -> list[Inference]:
        """Return the part of the history on which these marks rest, in its order."""
        needed, waiting = set[int](), list(goals)
        while waiting:
            if (position := self.origins.get(waiting.pop().cell)) is not None and position not in needed:
                needed.add(position)
                waiting += self.history[position].premises
        return [self.history[position] for position in sorted(needed)]

    def answer_marks(self) -> list[Mark] | None:
        """Return the ticks that give the answer, or None if some are still to find."""
        partners = [self.ticked[entry] & self.anchor for entry in range(len(self.names))]
        return [Mark(e, own.bit_length() - 1, True) for e, own in enumerate(partners)] if all(partners) else None

    def fact_of(self, mark: Mark) -> Fact:
        what, at = mark.cell
        return Fact(self.names[what], self.names[at], mark.holds)

    def mark_of(self, fact: Fact) -> Mark:
        return Mark(self.numbers[fact.what], self.numbers[fact.at], fact.holds)
