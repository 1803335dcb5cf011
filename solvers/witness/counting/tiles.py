"""What pieces and negatives have in common: who shares a region with whom, and the areas that must then add up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles.shapes import Shape, area_of, orientations
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.symbols.tiles import Tile
from puzzlesmith.solvers.sat.gates import any_of

from ..selectors import ClueLiterals
from .regions import CountingRegions

Placed: TypeAlias = ClueLiterals[Tile]


class Sort(NamedTuple):
    """Tiles that play the same. The search counts how many are laid in each place, and not which."""

    shapes: tuple[Shape, ...]
    is_negative: bool


class Tiles:
    """By each tile's cell, `mixed` says that it is alive beside a negative; `cancels`, that their areas cancel."""

    def __init__(self, regions: CountingRegions, tiles: list[Placed]) -> None:
        assert isinstance(regions.panel.board, Grid)
        self.regions, self.sat, self.grid, self.all = regions, regions.sat, regions.panel.board, tiles
        self.pieces, self.negatives = ([t for t in tiles if t.clue.is_negative == sign] for sign in (False, True))
        sat = self.sat
        self.mixed = {negative.spot: negative.alive for negative in self.negatives}
        self.cancels = {negative.spot: sat.new() for negative in self.negatives}
        for piece in self.pieces:
            near = {negative.spot: self.together(piece, negative) for negative in self.negatives}
            self.mixed[piece.spot] = sat.both(piece.alive, any_of(sat, near.values()))
            self.cancels[piece.spot] = any_of(sat, [sat.both(near[cell], self.cancels[cell]) for cell in near])
        for negative in self.negatives:
            self.sum_areas(negative)

    def together(self, tile: Placed, other: Placed) -> int:
        """Return a literal: the other is alive in this tile's region."""
        return self.sat.both(other.alive, self.regions.same(tile.spot, other.spot))

    def areas_with(self, tile: Placed) -> list[list[int]]:
        """Return the sum of the pieces' areas in the tile's region, and that of the negatives'."""
        return [area_sum(some, partial(self.together, tile)) for some in (self.pieces, self.negatives)]

    def sum_areas(self, tile: Placed) -> None:
        """In the tile's region, the pieces' area less the negatives' is the region's, or nothing."""
        sat, inside, (given, taken) = self.sat, self.regions.region(tile.spot), self.areas_with(tile)
        sat.budget.check()
        must_fill, must_cancel = (sat.both(tile.alive, sign * self.cancels[tile.spot]) for sign in (-1, 1))
        sat.equal(given, [inside[cell] for cell in self.regions.cells] + taken, -must_fill)
        sat.equal(given, taken, -must_cancel)

    def argue_by_area(self) -> None:
        """Add the sums for pieces, which their placements imply; and that a region has a cell as far as it reaches."""
        for piece in self.pieces:
            self.sum_areas(piece)
        for tile in self.all if len(self.regions.parts) == len(self.regions.cells) else ():
            (given, taken), must_fill = self.areas_with(tile), self.sat.both(tile.alive, -self.cancels[tile.spot])
            self.sat.at_most(self.regions.reaches[self.regions.block_of[tile.spot]] + taken, given, -must_fill)
        if self.negatives:
            self.sum_whole_board()

    def sum_whole_board(self) -> None:
        """The area of all pieces, less that of all negatives, is that of the regions whose areas do not cancel."""
        sat, cells, filled = self.sat, self.regions.cells, self.regions.layer()
        for tile in self.all:
            sat.budget.check()
            inside, cancels = self.regions.region(tile.spot), self.cancels[tile.spot]
            sat.extend([(-tile.alive, -inside[cell], cancels, filled[cell]) for cell in cells])
            sat.extend([(-tile.alive, -inside[cell], -cancels, -filled[cell]) for cell in cells])
        given, taken = (area_sum(some, lambda tile: tile.alive) for some in (self.pieces, self.negatives))
        sat.equal(given, taken + [filled[cell] for cell in cells])


def area_sum(tiles: Iterable[Placed], counts: Callable[[Placed], int]) -> list[int]:
    """Return the area of the tiles whose literals are true, as a sum: each one's literal, once for each square."""
    return [literal for tile in tiles for literal in [counts(tile)] * area_of(tile.clue.shape)]


def by_sort(tiles: Iterable[Placed]) -> dict[Sort, list[Placed]]:
    sorts = defaultdict(list)
    for tile in tiles:
        sorts[Sort(orientations(tile.clue.shape, tile.clue.turn), tile.clue.is_negative)].append(tile)
    return sorts
