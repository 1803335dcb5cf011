"""Clues as conditions on a board. Each can say whether the marks settle it, and which marks it forces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple, Protocol, TypeAlias

from puzzlesmith.puzzles.bits import mask_of

from .board import Board, Mark, members

Premises: TypeAlias = tuple[Mark, ...]
Forced: TypeAlias = Iterator[tuple[Mark, Premises]]
Row: TypeAlias = tuple[int, ...]  # an entry of a table's axis for each operand


class Condition(Protocol):
    def status(self, board: Board) -> tuple[bool | None, Premises]:
        """Return whether it holds, or None if that does not show yet; and the marks that show it."""

    def forced(self, board: Board, holds: bool) -> Forced:
        """Yield the marks that follow if it holds, or if it does not, and that the board lacks or contradicts."""


class Together(NamedTuple):
    """Two entries go together."""

    one: int
    other: int

    def status(self, board: Board) -> tuple[bool | None, Premises]:
        value = board.value(*self)
        return value, () if value is None else board.reason(*self)

    def forced(self, board: Board, holds: bool) -> Forced:
        if board.value(*self) != holds and board.has_cell(*self):
            yield Mark(*self, holds), ()


class Not(NamedTuple):
    part: Condition

    def status(self, board: Board) -> tuple[bool | None, Premises]:
        value, premises = self.part.status(board)
        return None if value is None else not value, premises

    def forced(self, board: Board, holds: bool) -> Forced:
        return self.part.forced(board, not holds)


class All(NamedTuple):
    """Every part holds."""

    parts: Sequence[Condition]

    def status(self, board: Board) -> tuple[bool | None, Premises]:
        return self.as_a_count().status(board)

    def forced(self, board: Board, holds: bool) -> Forced:
        for part in self.parts if holds else [self.as_a_count()]:
            yield from part.forced(board, holds)

    def as_a_count(self) -> Some:
        return Some(self.parts, range(len(self.parts), len(self.parts) + 1))


class Some:
    """The number of the parts that hold is one of the `counts`."""

    def __init__(self, parts: Sequence[Condition], counts: range) -> None:
        self.parts = parts
        self.counts = {True: set(counts), False: set(range(len(parts) + 1)).difference(counts)}

    def status(self, board: Board) -> tuple[bool | None, Premises]:
        known = [part.status(board) for part in self.parts]
        for holds in True, False:
            if (premises := ruling_out(self.counts[not holds], known)) is not None:
                return holds, premises
        return None, ()

    def forced(self, board: Board, holds: bool) -> Forced:
        known, counts = [part.status(board) for part in self.parts], self.counts[holds]
        for index, part in enumerate(self.parts):
            others = known[:index] + known[index + 1 :]
            for value in False, True:
                if (premises := ruling_out({count - value for count in counts}, others)) is not None:
                    yield from ((mark, premises + own) for mark, own in part.forced(board, not value))
                    break


def ruling_out(counts: set[int], known: Sequence[tuple[bool | None, Premises]]) -> Premises | None:
    """Return the marks which show that the number of these parts that hold is none of the counts, or None."""
    true, false = ([premises for value, premises in known if value is wanted] for wanted in (True, False))
    for held, failed in ([], []), (true[:1], []), ([], false[:1]), (true, []), ([], false), (true, false):
        if counts.isdisjoint(range(len(held), len(known) - len(failed) + 1)):
            return tuple(mark for premises in (*held, *failed) for mark in premises)
    return None


class OneOf(Some):
    """An entry goes with just one of the options. So it goes with nothing that is crossed off for them all."""

    def __init__(self, subject: int, options: Sequence[int]) -> None:
        super().__init__([Together(subject, option) for option in options], range(1, 2))
        self.subject, self.options = subject, options

    def forced(self, board: Board, holds: bool) -> Forced:
        values = [board.value(self.subject, option) for option in self.options]
        is_met = holds and None not in values and values.count(True) == 1
        if values.count(None) < len(values) and not is_met:
            yield from super().forced(board, holds)
        if holds and True not in values:  # once one is ticked, carrying over is simpler
            barred = board.possible[self.subject] & ~board.axis_of[self.subject]
            for option in self.options:
                barred &= ~board.possible[option]
            for entry in members(barred):
                premises = tuple(mark for option in self.options for mark in board.reason(option, entry))
                yield Mark(self.subject, entry, False), premises


class Table:
    """The operands' partners in one axis are one of these rows, which give indexes along the axis."""

    def __init__(self, board: Board, axis: int, operands: Sequence[int], indexes: Sequence[Sequence[int]]) -> None:
        self.blank, self.axis, self.operands = board, axis, operands
        self.pairs = list(combinations(range(len(operands)), 2))
        self.kept_before: dict[tuple[object, ...], list[int]] = {}
        first = members(axis)[0]
        self.rows = self.possible_rows([tuple(first + index for index in row) for row in indexes])

    @cached_property
    def other_rows(self) -> list[Row]:
        own, every = set(self.rows), product(members(self.axis), repeat=len(self.operands))
        return self.possible_rows([row for row in every if row not in own])

    def possible_rows(self, rows: Sequence[Row]) -> list[Row]:
        return self.live(self.blank, rows)

    def live(self, board: Board, rows: Sequence[Row]) -> list[Row]:
        """Return the rows that the marks allow."""
        for slot, operand in enumerate(self.operands):
            possible = board.possible[operand]
            rows = [row for row in rows if possible >> row[slot] & 1]
        for a, b in self.pairs:
            if (together := board.value(self.operands[a], self.operands[b])) is not None:
                rows = [row for row in rows if (row[a] == row[b]) == together]
        return list(rows)

    def against(self, board: Board, rows: Sequence[Row], last: int = -1) -> Premises:
        """Return few marks that rule out all these rows. Those about the operand at `last` are the last resort."""
        if not board.keeps_reasons:
            return ()
        chosen, left = list[Mark](), list(rows)
        for slot in sorted(range(len(self.operands)), key=lambda slot: slot == last):
            operand = self.operands[slot]
            barred = mask_of(row[slot] for row in left) & ~board.possible[operand]
            chosen += board.reasons(operand, barred)
            left = [row for row in left if not barred >> row[slot] & 1]
        for a, b in self.pairs:
            together = board.value(self.operands[a], self.operands[b])
            if together is not None and any((row[a] == row[b]) != together for row in left):
                chosen += board.reason(self.operands[a], self.operands[b])
        return tuple(chosen)

    def kept(self, board: Board, holds: bool) -> list[int]:
        """Return, for each operand, the entries of the axis that it has in some row that the marks allow."""
        operands = self.operands
        relations = [board.value(operands[a], operands[b]) for a, b in self.pairs]
        key = (holds, *relations, *[board.possible[operand] & self.axis for operand in operands])
        if key not in self.kept_before:
            live = self.live(board, self.rows if holds else self.other_rows)
            self.kept_before[key] = [mask_of({row[slot] for row in live}) for slot in range(len(operands))]
        return self.kept_before[key]

    def status(self, board: Board) -> tuple[bool | None, Premises]:
        for holds in False, True:
            if not self.kept(board, not holds)[0]:
                return holds, self.against(board, self.other_rows if holds else self.rows)
        return None, ()

    def forced(self, board: Board, holds: bool) -> Forced:
        for slot, kept in enumerate(self.kept(board, holds)):
            operand = self.operands[slot]
            lost = board.possible[operand] & self.axis & ~kept
            if not lost or board.axis_of[operand] == self.axis:
                continue
            is_placed = kept.bit_count() == 1
            for entry in members(kept if is_placed else lost):
                if not board.keeps_reasons:
                    yield Mark(operand, entry, is_placed), ()
                    continue
                rows = self.rows if holds else self.other_rows
                ruled_out = [row for row in rows if (row[slot] == entry) != is_placed]
                yield Mark(operand, entry, is_placed), self.against(board, ruled_out, slot)
