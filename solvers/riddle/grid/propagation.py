"""What a person sees of a logic grid at a glance, with the cross-off grid in front of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, product
from operator import and_, or_
from typing import TypeAlias

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.puzzles.riddle.grid.describe import fact_of
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.riddle.grid_kinds import CONNECTIVES, MATCHES

from ...budget import Budget
from ...propagation import Glance, Known, Propagator

Possible: TypeAlias = dict[str, int]  # for each entry, a bit for each that it may still go with, and for itself

MOST_GROUPED = 5  # operands of a match, up to which every way of grouping them is tried
COSTS = {"same_pad": 0.2, "different_pad": 0.2, "neither": 0.2, "all_different": 0.4, "less_than": 0.6, "west_of": 0.6}


@cache
def groupings(count: int) -> list[tuple[int, ...]]:
    """Return every way to put so many operands in groups, as each one's group."""
    return [(*rest, group) for rest in groupings(count - 1) for group in range(len(set(rest)) + 1)] if count else [()]


class GridPropagator(Propagator):
    def __init__(self, grid: LogicGrid, budget: Budget) -> None:
        self.grid, self.budget, self.entries = grid, budget, list(grid.axis_index)
        self.bit = {entry: 1 << index for index, entry in enumerate(self.entries)}
        self.masks = [sum(map(self.bit.__getitem__, axis.entries)) for axis in grid.axes.values()]

    def possible(self, known: Known) -> Possible:
        every, self_of = sum(self.masks), self.grid.axis_index
        possible = {entry: every & ~self.masks[self_of[entry]] | bit for entry, bit in self.bit.items()}
        for (one, other, _), holds in known.items():
            if not holds:
                possible[one] &= ~self.bit[other]
                possible[other] &= ~self.bit[one]
        self.budget.spend(len(known))
        return possible

    def denials(self, entry: str, gone: int) -> list[Fact]:
        """Return that the entry goes with none of these."""
        others = gone & ~self.masks[self.grid.axis_index[entry]]
        return [fact_of(self.grid, entry, self.entries[index], False) for index in members(others)]

    def by_rules(self, known: Known) -> Iterator[Fact]:
        """Yield what follows from each line of a box having one match, and from carrying a match to the other boxes."""
        possible = self.possible(known)
        for entry, own in possible.items():
            for left in (own & mask for mask in self.masks if not mask & self.bit[entry]):
                if (
                    left.bit_count() == 1
                    and (fact := fact_of(self.grid, entry, self.entries[left.bit_length() - 1])) not in known
                ):
                    yield fact
        for (one, other, _), holds in list(known.items()):
            if holds:
                yield from self.denials(one, possible[one] & ~possible[other])
                yield from self.denials(other, possible[other] & ~possible[one])

    def by_clues(self, known: Known) -> Iterator[Glance]:
        """Return what each clue shows of its own entries. Among those of equal cost, what shows most is first."""
        possible, found = self.possible(known), list[Glance]()
        for index, clue in enumerate(self.grid.clues):
            facts = [
                fact
                for fact in dict.fromkeys(self.shown(clue, True, possible))
                if fact._replace(holds=True) not in known
            ]
            found.append(((index,), [fact for fact in facts if fact.holds] or facts))
        return iter(sorted(found, key=lambda g: (self.cost_of(g[0][0]), -sum(f.holds for f in g[1]), -len(g[1]))))

    def shown(self, clue: Clue, holds: bool, possible: Possible) -> list[Fact]:
        """Return what follows if the clue holds, or if it fails."""
        if not clue.clues:
            return self.outcome(clue, holds, possible) or []
        options = [[truth for truth in (True, False) if self.can_be(part, truth, possible)] for part in clue.clues]
        rows = [row for row in product(*options) if CONNECTIVES[clue.kind].holds(*row) == holds]
        settled = ((part, {row[index] for row in rows}) for index, part in enumerate(clue.clues))
        return [
            fact for part, truths in settled if len(truths) == 1 for fact in self.shown(part, truths.pop(), possible)
        ]

    def can_be(self, clue: Clue, holds: bool, possible: Possible) -> bool:
        return bool(clue.clues) or self.outcome(clue, holds, possible) is not None

    def outcome(self, clue: Clue, holds: bool, possible: Possible) -> list[Fact] | None:
        """Return what follows if a match or a comparison holds, or fails; or None if it plainly cannot."""
        if clue.kind not in MATCHES:
            return self.compared(clue, holds, possible)
        if holds and clue.kind in ("neither", "all_different"):
            return [fact for one, other in combinations(clue.of, 2) for fact in self.denials(one, self.bit[other])]
        return self.matched(clue, holds, possible) if len(clue.of) <= MOST_GROUPED else []

    def matched(self, clue: Clue, holds: bool, possible: Possible) -> list[Fact] | None:
        ways = []  # for each grouping that can be: what each operand may then go with, and what it surely does
        for grouping in groupings(len(clue.of)):
            if MATCHES[clue.kind].holds(*grouping) == holds:
                mates = [[e for e, own in zip(clue.of, grouping, strict=True) if own == group] for group in grouping]
                sure = [reduce(or_, map(self.bit.__getitem__, own)) for own in mates]
                named = reduce(or_, sure)
                may = [
                    reduce(and_, map(possible.__getitem__, own)) & ~(named & ~bits)
                    for own, bits in zip(mates, sure, strict=True)
                ]
                if all(
                    own & bits == bits and all(own & mask for mask in self.masks)
                    for own, bits in zip(may, sure, strict=True)
                ):
                    ways.append((may, sure))
        self.budget.spend(20 * len(ways))
        if not ways:
            return None
        facts = []
        for slot, entry in enumerate(clue.of):
            always = reduce(and_, (sure[slot] for _, sure in ways)) & ~self.bit[entry]
            facts += [fact.denied() for fact in self.denials(entry, always)]
            facts += self.denials(entry, possible[entry] & ~reduce(or_, (may[slot] for may, _ in ways)))
        return facts

    def compared(self, clue: Clue, holds: bool, possible: Possible) -> list[Fact] | None:
        axis, allowed = self.grid.axes[clue.category].entries, set(self.grid.table_of(clue))
        open_to = [[index for index, own in enumerate(axis) if possible[entry] & self.bit[own]] for entry in clue.of]
        rows = [row for row in product(*open_to) if (row in allowed) == holds]
        self.budget.spend(5 * len(rows))
        facts = []
        for (i, one), (j, other) in combinations(enumerate(clue.of), 2):
            if not possible[one] & self.bit[other]:
                rows = [row for row in rows if row[i] != row[j]]
            elif all(row[i] != row[j] for row in rows):
                facts += self.denials(one, self.bit[other])
        for slot, entry in enumerate(clue.of):
            left = {row[slot] for row in rows}
            if len(left) == 1 < len(open_to[slot]):
                facts.append(fact_of(self.grid, entry, axis[min(left)]))
            facts += self.denials(entry, sum(self.bit[axis[index]] for index in open_to[slot] if index not in left))
        return facts if rows else None

    def cost_of(self, clue: int) -> float:
        """Return less for a clue that is crossed off once than for one that must be held in mind."""
        return COSTS.get(self.grid.clues[clue].kind, 1.0)
