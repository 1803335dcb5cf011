"""Listing every line between two nodes of a flat, whole board of up to 16 cells.

Any such line differs from any other along the border of one set of cells. So take one line, and try every set at
once: a *table* is an integer with a bit for each set.
"""

from __future__ import annotations

from functools import cached_property, lru_cache, reduce
from itertools import combinations, compress
from operator import and_, or_, xor

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.geometry import Geometry

from ..random_lines import distances
from .selections import DIGITS, Selections, without

AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


class CellSetListing(Selections):
    """Every line of a plain frame. `sets` has each line's set of cells, as two bytes."""

    def __init__(self, frame: Panel) -> None:
        super().__init__(frame)
        geometry, tips = self.geometry, (*frame.start_spots, *frame.end_spots)
        first, (every, cell_tables) = shortest_line(geometry, *tips), tables_of(len(geometry.cells))
        drawn = drawn_edges(geometry, first, every, cell_tables)
        lines = without(every, branching(geometry, drawn, tips))
        lines = without(lines, with_stray_loops(geometry, drawn, tips[0], lines))
        flags = f"{lines:b}".encode().translate(AS_FLAGS)[::-1]
        self.sets = [bytes(compress(half, flags)) for half in halves_of_sets()]
        self.all = (1 << len(self.sets[0])) - 1
        columns = [int(self.sets[cell // 8][::-1].translate(DIGITS[cell % 8]), 2) for cell in range(len(cell_tables))]
        for edge, selection in drawn_edges(geometry, first, self.all, columns).items():
            self.covered[edge] = selection
            for node in geometry.ends[edge]:
                self.covered[node] |= selection
        self.own = self.wall = self.covered
        self.bit_of, self.borders = borders_of(geometry)
        self.first_bits = sum(map(self.bit_of.__getitem__, first))

    def edge_bits(self, number: int) -> int:
        """Return the line's edges, each as its entry in `bit_of`."""
        return self.first_bits ^ self.borders[0][self.sets[0][number]] ^ self.borders[1][self.sets[1][number]]

    @cached_property
    def by_length(self) -> dict[int, int]:
        """The lines that cover each number of nodes, from the fewest."""
        exactly = {0: self.all}
        for node in self.geometry.nodes:
            fewer, exactly = exactly, {}
            for count, lines in fewer.items():
                covering = lines & self.covered[node]
                exactly[count], exactly[count + 1] = exactly.get(count, 0) | lines ^ covering, covering
        return {count: lines for count, lines in exactly.items() if lines}


def shortest_line(geometry: Geometry, start: int, end: int) -> set[int]:
    """Return the edges of one."""
    distance, edges = distances(geometry, start), set()
    while end != start:
        edge, end = min(geometry.steps[end], key=lambda step: distance[step[1]])
        edges.add(edge)
    return edges


@lru_cache(maxsize=16)
def tables_of(cells: int) -> tuple[int, list[int]]:
    """Return the table of all sets of so many cells; and for each cell, that of the sets which hold it."""
    tables: list[int] = []
    for cell in range(cells):
        half = 1 << cell
        tables = [table | table << half for table in tables] + [(1 << half) - 1 << half]
    return (1 << (1 << cells)) - 1, tables


@lru_cache(maxsize=1)
def halves_of_sets() -> tuple[bytes, bytes]:
    """Return the low and the high byte of each set's number."""
    return bytes(range(256)) * 256, b"".join(bytes([high]) * 256 for high in range(256))


@lru_cache(maxsize=16)
def borders_of(geometry: Geometry) -> tuple[dict[int, int], list[list[int]]]:
    """Return a bit for each edge; and for the low and the high byte of a set, the bits of those cells' border."""
    bit_of, borders = {edge: 1 << index for index, edge in enumerate(geometry.edges)}, [[0], [0]]
    for index, sides in enumerate(geometry.sides.values()):
        ring = sum(map(bit_of.__getitem__, sides))
        borders[index // 8] += [border ^ ring for border in borders[index // 8]]
    return bit_of, borders


def drawn_edges(geometry: Geometry, first: set[int], every: int, cell_tables: list[int]) -> dict[int, int]:
    """Return, for each edge, the sets in which it is drawn: it is on the first line or the set's border, not both."""
    table_of = dict(zip(geometry.cells, cell_tables, strict=True))
    return {
        edge: reduce(xor, map(table_of.__getitem__, cells), every if edge in first else 0)
        for edge, cells in geometry.flanks.items()
    }


def branching(geometry: Geometry, drawn: dict[int, int], tips: tuple[int, ...]) -> int:
    """Return the sets that draw too many edges at some node. Each draws an odd number at a tip, and else an even."""
    crowds = (
        reduce(and_, map(drawn.__getitem__, edges))
        for node in geometry.nodes
        for edges in combinations(geometry.touching[node], 3 if node in tips else 4)
    )
    return reduce(or_, crowds, 0)


def with_stray_loops(geometry: Geometry, drawn: dict[int, int], start: int, among: int) -> int:
    """Return those of these sets that draw an edge which cannot be reached from the start."""
    reached, waiting = dict.fromkeys(geometry.nodes, 0) | {start: among}, {start: None}
    while waiting:
        node = next(iter(waiting))
        del waiting[node]
        for edge, other in geometry.steps[node]:
            if (grown := reached[other] | reached[node] & drawn[edge]) != reached[other]:
                reached[other], waiting[other] = grown, None
    return among & reduce(or_, (without(drawn[edge], reached[node]) for edge, (node, _) in geometry.ends.items()))
