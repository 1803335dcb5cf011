"""A riddle's `Logic`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS, table

from ..cuts import Legend
from ..logic import Glance, Known
from ..sat import TRUE, Sat
from .model import RiddleModel


class RiddleLogic(RiddleModel):
    def __init__(self, sat: Sat, riddle: Riddle, muted: bool) -> None:
        super().__init__(sat, riddle)
        self.heeded: Sequence[int] = sat.several(len(riddle.clues)) if muted else [TRUE] * len(riddle.clues)
        for clue, heeded in zip(riddle.clues, self.heeded, strict=True):
            self.require(clue, heeded)
        self.moves: dict[Fact, int] = {}
        self.rows = {name: [Fact(name, pad) for pad in riddle._pads] for name in self.on}
        self.atoms = {fact: self.on[name][pad] for name, row in self.rows.items() for pad, fact in enumerate(row)}

    def model(self, assumptions: Sequence[int]) -> list[int] | None:
        return self.sat.solve(assumptions)

    def legend(self, kinds: Collection[str]) -> Legend:
        return {}  # its clauses are complete from the start, so it has no cuts

    def by_rules(self, known: Known) -> Iterator[Fact]:
        """A block is on one pad, and a pad has one block of each set."""
        for names in self.riddle.blocks:
            rows = [self.rows[name] for name in names]
            for facts in *rows, *zip(*rows, strict=True):
                open_ = [fact for fact in facts if fact not in known]
                if open_ and any(map(known.get, facts)):
                    yield from map(Fact.denied, open_)
                elif len(open_) == 1:
                    yield open_[0]

    def by_clues(self, known: Known) -> Iterator[Glance]:
        """Where a clue's blocks could be, if only they are looked at. Of like clues, what says most is first."""
        riddle, found = self.riddle, list[Glance]()
        pads = {name: {pad for pad, fact in enumerate(row) if known.get(fact, True)} for name, row in self.rows.items()}
        pads |= {name: {pad} for name, pad in riddle._pads.items()}
        for index, clue in enumerate(riddle.clues):
            if any(len(pads[name]) > 1 for name in clue.of):
                rows = table(riddle.layout, clue.kind)
                self.sat.budget.spend(5 * len(rows))
                for slot, name in enumerate(clue.of):
                    rows = tuple([row for row in rows if row[slot] in pads[name]])
                for (i, a), (j, b) in combinations(enumerate(clue.of), 2):
                    if riddle._set_of.get(a, a) == riddle._set_of.get(b, b):
                        rows = tuple([row for row in rows if (row[i] == row[j]) == (a == b)])
                facts = []
                for slot, name in enumerate(clue.of):
                    if len(left := {row[slot] for row in rows}) < len(pads[name]) > 1:
                        gone = [self.rows[name][pad].denied() for pad in sorted(pads[name] - left)]
                        facts += [self.rows[name][min(left)]] if len(left) == 1 else gone
                found.append(((index,), facts))
        return iter(sorted(found, key=lambda g: (self.cost_of(g[0][0]), -sum(f.holds for f in g[1]), -len(g[1]))))

    def cost_of(self, clue: int) -> float:
        """A clue that points one way leaves one thing to try. "Beside" and its like leave several."""
        own = self.riddle.clues[clue]
        points = KINDS[own.kind].heading or own.kind == "same_pad" or any(each in self.riddle._pads for each in own.of)
        return 0.2 if points else 1.0

    def plainest_first(self, facts: Sequence[Fact], clues: Sequence[int]) -> list[Fact]:
        named = {operand for clue in clues for operand in self.riddle.clues[clue].of}
        return sorted(facts, key=lambda fact: (fact.what not in named, not fact.holds))

    def next_moves(self, facts: Sequence[Fact], made: Sequence[Fact]) -> list[Fact]:
        return list(facts)
