"""Pieces and negatives. They are laid in `tile_clauses`, in `counting` and in `cpsat.tiles`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness.clue import Region
from puzzlesmith.puzzles.witness.panel import Panel
from puzzlesmith.puzzles.witness.regions import spots_that_decide
from puzzlesmith.puzzles.witness.symbols.eliminators import check_region
from puzzlesmith.puzzles.witness.symbols.tiles import Negative, Piece, Tile, tiles_in
from puzzlesmith.solvers.sat.gates import any_of
from puzzlesmith.solvers.sat.solver import FALSE

from ..counting.regions import CountingRegions
from ..regions import Regions
from ..selectors import ClueLiterals, Selectors
from ..symbol_encoding import EliminatorsRegion, SymbolEncoding
from ..tile_clauses import add_tile_clauses

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

    from ..cpsat.clues import ClueModel


def tiles_among(clues: Selectors) -> list[ClueLiterals[Tile]]:
    """Return the pieces and then the negatives, without those that have no squares."""
    tiles: list[ClueLiterals[Tile]] = [*clues.of(Piece), *clues.of(Negative)]
    return [tile for tile in tiles if tile.clue.shape]


class TileEncoding(SymbolEncoding):
    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        if tiles := tiles_among(clues):
            add_tile_clauses(regions, tiles)

    def add_sums(self, regions: CountingRegions, clues: Selectors) -> None:
        """Leave them to `CountingEncoding`, which adds to them as it searches."""

    def eliminate_soft_faults(self, region: EliminatorsRegion, clues: Selectors) -> None:
        """If one tile of a region is a fault, all are. That they did not fit is left to the checker."""
        sat, tiles = region.regions.sat, tiles_among(clues)
        if region.cancelling != FALSE:
            misfit = any_of(sat, [region.has(tile.spot, tile.eliminated) for tile in tiles])
            for tile in tiles:
                sat.add([-region.cancelling, -region.holds(tile.spot), -tile.alive, -misfit])

    def is_exact(self, panel: Panel) -> bool:
        return Negative not in map(type, panel.symbols)

    def add_constraints(self, clues: ClueModel) -> None:
        tiles = {cell: tile for cell, tile in clues.of(Tile).items() if tile.shape}
        for cell in tiles if clues.eliminators else ():
            gone = [clues.circuit.all_of([clues.forest.same(cell, other), ~clues.stays[other]]) for other in tiles]
            clues.faulty[cell] = clues.circuit.any_of(gone)
        from ..cpsat.tiles import add_tile_constraints

        add_tile_constraints(clues, tiles)

    def refine_constraints(self, clues: ClueModel, solver: CpSolver, regions: Sequence[Region]) -> bool:
        """Rule out a region that the checker rejects, and return whether there was one.

        The constraints leave out that eliminated tiles did not fit, and what hangs off the board.
        """
        if not (clues.eliminators or clues.panel.rules.negatives_overhang):
            return False
        wrong = next((region for region in regions if tiles_in(region) and check_region(region)), None)
        if wrong:
            circuit = clues.circuit
            track = sorted(spots_that_decide(wrong).intersection(circuit.own))
            facts = [table[spot] for spot in track for table in (circuit.covered, circuit.wall)]
            clues.model.add_bool_or([~fact if solver.boolean_value(fact) else fact for fact in facts])
        return wrong is not None
