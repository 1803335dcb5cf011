"""The SAT model of a riddle: a variable for each block on each pad, and clauses derived from each kind's table."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from functools import lru_cache
from itertools import permutations
from typing import TypeAlias

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Layout, Riddle
from puzzlesmith.puzzles.riddle.kinds import table

from ..budget import Budget
from ..gates import exactly_one
from ..sat import TRUE, Sat

# A clause about a clue's blocks: if these (block, pad) hold, then that block is on one of those pads.
Support: TypeAlias = tuple[tuple[tuple[int, int], ...], int, tuple[int, ...]]


@lru_cache(maxsize=512)
def supports(layout: Layout, kind: str, pattern: tuple[int, ...]) -> list[Support]:
    """`pattern` numbers each operand: a clue's different blocks from 0, and pads from -1 downward."""
    count, rows = max(pattern) + 1, []
    for pads in table(layout, kind):
        on: dict[int, int] = {}
        if all(pad == (-1 - it if it < 0 else on.setdefault(it, pad)) for it, pad in zip(pattern, pads, strict=True)):
            rows.append(tuple(on[block] for block in range(count)))
    if count <= 0:
        return [] if rows else [((), 0, ())]
    every = range(len(layout))
    found: list[Support] = [((), block, tuple(sorted({row[block] for row in rows}))) for block in range(count)]
    for a, b in permutations(range(count), 2):
        found += [(((a, pad),), b, tuple(sorted({row[b] for row in rows if row[a] == pad}))) for pad in every]
    if count == 3:
        thirds: dict[tuple[int, int], list[int]] = {}
        for first, second, third in rows:
            thirds.setdefault((first, second), []).append(third)
        found += [(((0, first), (1, second)), 2, tuple(pads)) for (first, second), pads in thirds.items()]
    return [support for support in found if len(support[2]) < len(every)]


class RiddleModel:
    def __init__(self, sat: Sat, riddle: Riddle) -> None:
        """The placement alone: clues are added one by one."""
        self.sat, self.riddle = sat, riddle
        self.on = {name: list(sat.several(len(riddle.layout))) for name in riddle._set_of}
        for names in riddle.blocks:
            sat.budget.check()
            rows = [self.on[name] for name in names]
            for literals in *rows, *zip(*rows, strict=True):
                exactly_one(sat, literals)

    def require(self, clue: Clue, when: int = TRUE) -> None:
        self.sat.budget.check()
        pads, add = self.riddle._pads, self.sat.add
        names = list(dict.fromkeys(operand for operand in clue.of if operand not in pads))
        pattern = tuple(-1 - pads[operand] if operand in pads else names.index(operand) for operand in clue.of)
        on = [self.on[name] for name in names]
        for given, block, allowed in supports(self.riddle.layout, clue.kind, pattern):
            add([-when, *[-on[other][pad] for other, pad in given], *[on[block][pad] for pad in allowed]])

    def answer_in(self, model: list[int]) -> Answer:
        def pad_of(name: str) -> int:
            first = self.on[name][0]
            return max(model[first : first + len(self.on[name])]) - first

        return tuple(tuple(sorted(names, key=pad_of)) for names in self.riddle.blocks)

    def forbid(self, answer: Answer) -> None:
        self.sat.add([-self.on[name][pad] for names in answer for pad, name in enumerate(names)])


def solutions(riddle: Riddle, budget: Budget) -> Generator[Answer, None, None]:
    with closing(Sat(budget)) as sat:
        model = RiddleModel(sat, riddle)
        for clue in riddle.clues:
            model.require(clue)
        while (values := sat.solve()) is not None:
            yield (answer := model.answer_in(values))
            model.forbid(answer)
