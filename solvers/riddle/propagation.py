"""What a person sees of a riddle at a glance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS, table

from ..budget import Budget
from ..propagation import Glance, Known, Propagator


class RiddlePropagator(Propagator):
    def __init__(self, riddle: Riddle, budget: Budget) -> None:
        self.riddle, self.budget = riddle, budget
        self.rows = {name: [Fact(name, pad) for pad in riddle.pad_index] for name in riddle.set_index}

    def by_rules(self, known: Known) -> Iterator[Fact]:
        """Yield what follows from each block being on one pad, and each pad having one block of each set."""
        for names in self.riddle.blocks:
            rows = [self.rows[name] for name in names]
            for facts in *rows, *zip(*rows, strict=True):
                open_ = [fact for fact in facts if fact not in known]
                if open_ and any(map(known.get, facts)):
                    yield from map(Fact.denied, open_)
                elif len(open_) == 1:
                    yield open_[0]

    def by_clues(self, known: Known) -> Iterator[Glance]:
        """Return what each clue shows of its own blocks.

        Among clues of equal cost, the one that shows most is first.
        """
        riddle, found = self.riddle, list[Glance]()
        pads = {name: {pad for pad, fact in enumerate(row) if known.get(fact, True)} for name, row in self.rows.items()}
        pads |= {name: {pad} for name, pad in riddle.pad_index.items()}
        for index, clue in enumerate(riddle.clues):
            if any(len(pads[name]) > 1 for name in clue.of):
                rows = table(riddle.layout, clue.kind)
                self.budget.spend(5 * len(rows))
                for slot, name in enumerate(clue.of):
                    rows = tuple([row for row in rows if row[slot] in pads[name]])
                for (i, a), (j, b) in combinations(enumerate(clue.of), 2):
                    if riddle.set_index.get(a, a) == riddle.set_index.get(b, b):
                        rows = tuple([row for row in rows if (row[i] == row[j]) == (a == b)])
                facts = []
                for slot, name in enumerate(clue.of):
                    if len(left := {row[slot] for row in rows}) < len(pads[name]) > 1:
                        gone = [self.rows[name][pad].denied() for pad in sorted(pads[name] - left)]
                        facts += [self.rows[name][min(left)]] if len(left) == 1 else gone
                found.append(((index,), facts))
        return iter(sorted(found, key=lambda g: (self.cost_of(g[0][0]), -sum(f.holds for f in g[1]), -len(g[1]))))

    def cost_of(self, clue: int) -> float:
        """Return less for a clue that points one way than for "beside" and its like, which leave more to try."""
        own = self.riddle.clues[clue]
        points = (
            KINDS[own.kind].heading or own.kind == "same_pad" or any(each in self.riddle.pad_index for each in own.of)
        )
        return 0.2 if points else 1.0

    def plainest_first(self, facts: Sequence[Fact], clues: Sequence[int]) -> list[Fact]:
        named = {operand for clue in clues for operand in self.riddle.clues[clue].of}
        return sorted(facts, key=lambda fact: (fact.what not in named, not fact.holds))
