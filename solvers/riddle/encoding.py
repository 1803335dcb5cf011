"""The SAT model of a riddle: a variable for each block on each pad, and clauses derived from each kind's table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import permutations
from typing import TypeAlias

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Layout, Riddle
from puzzlesmith.puzzles.riddle.kinds import table

from ..encoding import Encoding
from ..propagation import Propagator
from ..sat.gates import exactly_one
from ..sat.solver import Assignment
from .propagation import RiddlePropagator

# A clause about a clue's blocks: if these (block, pad) hold, then that block is on one of those pads.
Support: TypeAlias = tuple[tuple[tuple[int, int], ...], int, tuple[int, ...]]


@lru_cache(maxsize=512)
def supports(layout: Layout, kind: str, pattern: tuple[int, ...]) -> list[Support]:
    return supports_of(table(layout, kind), len(layout), pattern)


def supports_of(allowed: Iterable[tuple[int, ...]], size: int, pattern: tuple[int, ...]) -> list[Support]:
    """Return the support clauses of a clue that allows these tuples of pads, among `size` pads.

    `pattern` numbers each operand: the clue's different blocks from 0, and pads from -1 downward.
    """
    count, rows = max(pattern) + 1, []
    for pads in allowed:
        on: dict[int, int] = {}
        if all(pad == (-1 - it if it < 0 else on.setdefault(it, pad)) for it, pad in zip(pattern, pads, strict=True)):
            rows.append(tuple(on[block] for block in range(count)))
    if count <= 0:
        return [] if rows else [((), 0, ())]
    every = range(size)
    found: list[Support] = [((), block, tuple(sorted({row[block] for row in rows}))) for block in range(count)]
    for a, b in permutations(range(count), 2):
        found += [(((a, pad),), b, tuple(sorted({row[b] for row in rows if row[a] == pad}))) for pad in every]
    if count == 3:
        thirds: dict[tuple[int, int], list[int]] = {}
        for first, second, third in rows:
            thirds.setdefault((first, second), []).append(third)
        found += [(((0, first), (1, second)), 2, tuple(pads)) for (first, second), pads in thirds.items()]
    return [support for support in found if len(support[2]) < len(every)]


class RiddleEncoding(Encoding[Riddle]):
    """`on[block][pad]` is the variable that puts a block on a pad."""

    def add_rules(self) -> None:
        """Each block is on one pad, and each pad has one block of each set."""
        riddle, sat = self.puzzle, self.sat
        self.on = {name: list(sat.several(len(riddle.layout))) for name in riddle.set_index}
        for names in riddle.blocks:
            sat.budget.check()
            rows = [self.on[name] for name in names]
            for literals in *rows, *zip(*rows, strict=True):
                exactly_one(sat, literals)

    @cached_property
    def literals(self) -> Mapping[Fact, int]:  # type: ignore[override]
        pads = self.puzzle.pad_index
        return {Fact(name, pad): own for name, row in self.on.items() for pad, own in zip(pads, row, strict=True)}

    def add_clues(self) -> None:
        for clue, selector in zip(self.puzzle.clues, self.selectors, strict=True):
            self.require(clue, selector)

    def require(self, clue: Clue, selector: int) -> None:
        self.sat.budget.check()
        pads, add = self.puzzle.pad_index, self.sat.add
        names = list(dict.fromkeys(operand for operand in clue.of if operand not in pads))
        pattern = tuple(-1 - pads[operand] if operand in pads else names.index(operand) for operand in clue.of)
        on = [self.on[name] for name in names]
        for given, block, allowed in supports(self.puzzle.layout, clue.kind, pattern):
            add([-selector, *[-on[other][pad] for other, pad in given], *[on[block][pad] for pad in allowed]])

    def answer_in(self, assignment: Assignment) -> Answer:
        def pad_of(name: str) -> int:
            first = self.on[name][0]
            return max(assignment[first : first + len(self.on[name])]) - first

        return tuple(tuple(sorted(names, key=pad_of)) for names in self.puzzle.blocks)

    def clauses_against(self, answer: Answer) -> Iterable[list[int]]:
        return [[-self.on[name][pad] for names in answer for pad, name in enumerate(names)]]

    def propagator(self) -> Propagator:
        return RiddlePropagator(self.puzzle, self.sat.budget)
