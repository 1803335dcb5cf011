"""A panel as clauses and sums. It decides those with stars, pieces or eliminators, whose rules are mostly sums.

A proof needs plain clauses, and a stored one must still be rebuilt, so proofs keep to `PanelEncoding`.
"""

from __future__ import annotations

from collections.abc import Sequence

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness.line import Path

from ..encoding import Selection
from ..sat.counting import CountingSat
from ..sat.solver import TRUE, Assignment
from .counting.balances import Balances
from .counting.regions import CountingRegions
from .counting.tiles import Tiles
from .counting.tilings import Tilings
from .encoding import PanelEncoding
from .kinds import CLAUSE_ORDER
from .selectors import Selectors
from .symbols.tiles import tiles_among


class CountingEncoding(PanelEncoding):
    """It can remove clues, but not disable them."""

    solver = CountingSat
    regions: CountingRegions

    def regions_for(self) -> CountingRegions:
        assert self.selection is not Selection.DISABLE
        return CountingRegions(self.line, self.puzzle.marks.breaks if self.selection is Selection.NONE else ())

    def add_kinds(self, clues: Selectors) -> None:
        for kind in CLAUSE_ORDER:
            kind.add_sums(self.regions, clues)
        self.tiles = Tiles(self.regions, tiles) if (tiles := tiles_among(clues)) else None
        self.tilings = Tilings(self.tiles) if self.tiles and self.tiles.pieces else None
        self.balances = Balances(self.tiles) if self.tiles and self.tiles.negatives else None
        self.sat.when_slow.append(self.add_arguments)

    def add_arguments(self) -> None:
        """Add what follows from the rest. It costs more than an easy panel does, and speeds up a hard one a lot."""
        self.regions.keep_to_one_side()
        self.regions.require_joined()
        if self.tiles:
            self.tiles.argue_by_area()
            self.regions.guess_together([tile.spot for tile in self.tiles.all])

    def search(self, assumptions: Sequence[int]) -> Assignment | None:
        """Look first for lines whose tiles the sums lay in full, since the checker could take long to do that."""
        if not (balances := self.balances):
            return self.sat.solve(assumptions)
        if balances.tidy != TRUE and (found := self.sat.solve([*assumptions, balances.pool, balances.tidy])):
            return found
        return self.sat.solve([*assumptions, balances.pool])

    def refine(self, assignment: Assignment, path: Path) -> bool:
        if self.balances and (self.regions.cut_strays(assignment) or self.balances.part_the_pool(assignment)):
            return True
        self.tell_placements(assignment)
        return super().refine(assignment, path)

    def solution_in(self, assignment: Assignment) -> Answer:
        self.tell_placements(assignment)
        return super().solution_in(assignment)

    def tell_placements(self, assignment: Assignment) -> None:
        """Have the checker try the solver's placements first, since its own search for a tiling can take seconds."""
        likely = self.puzzle.likely_placements
        likely.clear()
        for part in self.tilings, self.balances:
            if part:
                likely.update(placement for own, placement in part.placements.items() if assignment[own] > 0)
