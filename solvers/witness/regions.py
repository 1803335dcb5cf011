"""Clauses for regions.

A *layer* is a bit for each part of the board, equal wherever nothing is drawn between two parts, so its
true bits are a union of regions. A part is a cell or, on a board with holes, a node or an edge through
which a region can spread on its own. One cell's region is the smallest layer that holds the cell.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.rims import RimEdge, always_divides, rims_of

from ..sat.gates import any_of, at_most_one, differ
from ..sat.solver import FALSE, TRUE, Assignment, is_true
from .line import Line

Layer: TypeAlias = dict[int, int]


class Regions:
    def __init__(self, line: Line) -> None:
        self.line, self.sat, self.panel, self.geometry = line, line.sat, line.panel, line.geometry
        geometry, flanks = self.geometry, self.geometry.inner_flanks
        self.cells = [cell for cell in geometry.cells if cell not in geometry.outside]
        self.parts = self.cells + [e for e in geometry.edges if not flanks[e] and e not in geometry.outside]
        # Each door is (part, part, literal that shuts it).
        self.doors = [(*cells, line.wall[edge]) for edge, cells in flanks.items() if len(cells) == 2]
        self.junctions = set(self.junction_nodes())
        for node in sorted(self.junctions):
            self.parts.append(node)
            for edge in self.edges_at(node):
                self.doors.append((node, self.part_of(edge), any_of(self.sat, (line.covered[node], line.wall[edge]))))
        self.of_cell: dict[int, Layer] = {}
        self.rims = rims_of(geometry)
        self.exact = len(self.rims) == 1 and not self.panel.symmetry and len(self.parts) == len(self.cells)

    def edges_at(self, node: int) -> list[int]:
        return [edge for edge in self.geometry.touching[node] if edge not in self.geometry.outside]

    def junction_nodes(self) -> Iterator[int]:
        """Yield the nodes that can join what the edges round them do not."""
        geometry, mirror = self.geometry, self.panel.mirror
        tips = self.panel.start_spots + self.panel.end_spots
        # Where the twin stops half-way along an edge, a region can pass round the edge's far node.
        halved = {node for tip in tips if mirror and geometry.is_edge(tip) for node in geometry.ends[mirror[tip]]}
        regular = isinstance(self.panel.board, Grid) and not geometry.outside and self.cells
        for node in halved if regular else geometry.nodes:
            in_no_region = node in geometry.fringe and node not in self.panel.marks.dots
            if not in_no_region and (node in halved or not self.is_one_fan(self.edges_at(node))):
                yield node

    def is_one_fan(self, edges: list[int]) -> bool:
        flanks, fan = self.geometry.inner_flanks, edges[:1]
        for edge in fan:
            fan += [other for other in edges if other not in fan and set(flanks[other]) & set(flanks[edge])]
        return bool(edges) and len(fan) == len(edges)

    def part_of(self, spot: int) -> int:
        """Return the part whose region holds this spot, as long as the spot is not covered."""
        if self.geometry.is_edge(spot):
            return (*self.geometry.inner_flanks[spot], spot)[0]
        return spot if self.geometry.is_cell(spot) or spot in self.junctions else self.part_of(self.edges_at(spot)[0])

    def layer(self, known: Layer | None = None) -> Layer:
        """Return a new layer, with these bits if some are known."""
        self.sat.budget.check()
        bit = dict(zip(self.parts, self.sat.several(len(self.parts)), strict=True)) | (known or {})
        add = self.sat.add
        for a, b, shut in self.doors:
            add((shut, -(one := bit[a]), other := bit[b]))
            add((shut, one, -other))
        return bit

    @cached_property
    def side(self) -> Layer | None:
        """A layer that tells the two sides of a line from rim to rim, or None.

        It is redundant, but speeds up the search.
        """
        if not self.cells or not always_divides(self.panel) or len(self.parts) > len(self.cells):
            return None
        bit, add = self.layer({self.cells[0]: TRUE}), self.sat.add
        for a, b, shut in self.doors:
            add([-shut, bit[a], bit[b]])
            add([-shut, -bit[a], -bit[b]])
        if not self.panel.symmetry and not any(map(self.geometry.is_edge, [*self.line.start, *self.line.end])):
            self.tie_to_rim(bit, self.rims[0])
        return bit

    def tie_to_rim(self, side: Layer, rim: Sequence[RimEdge]) -> None:
        """The outside has a side too, which changes at the line's two tips."""
        outer = self.sat.new()
        for index, (before, edge, cell) in enumerate(rim):
            for tips in (self.line.start, self.line.end) if index else ():
                outer = differ(self.sat, outer, tips.get(before, FALSE))
            for sign in 1, -1:
                self.sat.add([self.line.wall[edge], -sign * outer, sign * side[cell]])
                self.sat.add([-self.line.wall[edge], -sign * outer, -sign * side[cell]])

    def region(self, cell: int) -> Layer:
        """Return the cell's region. It may hold strays, which `cut_strays` removes, unless the layers are `exact`."""
        if cell not in self.of_cell:
            inside = self.layer({cell: TRUE} | {other: theirs[cell] for other, theirs in self.of_cell.items()})
            add = self.sat.add
            for arcs in self.arcs_of(inside):
                at_most_one(self.sat, arcs)
            if side := self.side:
                for other, bit in inside.items():
                    add([-bit, -side[cell], side[other]])
                    add([-bit, side[cell], -side[other]])
            self.of_cell[cell] = inside
        return self.of_cell[cell]

    def arcs_of(self, inside: Layer) -> Iterator[range]:
        """Yield, for each rim and line, literals for where an arc of the layer begins. A region has at most one.

        Were there two, the region and the outside would cut that line in half. With one line and one rim every region
        has such an arc, so a layer with only one is exactly a region.
        """
        add, line, mirror = self.sat.add, self.line, self.panel.mirror
        for rim in self.rims:
            for image in (None, mirror) if mirror else (None,):
                arcs = self.sat.several(len(rim))
                for arc, (before, edge, inner) in zip(arcs, rim, strict=True):
                    add([-line.own[image[before] if image else before], line.wall[edge], -inside[inner], arc])
                yield arcs

    def same(self, cell: int, spot: int) -> int:
        """Return a literal: the uncovered spot is in the cell's region."""
        if cell == spot:
            return TRUE
        if cell not in self.of_cell and spot in self.of_cell:
            return self.of_cell[spot][cell]
        return self.region(cell)[self.part_of(spot)]

    @cached_property
    def doors_of(self) -> dict[int, list[tuple[int, int]]]:
        table: dict[int, list[tuple[int, int]]] = {part: [] for part in self.parts}
        for a, b, shut in self.doors:
            table[a].append((b, shut))
            table[b].append((a, shut))
        return table

    def cut_strays(self, assignment: Assignment) -> bool:
        """Add cuts against parts that a region's layer holds but cannot reach. Return False if there are none."""
        found, add = False, self.sat.add
        islands = list(self.islands(assignment))
        for cell, inside in self.of_cell.items():
            held = [island for island in islands if is_true(assignment, inside[island[0][0]])]
            found |= len(held) > 1
            for parts, open_border in held if len(held) > 1 else ():
                # While an island's doors are all shut, the region lies wholly in it or wholly out.
                self.sat.begin_cut("island", (is_open := open_border(), self.geometry.names[cell]))
                for part in set(self.parts).difference(parts) if cell in parts else parts:
                    add([-inside[part], is_open])
        return found

    def islands(self, assignment: Assignment) -> Iterator[tuple[list[int], OpenBorder]]:
        """Yield the assignment's regions, as parts."""
        seen: set[int] = set()
        for first in self.parts:
            if first not in seen:
                seen.add(first)
                parts = [first]
                for part in parts:
                    for other, shut in self.doors_of[part]:
                        if other not in seen and (shut == FALSE or assignment[shut] < 0):
                            seen.add(other)
                            parts.append(other)
                yield parts, OpenBorder(self, parts)


class OpenBorder:
    """Makes, on its first call, a literal that implies that a door out of some parts is open."""

    def __init__(self, regions: Regions, parts: list[int]) -> None:
        self.regions, self.parts, self.literal = regions, parts, 0

    def __call__(self) -> int:
        if not self.literal:
            sat, own = self.regions.sat, set(self.parts)
            doors = [shut for part in self.parts for other, shut in self.regions.doors_of[part] if other not in own]
            self.literal = sat.new()
            sat.begin_cut("border", (self.literal, *map(self.regions.geometry.names.__getitem__, self.parts)))
            sat.add([-self.literal, *(-shut for shut in doors)])
        return self.literal
