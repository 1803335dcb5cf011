"""Regions with negatives: on each cell, the pieces outnumber the negatives by one if it is in the region, else by none.

Each such region has a balance of its own, which is large. So they start in one *pool*, whose balance is the sum of
theirs, and a region gets its own only when an assignment has several in the pool.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from puzzlesmith.puzzles.witness.placements import Cell, Placement, placements
from puzzlesmith.solvers.sat.gates import any_of
from puzzlesmith.solvers.sat.solver import FALSE, TRUE, Assignment, is_true

from .tiles import Sort, Tiles, by_sort


class Balances:
    """A region goes by its first negative: `leads` says, by cell, that one is first and that its tiles are laid.

    Where negatives may hang off the board, a tile can lie wholly off it. `tidy` says that none does, and that
    the cells off the board balance too. Otherwise those are left to the rules checker.
    """

    def __init__(self, tiles: Tiles) -> None:
        sat = self.sat = tiles.sat
        self.tiles, self.regions, self.rules = tiles, tiles.regions, tiles.regions.panel.rules
        self.leads: dict[int, int] = {}
        for index, negative in enumerate(tiles.negatives):
            earlier = any_of(sat, [tiles.together(negative, other) for other in tiles.negatives[:index]])
            is_laid = -tiles.cancels[negative.spot] if self.rules.shapeless_zero else TRUE
            self.leads[negative.spot] = sat.both(sat.both(negative.alive, -earlier), is_laid)
        self.tidy = sat.new() if self.rules.negatives_overhang else TRUE
        self.placements: dict[int, Placement] = {}
        self.pooled = list(self.leads)
        self.pool = self.new_pool()

    def new_pool(self) -> int:
        """Balance the regions that are still pooled, while the returned literal is assumed."""
        is_open = self.sat.new()
        self.balance({cell: self.sat.both(is_open, self.leads[cell]) for cell in self.pooled})
        return is_open

    def part_the_pool(self, assignment: Assignment) -> bool:
        """Give all but one of the pool's regions a balance of its own. Return False if it has only that one."""
        others = [cell for cell in self.pooled if is_true(assignment, self.leads[cell])][:-1]
        for cell in others:
            self.pooled.remove(cell)
            self.balance({cell: self.leads[cell]})
        if others:
            self.sat.add([-self.pool])
            self.pool = self.new_pool()
        return bool(others)

    def balance(self, leads: Mapping[int, int]) -> None:
        """Lay the tiles of these negatives' regions, each where its literal is true, and balance them together."""
        sat, tiles, regions = self.sat, self.tiles, self.regions
        layers = [(own, -tiles.cancels[cell], regions.region(cell)) for cell, own in leads.items()]
        here = {
            tile.spot: sat.both(
                tile.alive, any_of(sat, [sat.both(own, inside[tile.spot]) for own, _, inside in layers])
            )
            for tile in tiles.all
        }
        given, taken = defaultdict[int | Cell, list[int]](list), defaultdict[int | Cell, list[int]](list)
        for sort, own in by_sort(tile for tile in tiles.all if here[tile.spot] != FALSE).items():
            for cell, count in self.lay(sort, [here[tile.spot] for tile in own]).items():
                (taken if sort.is_negative else given)[cell] += count
        for cell in regions.cells:
            owed = [sat.both(sat.both(own, owes), inside[cell]) for own, owes, inside in layers]
            taken[cell].append(any_of(sat, owed))
        for cell in given | taken:
            sat.equal(given[cell], taken[cell], FALSE if isinstance(cell, int) else -self.tidy)

    def lay(self, sort: Sort, laid: Sequence[int]) -> dict[int | Cell, list[int]]:
        """Choose as many placements as there are true literals. Return, by cell, the sum of the squares on it."""
        sat, grid, over = self.sat, self.tiles.grid, defaultdict[int | Cell, list[int]](list)
        sat.budget.check()
        # Pieces lie no deeper than the negatives under them allow. Round a pillar, one tile can lie on a cell twice.
        laps = grid.pillar and any(len(shape[0]) > grid.width for t in by_sort(self.tiles.all) for shape in t.shapes)
        depth = len(laid) if laps else min(len(laid), len(self.tiles.negatives) + 1)
        chosen: list[int] = []
        for placement in placements(grid, sort.shapes, overhang=self.rules.negatives_overhang):
            chosen += (copies := sat.unary(depth) if depth > 1 else [sat.new()])
            self.placements[copies[0]] = placement
            for cell in placement.cells + placement.overhang:
                over[cell] += copies
        sat.at_most(chosen, laid)
        sat.at_most(laid, chosen, -self.tidy)
        return (
            over
            if laps
            else {cell: self.count(some, depth) if isinstance(cell, int) else some for cell, some in over.items()}
        )

    def count(self, chosen: list[int], most: int) -> list[int]:
        """Return the same sum in as few literals as it can reach. The solver learns far more from those."""
        if len(chosen) <= most:
            return chosen
        if most == 1:
            return [any_of(self.sat, chosen)]
        self.sat.equal(count := self.sat.unary(most), chosen)
        self.sat.extend([(-own, count[0]) for own in chosen])
        return count
