"""The named techniques. Each yields the inferences of one step at a time, and changes nothing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles.bits import mask_of
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid_kinds import MATCHES
from puzzlesmith.puzzles.riddle.kinds import table

from ...budget import Budget
from .board import Board, Inference, Mark, members
from .conditions import All, Condition, Not, OneOf, Some, Table, Together

Found: TypeAlias = Iterator[list[Inference]]

OF_A_KIND = {"either": "either-or", "or": "either-or", "xor": "either-or", "pairs": "pairs"}
OF_A_KIND |= {"if_then": "if-then", "iff": "if-then"}
EASIEST_FIRST = ("carry-over", "either-or", "pairs", "if-then", "bounds", "neighbors")


class Rule(NamedTuple):
    """One thing that a clue says, the technique that uses it, and the entries that it is about."""

    technique: str
    condition: Condition
    clue: int
    entries: int


class Techniques:
    def __init__(self, riddle: Riddle, budget: Budget) -> None:
        self.riddle, self.budget, self.blank = riddle, budget, Board(riddle)
        rules = [rule for position, clue in enumerate(riddle.clues) for rule in self.rules_of(clue, position)]
        self.given = [rule for rule in rules if rule.technique == "given"]
        self.rules = [rule for technique in EASIEST_FIRST for rule in rules if rule.technique == technique]

    def steps(self, board: Board, changed: int) -> Found:
        """Yield each step that looks at one of the changed entries. This order gives the shortest explanations."""
        last_places = list(only_places(board, changed))
        yield from (step for step in last_places if board.is_in_the_answer(step[0].mark))
        yield from self.by_rules([rule for rule in self.rules if rule.entries & changed], board)
        if board.is_grid:
            yield from carry_overs(board, changed)
            yield from (step for step in last_places if not board.is_in_the_answer(step[0].mark))
            yield from no_overlaps(board, changed)
        yield from reservations(board, changed)

    def by_rules(self, rules: list[Rule], board: Board) -> Found:
        for technique, condition, clue, _ in rules:
            if forced := list(condition.forced(board, True)):
                yield [Inference(technique, mark, premises, (clue,)) for mark, premises in forced]

    def rules_of(self, clue: Clue, position: int) -> Iterator[Rule]:
        if clue.kind == "and":
            yield from (rule for part in clue.clues for rule in self.rules_of(part, position))
            return
        self.budget.check()
        condition, numbers = self.condition_of(clue), self.blank.numbers
        entries = mask_of(numbers[name] for name in clue.operands)
        if different := [Not(Together(*pair)) for pair in self.set_apart(clue, condition)]:
            yield Rule("given", All(different), position, entries)
        yield Rule(self.technique_for(clue, condition), condition, position, entries)

    def set_apart(self, clue: Clue, condition: Condition) -> list[tuple[int, int]]:
        """Return the operands that a comparison, or a choice between two, shows to be different."""
        operands = [self.blank.numbers[name] for name in clue.of]
        if isinstance(condition, Table) and self.blank.is_grid:
            pairs = [(a, b) for a, b in condition.pairs if all(row[a] != row[b] for row in condition.rows)]
        else:
            pairs = {("either", 3): [(1, 2)], ("pairs", 4): [(0, 1), (2, 3)]}.get((clue.kind, len(operands)), [])
        return [(operands[a], operands[b]) for a, b in pairs]

    def technique_for(self, clue: Clue, condition: Condition) -> str:
        if isinstance(condition, Not) and clue.clues:
            return self.technique_for(clue.clues[0], condition.part)
        if not isinstance(condition, Table):
            return OF_A_KIND.get(clue.kind, "either-or" if clue.clues else "given")
        if clue.kind in MATCHES:
            return "carry-over"
        if len([each for each in condition.operands if self.blank.axis_of[each] != condition.axis]) < 2:
            return "given"
        return "bounds" if self.riddle.layout.is_line else "neighbors"

    def condition_of(self, clue: Clue) -> Condition:
        if clue.clues:
            return connective(clue.kind, list(map(self.condition_of, clue.clues)))
        riddle, blank = self.riddle, self.blank
        operands = [blank.numbers[name] for name in clue.of]
        if clue.kind in MATCHES and (blank.is_grid or blank.has_cell(*operands)):
            return match(clue.kind, operands)
        if isinstance(riddle, LogicGrid):
            return Table(blank, blank.axes[list(riddle.axes).index(clue.category)], operands, riddle.table_of(clue))
        return Table(blank, blank.anchor, operands, table(riddle.layout, clue.kind))


def connective(kind: str, parts: list[Condition]) -> Condition:
    match kind:
        case "not":
            return Not(parts[0])
        case "and":
            return All(parts)
        case "or":
            return Some(parts, range(1, len(parts) + 1))
        case "if_then":
            return Some([Not(parts[0]), parts[1]], range(1, 3))
        case "iff":
            return Some(parts, range(0, 3, 2))
    return Some(parts, range(1, 2))


def match(kind: str, operands: list[int]) -> Condition:
    match kind:
        case "same_pad":
            return Together(*operands)
        case "either":
            return OneOf(operands[0], operands[1:])
        case "pairs":
            sides = (operands[:2], operands[2:]), (operands[2:], operands[:2])
            return All([OneOf(subject, options) for subjects, options in sides for subject in subjects])
    return All([Not(Together(*pair)) for pair in combinations(operands, 2)])


def only_places(board: Board, changed: int) -> Found:
    """All but one of an axis is crossed off for an entry. If all is, the step contradicts one of the crosses."""
    for entry in members(changed):
        for axis in board.axes_across[entry]:
            left = board.possible[entry] & axis
            if left & (left - 1) == 0 and not board.ticked[entry] & axis:
                only = (left or axis).bit_length() - 1
                yield [Inference("only-place", Mark(entry, only, True), board.reasons(entry, axis & ~(1 << only)))]


def carry_overs(board: Board, changed: int) -> Found:
    """Two entries go together, so what is known of one is true of the other."""
    for source in members(changed):
        for entry in members(board.ticked[source] & ~(1 << source)):
            found, link = [], Mark(entry, source, True)
            for axis in board.axes_across[entry]:
                if axis != board.axis_of[source]:
                    partner = board.ticked[source] & axis
                    news = (
                        partner & ~board.ticked[entry] if partner else board.possible[entry] & ~board.possible[source]
                    )
                    found += [
                        Inference("carry-over", Mark(entry, other, bool(partner)), (link, *board.reason(source, other)))
                        for other in members(news & axis)
                    ]
            if found:
                yield found


def no_overlaps(board: Board, changed: int) -> Found:
    """In some third list, nothing is left for both of two entries, so they do not go together."""
    for one in members(changed):
        for axis in board.axes_across[one]:
            left = board.possible[one] & axis
            if left == axis or board.ticked[one] & axis:
                continue
            for other in members(board.possible[one] & ~board.ticked[one] & ~axis):
                if not left & board.possible[other] and not board.ticked[other] & axis:
                    premises = board.reasons(one, axis & ~left) + board.reasons(other, left)
                    yield [Inference("no-overlap", Mark(one, other, False), premises, topic=members(left))]


def reservations(board: Board, changed: int) -> Found:
    """Two entries of a list have only the same two partners left, so no other of their list can have those."""
    for one in members(changed):
        for axis in board.axes_across[one]:
            if (left := board.possible[one] & axis).bit_count() != 2:
                continue
            first, second = members(left)
            for twin in members(board.possible[first] & board.possible[second] & board.axis_of[one] & ~(1 << one)):
                if board.possible[twin] & axis != left:
                    continue
                others = members((board.possible[first] | board.possible[second]) & board.axis_of[one] & ~(1 << one))
                premises = board.reasons(one, axis & ~left) + board.reasons(twin, axis & ~left)
                crosses = [
                    Mark(each, taken, False)
                    for each in others
                    if each != twin
                    for taken in members(board.possible[each] & left)
                ]
                if crosses:
                    topic = (one, twin, *members(left))
                    yield [Inference("reserved", mark, premises, topic=topic) for mark in crosses]
