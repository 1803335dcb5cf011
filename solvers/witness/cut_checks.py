"""A plain check that each cut in a panel's formula follows from the rules. It uses no solver.

A *cut* is a group of clauses that the search added against one stray loop or wrong region. Its comment names that
loop or region. From the comment and the board alone, this works out which clauses the rules justify, and confirms
that each of the cut's own holds one of those.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from puzzlesmith.puzzles.puzzle import Tick
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import Drawing
from puzzlesmith.puzzles.witness.regions import regions_of, spots_that_decide
from puzzlesmith.puzzles.witness.symbols.eliminators import check_region

from ..sat.cuts import RULE, Cut, Legend, cuts_in, legend_in
from ..sat.solver import FALSE, TRUE

Clause = set[int]


def unjustified_cut(panel: Panel, cnf: str, tick: Tick) -> str | None:
    """Return the comment of the first cut that the rules do not justify, or None if they justify all."""
    check = CutCheck(panel, legend_in(cnf), tick)
    for cut in cuts_in(cnf):
        tick()
        try:
            justified = [clause - {FALSE} for clause in check.justified_by(cut)]
        except (KeyError, ValueError):  # it names a place or a variable that is not there
            justified = []
        if cut.kind != RULE and not all(any(each <= set(own) for each in justified) for own in cut.clauses):
            return cut.comment
    return None


class CutCheck:
    """Each method yields the clauses that one kind of cut may have. Its docstring says why they are true."""

    def __init__(self, panel: Panel, legend: Legend, tick: Tick) -> None:
        self.panel, self.geometry, self.legend, self.tick = panel, panel.geometry, legend, tick
        self.doors = [(key[2], key[3], shut) for key, shut in legend.items() if key[0] == "shut"]
        self.borders: dict[int, set[str]] = {}  # by each variable that says that the border of some parts is open

    def justified_by(self, cut: Cut) -> Iterator[Clause]:
        match cut.kind, cut.words:
            case "loop", edges:
                yield from self.loop(edges)
            case "way-in", [variable, *stations] if int(variable) > cut.greatest_before:
                yield from self.way_in(int(variable), set(stations))
            case "border", [variable, *parts] if int(variable) > cut.greatest_before:
                yield from self.border(int(variable), set(parts))
            case "island", [variable, cell]:
                yield from self.island(int(variable), cell)
            case "region", spots:
                yield from (set(clause) for clause in cut.clauses if self.region_fails(spots, clause))

    def loop(self, edges: Sequence[str]) -> Iterator[Clause]:
        """Edges that meet each of their nodes twice hold a ring, and a line never closes one."""
        geometry = self.geometry
        meetings = Counter(node for edge in set(edges) for node in geometry.ends[geometry.spot[edge]])
        if set(meetings.values()) == {2}:
            yield {-self.legend["whole", edge] for edge in edges}

    def way_in(self, touched: int, stations: set[str]) -> Iterator[Clause]:
        """A line that touches some nodes starts among them or comes in over their border.

        An edge with a start or an end on it counts as a node, and each of its halves as an edge.
        """
        geometry, names, tips = self.geometry, self.geometry.names, {*self.panel.starts, *self.panel.ends}
        ways = {self.legend["start", start] for start in stations.intersection(self.panel.starts)}
        for edge, nodes in geometry.ends.items():
            name, inside = names[edge], [names[node] in stations for node in nodes]
            if name in tips:
                crossing = (node for node, within in zip(nodes, inside, strict=True) if within != (name in stations))
                ways.update(self.legend["half", name, names[node]] for node in crossing)
            elif name in stations:
                return
            elif inside[0] != inside[1]:
                ways.add(self.legend["own", name])
        yield {-touched, *ways}
        yield from ({-self.legend["own", station], touched} for station in stations)

    def border(self, is_open: int, parts: set[str]) -> Iterator[Clause]:
        """This only defines the new variable: some door out of these parts is not shut."""
        self.borders[is_open] = parts
        yield {-is_open, *(-shut for one, other, shut in self.doors if (one in parts) != (other in parts))}

    def island(self, is_open: int, cell: str) -> Iterator[Clause]:
        """A cell's region reaches the other side of a border only if that border is open."""
        parts = self.borders[is_open]
        for key, inside in self.legend.items():
            if key[:2] == ("inside", cell) and (key[2] in parts) != (cell in parts):
                yield {-inside, is_open}

    def region_fails(self, places: Sequence[str], clause: Sequence[int]) -> bool:
        """Return whether the clause forbids a drawing in and round this region that the rules checker rejects."""
        geometry, marks, assumed = self.geometry, self.panel.marks, {TRUE, *(-literal for literal in clause)}
        spots = {geometry.spot[place] for place in places}
        drawn, decided = dict[str, set[int]](), set(range(len(geometry.names)))
        for meaning in "covered", "wall":
            literals = {spot: self.legend[meaning, name] for spot, name in enumerate(geometry.names)}
            drawn[meaning] = {spot for spot, literal in literals.items() if literal in assumed}
            decided &= drawn[meaning] | {spot for spot, literal in literals.items() if -literal in assumed}
        drawing = Drawing(geometry, [min(spots)])
        drawing.covered, drawing.walls = drawn["covered"], drawn["wall"]
        regions = (
            each
            for each in regions_of(self.panel, drawing, marks.dots, marks.symbols, self.tick)
            if set(each.spots) == spots
        )
        return any(spots_that_decide(region) <= decided and check_region(region) for region in regions)
