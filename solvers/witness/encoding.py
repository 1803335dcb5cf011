"""A panel as clauses, and the loop that adds cuts until an assignment is a solution."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer, Tick
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import first_of_equals, marks_disabling, marks_without
from puzzlesmith.puzzles.witness.clue import Region
from puzzlesmith.puzzles.witness.data import Marks
from puzzlesmith.puzzles.witness.describe import LINE, START, TIP, halves
from puzzlesmith.puzzles.witness.disabled_clues import check_with_disabled
from puzzlesmith.puzzles.witness.line import Drawing, Path, answer_of, path_of
from puzzlesmith.puzzles.witness.regions import regions_of, spots_that_decide

from ..budget import OutOfBudget
from ..encoding import Encoding, Selection
from ..propagation import Propagator
from ..sat.cuts import Legend
from ..sat.gates import any_of
from ..sat.solver import FALSE, TRUE, Assignment
from . import cut_checks
from .kinds import CLAUSE_ORDER
from .line import Line
from .partitions import other_partition
from .propagation import PanelPropagator
from .regions import Regions
from .selectors import Selectors


class PanelEncoding(Encoding[Panel]):
    """A panel's clauses. For each clue, `present` is false if it is taken away, and `enabled` if it is disabled."""

    most_rounds = math.inf  # of cuts in one `solve`, after which it gives up

    def add_rules(self) -> None:
        self.line = Line(self.sat, self.puzzle)
        self.last: tuple[Assignment, Path] = [], []

    def add_clues(self) -> None:
        panel, always = self.puzzle, [TRUE] * len(self.selectors)
        self.present = self.selectors if self.selection is Selection.REMOVE else always
        self.enabled = self.selectors if self.selection is Selection.DISABLE else always
        self.regions = self.regions_for()
        self.add_kinds(Selectors(self.sat, panel, self.present, self.enabled))
        self.is_monotone = all(symbol.is_monotone for symbol in panel.symbols)
        self.is_exact = not self.regions.of_cell or (
            self.regions.exact and all(kind.is_exact(panel) for kind in CLAUSE_ORDER)
        )
        if self.selection is Selection.DISABLE:  # it is about to reason about facts
            self.moves = {Fact(START, panel.geometry.names[spot]): own for spot, own in self.line.start.items()}
            self.literals  # noqa: B018

    def regions_for(self) -> Regions:
        return Regions(self.line)

    def add_kinds(self, clues: Selectors) -> None:
        for kind in CLAUSE_ORDER:
            kind.add_clauses(self.regions, clues)

    @cached_property
    def literals(self) -> Mapping[Fact, int]:  # type: ignore[override]
        """Each fact's literal. Some need clauses of their own, so they are made only when asked for."""
        sat, panel, line, names = self.sat, self.puzzle, self.line, self.puzzle.geometry.names
        literals = {Fact(LINE, names[edge]): line.covered[edge] for edge in panel.geometry.edges}
        mirror = panel.mirror or range(len(names))
        for spot in sorted({each for tip in (*line.start, *line.end) for each in (tip, mirror[tip])}):
            chosen = (tips.get(each, FALSE) for tips in (line.start, line.end) for each in (spot, mirror[spot]))
            literals[Fact(TIP, names[spot])] = any_of(sat, chosen)

        def own_half(edge: int, node: int) -> int:
            return next((half for half, _, other in line.links.get(edge, ()) if other == node), line.own[edge])

        for (edge, node), fact in halves(panel).items():
            literals[fact] = any_of(sat, (own_half(edge, node), own_half(mirror[edge], mirror[node])))
        return literals

    def solve(self, assumptions: Sequence[int] = ()) -> Assignment | None:
        rounds = 0
        while (assignment := self.search(assumptions)) is not None:
            path = self.line.path_in(assignment)
            if not self.line.cut_loops(assignment, path) and (self.is_exact or not self.refine(assignment, path)):
                self.last = assignment, path
                return assignment
            if (rounds := rounds + 1) > self.most_rounds:
                raise OutOfBudget
        return None

    def search(self, assumptions: Sequence[int]) -> Assignment | None:
        """Return an assignment that satisfies the clauses so far, though it may be no solution; or None."""
        return self.sat.solve(assumptions)

    def refine(self, assignment: Assignment, path: Path) -> bool:
        """Judge the path with the checker, where the clauses say less than the rules. Return whether it added a cut."""
        panel, marks = self.puzzle, self.marks_in(assignment)
        disabled = marks_disabling(panel, [clue for clue, on in enumerate(self.enabled) if assignment[on] < 0]).disabled
        drawing = Drawing(panel.geometry, path, panel.mirror)
        regions = regions_of(panel, drawing, marks.dots, marks.symbols, self.sat.budget.spend)
        wrong = next((region for region in regions if check_with_disabled(region, disabled)), None)
        if wrong and not self.regions.cut_strays(assignment):
            self.forbid_region(assignment, wrong)
        return wrong is not None

    def forbid_region(self, assignment: Assignment, region: Region) -> None:
        """Add a cut against a failed region. Its verdict depends only on the line and clues at its deciding spots."""
        near, line = spots_that_decide(region), self.line
        facts = {table[spot] for spot in near for table in (line.covered, line.wall)}
        for spot, there, enabled in zip(self.puzzle.clue_spots, self.present, self.enabled, strict=True):
            if spot in near:
                facts.update((there, enabled) if assignment[enabled] > 0 else (there,))  # enabling would not mend it
        self.sat.begin_cut("region", map(self.puzzle.geometry.names.__getitem__, region.spots))
        self.sat.add([-assignment[variable] for variable in sorted(facts - {TRUE, FALSE})])

    def marks_in(self, assignment: Assignment) -> Marks:
        """Return the clues that are on the panel in this assignment."""
        return marks_without(self.puzzle, [clue for clue, there in enumerate(self.present) if assignment[there] < 0])

    def path_in(self, assignment: Assignment) -> Path:
        return self.last[1] if assignment is self.last[0] else self.line.path_in(assignment)

    def answer_in(self, assignment: Assignment) -> Answer:
        return answer_of(self.puzzle.geometry, self.path_in(assignment))

    def solution_in(self, assignment: Assignment) -> Answer:
        return first_of_equals(self.puzzle, self.path_in(assignment), self.marks_in(assignment), self.sat.budget.check)

    def clauses_against(self, answer: Answer) -> Iterable[list[int]]:
        if self.puzzle.unique_up_to:
            return [other_partition(self.regions, self.puzzle.partition(answer))]
        path = path_of(self.puzzle.geometry, answer)
        assert isinstance(path, list)
        return self.line.clauses_against(path)

    @classmethod
    def unselectable(cls, panel: Panel) -> set[int]:
        """Return the dots at the fringe of a hole, since such a node joins regions only while it has a dot."""
        regions_matter = panel.unique_up_to or any(symbol.uses_region for symbol in panel.symbols)
        fringe = panel.geometry.fringe if regions_matter else ()
        return {position for position, spot in enumerate(panel.clue_spots) if spot in fringe}

    def propagator(self) -> Propagator:
        return PanelPropagator(self.puzzle, self.literals)

    def complete(self) -> bool:
        self.line.forbid_all_loops()
        return self.is_exact

    def legend(self, kinds: Collection[str]) -> Legend:
        line, regions, names = self.line, self.regions, self.puzzle.geometry.names
        tables = {"whole": line.whole} if "loop" in kinds else {}
        tables |= {"own": line.own} if "way-in" in kinds else {}
        tables |= {"covered": line.covered, "wall": line.wall} if "region" in kinds else {}
        legend: Legend = {(word, names[spot]): own for word, table in tables.items() for spot, own in enumerate(table)}
        if "way-in" in kinds:
            legend |= {("start", names[spot]): chosen for spot, chosen in line.start.items()}
            for edge in filter(self.puzzle.geometry.is_edge, line.links):
                legend |= {("half", names[edge], names[node]): half for half, _, node in line.links[edge]}
        if "border" in kinds:
            legend |= {("shut", str(n), names[a], names[b]): shut for n, (a, b, shut) in enumerate(regions.doors)}
            for cell, layer in regions.of_cell.items():
                legend |= {("inside", names[cell], names[part]): inside for part, inside in layer.items()}
        return legend

    @classmethod
    def unjustified_cut(cls, panel: Panel, cnf: str, tick: Tick) -> str | None:
        return cut_checks.unjustified_cut(panel, cnf, tick)
