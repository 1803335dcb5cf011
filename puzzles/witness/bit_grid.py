"""Sets of a flat, whole grid's spots as the bits of an integer, so that a region spreads all ways in one step."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ..bits import mask_of
from ..puzzle import Answer
from .boards import Grid, geometry_of


class Hops(dict[str, "tuple[int, Hops]"]):
    """By the name of each node that a line can go to next: the spots that this adds to it, and the hops from there."""


class BitGrid:
    """A *mask* has bit s set for each spot s in it."""

    def __init__(self, grid: Grid) -> None:
        geometry = geometry_of(grid)
        self.board, self.columns, names = grid, grid.columns, geometry.names
        self.sides = {cell: mask_of(sides) for cell, sides in geometry.sides.items()}
        self.inner_edges = mask_of(edge for edge, cells in geometry.flanks.items() if len(cells) == 2)
        self.cells = mask_of(geometry.cells)
        self.rim_cells = mask_of(cells[0] for cells in geometry.flanks.values() if len(cells) == 1)
        self.region_of = lru_cache(maxsize=256)(self.spread)  # pruning judges the same few lines again and again
        onward = {node: Hops() for node in geometry.nodes}
        for node, steps in geometry.steps.items():
            onward[node].update({names[other]: (1 << edge | 1 << other, onward[other]) for edge, other in steps})
        self.first_hops = Hops({names[node]: (1 << node, onward[node]) for node in geometry.nodes})

    def covered_by(self, answer: Answer) -> int:
        """Return the mask of a line that is given as its nodes; or 0 if it is anything else, or meets itself."""
        covered, hops = 0, self.first_hops
        try:
            for place in answer:
                spots, hops = hops[place]
                covered |= spots
        except KeyError:
            return 0
        return covered if covered.bit_count() == 2 * len(answer) - 1 else 0

    def spread(self, cells: int, covered: int) -> int:
        """Return the cells that share a region with any of these, beside a line that covers those spots."""
        row, doors = self.columns, self.inner_edges ^ self.inner_edges & covered
        while crossed := (cells << 1 | cells >> 1) & doors | (down := (cells << row | cells >> row) & doors):
            across = crossed ^ down
            cells |= across << 1 | across >> 1 | down << row | down >> row
            doors ^= crossed
        return cells

    def edges_within(self, cells: int) -> int:
        """Return the edges that have one of these cells on each side."""
        return cells << 1 & cells >> 1 | cells << self.columns & cells >> self.columns

    def edges_beside(self, cells: int) -> int:
        """Return the inner edges that are sides of these cells."""
        return (cells << 1 | cells >> 1 | cells << self.columns | cells >> self.columns) & self.inner_edges

    def step(self, cells: int) -> int:
        """Return these cells and those beside them."""
        edges, row = self.edges_beside(cells), self.columns
        return cells | (edges << 1 | edges >> 1 | edges << row | edges >> row) & self.cells

    def is_joined(self, cells: int) -> bool:
        """Return whether the cells hang together."""
        return self.spread(cells & -cells, self.inner_edges ^ self.edges_within(cells)) == cells

    def regions(self, cells: int, covered: int) -> Iterator[int]:
        """Yield the cells of each region that has one of these."""
        while cells:
            yield (region := self.region_of(cells & -cells, covered))
            cells &= ~region


bit_grid_of = lru_cache(maxsize=64)(BitGrid)
