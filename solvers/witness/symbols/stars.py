"""Stars: exactly one other symbol of a star's color is in its region."""

from __future__ import annotations

from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.rule_sets import Rules
from puzzlesmith.puzzles.witness.symbols.stars import Star
from puzzlesmith.solvers.sat.gates import Count, both, exactly_one
from puzzlesmith.solvers.sat.solver import FALSE

from ..regions import Regions
from ..selectors import ClueLiterals, Selectors
from ..symbol_encoding import EliminatorsRegion, SymbolEncoding

if TYPE_CHECKING:
    from ..cpsat.clues import ClueModel


def counts_as_mate(other: ClueLiterals[Clue], rules: Rules) -> int:
    """Return a literal: stars count this symbol, once the eliminators have done their work."""
    if rules.eliminated_are_mates and not isinstance(other.clue, Star):
        return other.present
    return FALSE if other.clue.removes_faults else other.alive


class StarEncoding(SymbolEncoding):
    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        for star in clues.of(Star):
            regions.sat.budget.check()
            counted = [(other.spot, counts_as_mate(other, clues.rules)) for other in clues.colored(star.clue.color)]
            mates = [
                both(regions.sat, counts, regions.same(star.spot, cell))
                for cell, counts in counted
                if cell != star.spot and counts != FALSE
            ]
            exactly_one(regions.sat, mates, unless=-star.binding)

    def eliminate_soft_faults(self, region: EliminatorsRegion, clues: Selectors) -> None:
        """A star is a fault unless its region has just two symbols of its color."""
        sat, stars = region.regions.sat, clues.of(Star)
        for color in dict.fromkeys(star.clue.color for star in stars):
            alike = Count(sat, [region.has(other.spot, other.present) for other in clues.colored(color)], 3)
            for star in (star for star in stars if star.clue.color == color):
                elsewhere = -region.holds(star.spot)
                sat.add([-region.present, elsewhere, -star.eliminated, *alike.other_than(2)])
                sat.add([-region.cancelling, elsewhere, -star.alive, -alike.at_least(3)])

    def add_constraints(self, clues: ClueModel) -> None:
        ghosts, forest = clues.panel.rules.eliminated_are_mates, clues.forest
        for cell, star in clues.of(Star).items():
            forest.whole_region(cell)
            alike = {c: s for c, s in clues.symbols.items() if s.color == star.color and c != cell}
            near = {other: forest.same(cell, other) for other in alike}
            mates = [
                near[c] if ghosts and not isinstance(s, Star) else clues.circuit.all_of([near[c], clues.stays[c]])
                for c, s in alike.items()
            ]
            clues.model.add(sum(mates) == 1).only_enforce_if(clues.stays[cell])
            if clues.eliminators:
                clues.faulty[cell] = clues.differs(sum(near.values()), 1)
