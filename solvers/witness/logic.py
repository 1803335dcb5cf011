"""A panel's `Logic`."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Break, Dot, Panel
from puzzlesmith.puzzles.witness.line import answer_of, path_of
from puzzlesmith.puzzles.witness.telling import LINE, START, TIP, halves, spot_of

from ..cuts import Legend
from ..gates import either
from ..sat import FALSE, Sat
from .glances import Glances
from .model import PanelModel


class PanelLogic:
    def __init__(self, sat: Sat, panel: Panel, muted: bool) -> None:
        self.sat, self.panel, self.clauses = sat, panel, PanelModel(sat, panel, muted=muted)
        self.heeded, line, geometry = self.clauses.heeded, self.clauses.line, panel._geometry
        self.atoms = {Fact(LINE, geometry.names[edge]): line.covered[edge] for edge in geometry.edges}
        mirror = panel._mirror or range(len(geometry.names))
        for spot in sorted({each for tip in (*line.start, *line.end) for each in (tip, mirror[tip])}):
            chosen = (tips.get(each, FALSE) for tips in (line.start, line.end) for each in (spot, mirror[spot]))
            self.atoms[Fact(TIP, geometry.names[spot])] = either(sat, chosen)

        def own_half(edge: int, node: int) -> int:
            return next((half for half, _, other in line.links.get(edge, ()) if other == node), line.own[edge])

        for (edge, node), fact in halves(panel).items():
            self.atoms[fact] = either(sat, (own_half(edge, node), own_half(mirror[edge], mirror[node])))
        self.moves = {Fact(START, geometry.names[spot]): chosen for spot, chosen in line.start.items()}
        glances = Glances(panel, self.atoms)
        self.by_rules, self.by_clues = glances.by_rules, glances.by_clues

    def model(self, assumptions: Sequence[int]) -> list[int] | None:
        return self.clauses.next_model(assumptions)[0]

    def answer_in(self, model: list[int]) -> Answer:
        return answer_of(self.panel._geometry, self.clauses.line.path_in(model))

    def forbid(self, answer: Answer) -> None:
        path = path_of(self.panel._geometry, answer)
        assert isinstance(path, list)
        self.clauses.line.forbid(path)

    def legend(self, kinds: Collection[str]) -> Legend:
        line, regions, names = self.clauses.line, self.clauses.regions, self.panel._geometry.names
        tables = {"whole": line.whole} if "loop" in kinds else {}
        tables |= {"own": line.own} if "way-in" in kinds else {}
        tables |= {"covered": line.covered, "wall": line.wall} if "region" in kinds else {}
        legend: Legend = {(word, names[spot]): own for word, table in tables.items() for spot, own in enumerate(table)}
        if "way-in" in kinds:
            legend |= {("start", names[spot]): chosen for spot, chosen in line.start.items()}
            for edge in filter(self.panel._geometry.is_edge, line.links):
                legend |= {("half", names[edge], names[node]): half for half, _, node in line.links[edge]}
        if "border" in kinds:
            legend |= {("shut", str(n), names[a], names[b]): shut for n, (a, b, shut) in enumerate(regions.doors)}
            for cell, layer in regions.of_cell.items():
                legend |= {("inside", names[cell], names[part]): inside for part, inside in layer.items()}
        return legend

    def cost_of(self, clue: int) -> float:
        return 0.2 if isinstance(self.panel.clues[clue], Dot | Break) else 0.6

    def next_moves(self, facts: Sequence[Fact], made: Sequence[Fact]) -> list[Fact]:
        """Where the line so far goes on, or where it starts."""
        geometry = self.panel._geometry
        begun = {spot_of(self.panel, fact) for fact in made if fact.holds}
        if not begun and (starts := [fact for fact in facts if fact.what == TIP and fact.at in self.panel.starts]):
            return starts
        reached = {each for spot in begun or self.panel._start_spots for each in (spot, *geometry.ends.get(spot, ()))}
        edges = [(fact, spot_of(self.panel, fact)) for fact in facts if fact.what != TIP]
        return [fact for fact, edge in edges if not reached.isdisjoint((edge, *geometry.ends[edge]))]

    def plainest_first(self, facts: Sequence[Fact], clues: Sequence[int]) -> list[Fact]:
        """The nearest to the clues."""
        points = self.panel._geometry.points
        centers = [points[self.panel._clue_spots[clue]] for clue in clues]
        return sorted(
            facts, key=lambda f: (sum(math.dist(points[spot_of(self.panel, f)], c) for c in centers), not f.holds)
        )
