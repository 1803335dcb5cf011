"""The lines between two tips of a small grid. Tips that are images of each other share one listing."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.fingerprints import views_of
from puzzlesmith.puzzles.witness.line import Path

from ...stream import Stream
from ..lines.cell_sets import CellSetListing


class TurnedListing:
    """`lines` is the listing for the frame once it is turned, which takes each spot to its entry in `moved`."""

    def __init__(self, frame: Panel) -> None:
        grid, geometry, (self.start,), (end,) = frame.board, frame.geometry, frame.start_spots, frame.end_spots
        assert isinstance(grid, Grid)
        views = views_of(grid.width, grid.height, False, False)
        turns = (view.moved for view in views if not view.swap or grid.width == grid.height)
        moved = self.moved = min(turns, key=lambda moved: sorted((moved[self.start], moved[end])))
        self.lines = listing_between(grid, *(geometry.names[tip] for tip in sorted((moved[self.start], moved[end]))))
        bit_of = {edge: self.lines.bit_of[moved[edge]] for edge in geometry.edges}
        self.bits_at = {node: sum(bit_of[edge] for edge, _ in steps) for node, steps in geometry.steps.items()}
        self.edge_of = {bit: edge for edge, bit in bit_of.items()}
        self.sum_of_ends = {bit: sum(geometry.ends[edge]) for edge, bit in bit_of.items()}

    def nodes_of(self, number: int) -> list[int]:
        """Return the nodes of the line with this number, on the frame as it is."""
        left, bits_at, sum_of_ends = self.lines.edge_bits(number), self.bits_at, self.sum_of_ends
        nodes = [node := self.start]
        while left:
            left ^= (bit := left & bits_at[node])
            nodes.append(node := sum_of_ends[bit] - node)
        return nodes

    def path_of(self, number: int) -> Path:
        nodes, bits_at = self.nodes_of(number), self.bits_at
        return [nodes[0], *[spot for a, b in pairwise(nodes) for spot in (self.edge_of[bits_at[a] & bits_at[b]], b)]]

    def random_line(self, nodes: float, stream: Stream, *, must_wander: bool) -> int | None:
        """Return the number of a line that covers about so many nodes, or None if none can wander."""
        by_length = self.lines.by_length
        lengths = list(by_length)[must_wander:]
        if not lengths:
            return None
        return self.lines.random_line(by_length[min(lengths, key=lambda length: abs(length - nodes))], stream)


listing_for = lru_cache(maxsize=512)(TurnedListing)


@lru_cache(maxsize=128)
def listing_between(grid: Grid, start: str, end: str) -> CellSetListing:
    return CellSetListing(Panel(grid, (start,), (end,)))
