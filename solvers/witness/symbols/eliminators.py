"""Eliminators: which clues go, that each was a fault, and that the numbers match.

This says all that the rule does, except that eliminated pieces did not fit to begin with. No short
formula says that, so the rules checker judges each assignment.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness.panel import Panel
from puzzlesmith.puzzles.witness.symbols.eliminators import Eliminator
from puzzlesmith.solvers.sat.gates import Count, at_most, both
from puzzlesmith.solvers.sat.solver import FALSE

from ..counting.regions import CountingRegions
from ..regions import Regions
from ..selectors import Selectors
from ..symbol_encoding import EliminatorsRegion, SymbolEncoding

if TYPE_CHECKING:
    from ..cpsat.clues import ClueModel


class EliminatorEncoding(SymbolEncoding):
    """`others` say, each for its own kind, what a fault is."""

    def __init__(self, others: Sequence[SymbolEncoding]) -> None:
        self.others = others

    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        """Add which clues are eliminated. The other rules see only what is alive, so they judge what remains."""
        sat, eliminators = regions.sat, clues.of(Eliminator)
        if not eliminators:
            return
        targets = [each for each in clues.all if each.eliminated != FALSE]
        for target in targets:
            sat.budget.check()
            within = [both(sat, each.present, regions.same(each.spot, target.spot)) for each in eliminators]
            sat.add([-target.eliminated, *within])
        for other in self.others:
            other.eliminate_only_faults(regions, clues)
        for cell, _, present, *_, binding in eliminators:
            cap = len(eliminators) + 1
            victims = Count(sat, [both(sat, t.eliminated, regions.same(cell, t.spot)) for t in targets], cap)
            peers = Count(sat, [both(sat, e.present, regions.same(cell, e.spot)) for e in eliminators], cap)
            cancelling = match_numbers(regions, victims, peers, present, binding, clues.rules.eliminators_cancel)
            for other in self.others:
                other.eliminate_soft_faults(EliminatorsRegion(regions, cell, present, cancelling), clues)

    def add_sums(self, regions: CountingRegions, clues: Selectors) -> None:
        sat, eliminators, room_of = regions.sat, clues.of(Eliminator), regions.room_of
        if not eliminators:
            return
        targets = [each for each in clues.all if each.eliminated != FALSE]

        def match(victims: list[int], peers: list[int], unless: int) -> int:
            """Require a victim for each peer, but for pairs that cancel. Return a literal that a pair implies."""
            pairs = sat.unary((len(peers) - peers.count(FALSE)) // 2 * clues.rules.eliminators_cancel)
            sat.equal(victims + 2 * pairs, peers, unless)
            return pairs[0] if pairs else FALSE

        for target in targets:
            sat.budget.check()
            sat.add(
                [-target.eliminated, *(sat.both(e.present, regions.same(e.spot, target.spot)) for e in eliminators)]
            )
        for other in self.others:
            other.eliminate_only_faults(regions, clues)
        for cell, _, present, *_ in eliminators:
            sat.budget.check()
            victims = [sat.both(target.eliminated, regions.same(cell, target.spot)) for target in targets]
            cancelling = match(
                victims, [sat.both(e.present, regions.same(cell, e.spot)) for e in eliminators], -present
            )
            for other in self.others:
                other.eliminate_soft_faults(EliminatorsRegion(regions, cell, present, cancelling), clues)
        # The same then holds of each room and each side of the line, which the solver would be slow to find out.
        for room in sorted({room_of[each.spot] for each in eliminators}):
            victims = [each.eliminated for each in targets if room_of[regions.part_of(each.spot)] == room]
            match(victims, [each.present for each in eliminators if room_of[each.spot] == room], FALSE)

        def match_on_each_side() -> None:
            parts = [regions.part_of(target.spot) for target in targets]
            for side, sign in product([side for side in regions.sides if side.keys() >= set(parts)], (1, -1)):
                victims = [sat.both(t.eliminated, sign * side[part]) for t, part in zip(targets, parts, strict=True)]
                match(victims, [sat.both(each.present, sign * side[each.spot]) for each in eliminators], FALSE)

        if len(eliminators) > 1:
            sat.when_slow.append(match_on_each_side)
            regions.guess_together([each.spot for each in eliminators])

    def is_exact(self, panel: Panel) -> bool:
        return Eliminator not in map(type, panel.symbols)

    def add_constraints(self, clues: ClueModel) -> None:
        """Match eliminators with faults. This must come after the other kinds, which fill in `faulty`."""
        model, forest, circuit, eliminators = clues.model, clues.forest, clues.circuit, clues.eliminators
        for spot, faulty in clues.faulty.items() if eliminators else ():
            model.add_bool_or([clues.stays[spot], faulty])
            model.add_bool_or([clues.stays[spot], *(forest.same(cell, spot) for cell in eliminators)])
        for cell in eliminators:
            forest.whole_region(cell)
            pairs = model.new_int_var(0, len(eliminators) // 2 * clues.panel.rules.eliminators_cancel, "")
            taken = [circuit.all_of([forest.same(cell, spot), ~clues.stays[spot]]) for spot in clues.faulty]
            model.add(sum(taken) + 2 * pairs == sum(forest.same(cell, other) for other in eliminators))
            for spot, faulty in clues.faulty.items():
                model.add(pairs == 0).only_enforce_if([forest.same(cell, spot), faulty, clues.stays[spot]])


def match_numbers(regions: Regions, victims: Count, peers: Count, present: int, binding: int, may_cancel: bool) -> int:
    """Require a victim for each eliminator, but for pairs that cancel. Return a literal that such a pair implies."""
    sat = regions.sat
    cancelling = sat.new() if may_cancel and len(peers.bits) > 1 else FALSE
    at_most(sat, victims, peers, [-present])
    at_most(sat, peers, victims, [-binding, cancelling])
    for number in range(1, len(peers.bits) + 1):
        for taken in range(number - 1, -1, -2):
            sat.add([-binding, *peers.other_than(number), *victims.other_than(taken)])
    return cancelling
