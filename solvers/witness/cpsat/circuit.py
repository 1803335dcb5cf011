"""The line as a circuit through a depot, which stands for "off the board"."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from ortools.sat.python.cp_model import CpModel, CpSolver

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import Path, equal_paths

DEPOT = -1


class Circuit:
    """Every node and edge is a vertex of the circuit. `own`, `covered` and `wall` are by spot, as in `Drawing`."""

    def __init__(self, model: CpModel, panel: Panel) -> None:
        self.model, self.panel, geometry = model, panel, panel.geometry
        self.own = {spot: model.new_bool_var("") for spot in (*geometry.nodes, *geometry.edges)}
        pairs = [(DEPOT, start) for start in panel.start_spots] + [(end, DEPOT) for end in panel.end_spots]
        pairs += [pair for edge, nodes in geometry.ends.items() for n in nodes for pair in ((edge, n), (n, edge))]
        self.arcs = {pair: model.new_bool_var("") for pair in pairs}
        skips = [(spot + 1, spot + 1, ~used) for spot, used in self.own.items()]
        model.add_circuit([(a + 1, b + 1, arc) for (a, b), arc in self.arcs.items()] + skips)
        self.covered, self.wall = dict(self.own), dict(self.own)
        twin = {spot: self.own[panel.mirror[spot]] for spot in self.own} if panel.mirror else {}
        for spot, other in twin.items():
            self.covered[spot] = self.wall[spot] = self.any_of([self.own[spot], other])
            is_shared_start = other is self.own[spot] and (DEPOT, spot) in self.arcs
            model.add_bool_or([~self.own[spot], ~other, *([self.arcs[DEPOT, spot]] if is_shared_start else [])])
        for edge in geometry.edges:
            if tips := [self.arcs[pair] for pair in ((DEPOT, edge), (edge, DEPOT)) if pair in self.arcs]:
                whole = ~self.any_of([~self.own[edge], *tips])
                self.wall[edge] = self.any_of([whole, twin[edge]]) if twin else whole
        for edge in sorted(geometry.missing):
            model.add(self.covered[edge] == 0)

    def any_of(self, literals: list[Any]) -> Any:
        result = self.model.new_bool_var("")
        self.model.add_bool_or([~result, *literals])
        self.model.add_bool_and([~literal for literal in literals]).only_enforce_if(~result)
        return result

    def all_of(self, literals: list[Any]) -> Any:
        return ~self.any_of([~literal for literal in literals])

    def path_in(self, solver: CpSolver) -> Path:
        following = {a: b for (a, b), arc in self.arcs.items() if solver.boolean_value(arc)}
        path = [following[DEPOT]]
        while following[path[-1]] != DEPOT:
            path.append(following[path[-1]])
        return path

    def forbid(self, path: Path) -> None:
        for way in equal_paths(path, self.panel.mirror):
            pairs = list(pairwise([DEPOT, *way, DEPOT]))
            if all(pair in self.arcs for pair in pairs):
                self.model.add_bool_or([~self.arcs[pair] for pair in pairs])
