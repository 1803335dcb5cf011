"""The SAT model of a panel: its clauses, and the loop that refines them until a model is a solution."""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from contextlib import closing

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Eliminator, Negative, Panel
from puzzlesmith.puzzles.witness.checker import first_of_equals, marks_muting, marks_without
from puzzlesmith.puzzles.witness.line import Drawing, Path
from puzzlesmith.puzzles.witness.muting import check_muted
from puzzlesmith.puzzles.witness.regions import Region, regions_of

from ..budget import Budget, OutOfBudget
from ..sat import FALSE, TRUE, Sat
from .eliminators import check_eliminators
from .line import Line
from .pieces import check_pieces
from .regions import Regions
from .rules import check_breaks, check_dots, check_squares, check_stars, check_triangles
from .switchboard import Switchboard


class PanelModel:
    """So that one solver serves any subset of the clues, each can have a variable: in `present` if `switchable`,
    to take it off the panel; or in `heeded` if `muted`, to switch off only its rule.
    """

    def __init__(self, sat: Sat, panel: Panel, *, switchable: bool = False, muted: bool = False) -> None:
        self.sat, self.panel = sat, panel
        self.line = Line(sat, panel)
        self.present: Sequence[int] = sat.several(len(panel.clues)) if switchable else [TRUE] * len(panel.clues)
        self.heeded: Sequence[int] = sat.several(len(panel.clues)) if muted else [TRUE] * len(panel.clues)
        self.regions, clues = Regions(self.line), Switchboard(sat, panel, self.present, self.heeded)
        check_breaks(self.line, clues)
        check_dots(self.line, clues)
        check_triangles(self.line, clues)
        check_squares(self.regions, clues)
        check_eliminators(self.regions, clues)
        check_pieces(self.regions, clues)
        check_stars(self.regions, clues)
        relaxed = not {Eliminator, Negative}.isdisjoint(map(type, panel._symbols))
        self.exact = not self.regions.of_cell or (self.regions.exact and not relaxed)

    def next_path(self, assumptions: Sequence[int] = (), most_rounds: float = math.inf) -> Path | None:
        """A line that keeps every rule, or None if there is none."""
        return self.next_model(assumptions, most_rounds)[1]

    def next_model(
        self, assumptions: Sequence[int], most_rounds: float = math.inf
    ) -> tuple[list[int], Path] | tuple[None, None]:
        """A round is one model, cut or refined."""
        rounds = 0
        while (model := self.sat.solve(assumptions)) is not None:
            path = self.line.path_in(model)
            if not self.line.cut_loops(model, path) and (self.exact or not self.refine(model, path)):
                return model, path
            if (rounds := rounds + 1) > most_rounds:
                raise OutOfBudget
        return None, None

    def refine(self, model: list[int], path: Path) -> bool:
        """Where the clauses say less than the rules, let the checker judge. False if it finds no fault."""
        panel = self.panel
        marks = marks_without(panel, [index for index, there in enumerate(self.present) if model[there] < 0])
        muted = marks_muting(panel, [index for index, heeded in enumerate(self.heeded) if model[heeded] < 0]).muted
        drawing = Drawing(panel._geometry, path, panel._mirror)
        regions = regions_of(panel, drawing, marks.dots, marks.symbols, self.sat.budget.spend)
        wrong = next((region for region in regions if check_muted(region, muted)), None)
        if wrong and not self.regions.cut_strays(model):
            self.forbid_region(model, wrong)
        return wrong is not None

    def forbid_region(self, model: list[int], region: Region) -> None:
        """A region's verdict depends only on what is drawn in and round it, and on the clues there."""
        touching, line = self.panel._geometry.touching, self.line
        near = {other for spot in region.spots for other in touching[spot]}.union(region.spots)
        facts = {table[spot] for spot in near for table in (line.covered, line.wall)}
        for spot, there, heeded in zip(self.panel._clue_spots, self.present, self.heeded, strict=True):
            if spot in near:
                facts.update((there, heeded) if model[heeded] > 0 else (there,))  # heeding more would not mend it
        self.sat.begin_cut("region", map(self.panel._geometry.names.__getitem__, region.spots))
        self.sat.add([-model[variable] for variable in sorted(facts - {TRUE, FALSE})])


def solutions(panel: Panel, budget: Budget) -> Generator[Answer, None, None]:
    with closing(Sat(budget)) as sat:
        model = PanelModel(sat, panel)
        while (path := model.next_path()) is not None:
            yield first_of_equals(panel, path, panel._marks, budget.check)
            model.line.forbid(path)
