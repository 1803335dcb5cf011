"""Regions as a spanning forest: each is labeled by its root, which every member reaches through parents."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

import networkx as nx
from ortools.sat.python.cp_model import CpSolver, LiteralT

from puzzlesmith.puzzles.witness import Grid, Symbol
from puzzlesmith.puzzles.witness.rims import always_divides, rims_of
from puzzlesmith.solvers.budget import Budget

from .circuit import Circuit

# With more cells than this, labels take too long to propagate, and regions are found by cuts where they can be.
MAX_LABELED = 150


class Forest:
    """`members` are the spots that take part, and `joins` lists (member, member, literal: they are joined)."""

    def __init__(self, circuit: Circuit, budget: Budget) -> None:
        self.circuit, self.model, self.budget = circuit, circuit.model, budget
        panel = circuit.panel
        geometry = self.geometry = panel.geometry
        stops_halfway = panel.symmetry and any(map(geometry.is_edge, panel.start_spots + panel.end_spots))
        self.cells = [cell for cell in geometry.cells if cell not in geometry.outside]
        self._same: dict[tuple[int, int], Any] = {}
        self.layers: dict[int, dict[int, Any]] = {}
        self.side: dict[int, Any] = {}
        self.is_lazy = False
        is_whole = not geometry.outside if isinstance(panel.board, Grid) else geometry.is_simple
        if is_whole and self.cells and not stops_halfway:
            # On a whole board a node joins nothing that its edges do not, so the cells are enough.
            self.members = self.cells
            self.joins = [(*cells, ~circuit.wall[e]) for e, cells in geometry.flanks.items() if len(cells) == 2]
            self.is_lazy = len(self.cells) > MAX_LABELED and all(
                not symbol.removes_faults and not isinstance(symbol, Symbol) for symbol in panel.symbols
            )
            if len(self.cells) > MAX_LABELED and any(symbol.uses_region for symbol in panel.symbols):
                self.add_sides()
            return
        nowhere = geometry.outside | geometry.fringe.difference(panel.marks.dots)
        self.members = [spot for spot in range(len(geometry.names)) if spot not in nowhere]
        self.joins = [
            (edge, other, ~circuit.any_of([circuit.wall[s] for s in (edge, other) if s in circuit.wall]))
            for edge in geometry.edges
            for other in geometry.touching[edge]
            if edge not in nowhere and other not in nowhere
        ]

    def add_sides(self) -> None:
        """Say that a line from rim to rim has two sides. That rules out nothing, but a large board needs it."""
        model, circuit, geometry, panel = self.model, self.circuit, self.geometry, self.circuit.panel
        tips = {*panel.start_spots, *panel.end_spots}
        if panel.symmetry or len(tips) != 2 or len(panel.starts + panel.ends) != 2:
            return
        if any(map(geometry.is_edge, tips)) or not always_divides(panel):
            return
        for node in set(geometry.nodes) - tips:
            model.add(sum(circuit.own[edge] for edge in geometry.touching[node]) == 2 * circuit.own[node])
        self.side = {cell: model.new_bool_var("") for cell in self.cells}
        walls = [(self.side[a], self.side[b], ~joined) for a, b, joined in self.joins]
        outside: LiteralT = model.new_constant(1)  # its side changes at each tip
        for before, edge, cell in rims_of(geometry)[0]:
            outside = ~outside if before in tips else outside
            walls.append((self.side[cell], outside, circuit.wall[edge]))
        for one, other, wall in walls:
            model.add(one == other).only_enforce_if(~wall)
            model.add(one != other).only_enforce_if(wall)

    def spread(self, values: int) -> dict[int, Any]:
        """Return a number for each member, the same throughout a region."""
        number = {spot: self.model.new_int_var(0, values - 1, "") for spot in self.members}
        for a, b, joined in self.joins:
            self.model.add(number[a] == number[b]).only_enforce_if(joined)
        return number

    @cached_property
    def label(self) -> dict[int, Any]:
        """Each member's region, as the position of the root of that region's spanning tree."""
        model, size = self.model, len(self.members)
        label, parents = self.spread(size), defaultdict(list)
        depth = {spot: model.new_int_var(0, size, "") for spot in self.members}
        for a, b, joined in self.joins:
            self.budget.check()
            up, down = model.new_bool_var(""), model.new_bool_var("")
            model.add(up + down <= joined)
            for child, parent, chosen in (a, b, up), (b, a, down):
                model.add(depth[child] > depth[parent]).only_enforce_if(chosen)
                parents[child].append(chosen)
        for index, spot in enumerate(self.members):
            root = model.new_bool_var("")
            model.add_exactly_one([root, *parents[spot]])
            model.add(label[spot] == index).only_enforce_if(root)
            model.add(label[spot] < index).only_enforce_if(~root)
        return label

    def same(self, cell: int, spot: int) -> Any:
        """Return a literal: the spot, if it is not covered, is in the cell's region."""
        if self.is_lazy:
            return self.whole_region(cell)[spot]
        while spot not in self.label:
            spot = self.geometry.touching[spot][0]
        key = min(cell, spot), max(cell, spot)
        if key not in self._same:
            self.budget.check()
            same = self._same[key] = self.model.new_bool_var("")
            self.model.add(self.label[cell] == self.label[spot]).only_enforce_if(same)
            self.model.add(self.label[cell] != self.label[spot]).only_enforce_if(~same)
        return self._same[key]

    def whole_region(self, cell: int) -> dict[int, Any]:
        """Return `same` for every cell, tied across open edges as well, which is quicker than going by labels."""
        if cell not in self.layers:
            self.budget.check()
            inside = {
                other: self.model.new_bool_var("") if self.is_lazy else self.same(cell, other) for other in self.cells
            }
            self.model.add(inside[cell] == 1)
            for a, b, joined in self.joins:
                if a in inside and b in inside:
                    self.model.add(inside[a] == inside[b]).only_enforce_if(joined)
            for other, side in self.side.items():
                self.model.add(side == self.side[cell]).only_enforce_if(inside[other])
            self.layers[cell] = inside
        return self.layers[cell]

    def forbid(self, partition: Sequence[Sequence[int]]) -> None:
        """Rule out every line whose regions are these: some cell must join or leave the region of one's first cell."""
        if self.members is self.cells and always_divides(self.circuit.panel):  # then regions are just walls
            index_of = {cell: index for index, cells in enumerate(partition) for cell in cells}
            self.model.add_bool_or([~way if index_of[a] == index_of[b] else way for a, b, way in self.joins])
            return
        firsts = [cells[0] for cells in partition]
        leaves = [~self.same(first, cell) for first, *others in partition for cell in others]
        self.model.add_bool_or([*leaves, *(self.same(a, b) for a, b in combinations(firsts, 2))])

    def cut_strays(self, solver: CpSolver) -> bool:
        """Rule out each part that the solution counts in a cell's region and is walled off from it.

        Return whether there was one.
        """
        if not (self.is_lazy and self.layers):
            return False
        graph: nx.Graph[int] = nx.Graph((a, b) for a, b, joined in self.joins if solver.boolean_value(joined))
        graph.add_nodes_from(self.cells)
        found = False
        for part in nx.connected_components(graph):
            ways_out = [joined for a, b, joined in self.joins if (a in part) != (b in part)]
            is_open = self.circuit.any_of(ways_out)
            for cell, inside in self.layers.items():
                found |= cell not in part and solver.boolean_value(inside[min(part)])
                for other in set(self.cells) - part if cell in part else part:
                    self.model.add_implication(inside[other], is_open)
        return found
