"""Finding a panel's other lines as its clues are taken away, in one incremental solver."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from contextlib import closing

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Break, Dot, Panel, Square, Triangle
from puzzlesmith.puzzles.witness.line import Path, answer_of, path_of

from ..budget import Budget
from ..sat import NAME, Sat
from .model import PanelModel


class PanelRivals:
    """See `RivalSearch`."""

    engine = NAME

    def __init__(self, panel: Panel, solution: Answer, budget: Budget) -> None:
        path = path_of(panel._geometry, solution)
        assert isinstance(path, list)
        self.panel, self.sat = panel, Sat(budget)
        self.monotone = all(isinstance(clue, Dot | Break | Square | Triangle) for clue in panel.clues)
        try:
            self.model = PanelModel(self.sat, panel, switchable=True)
        except BaseException:
            self.close()
            raise
        self.model.line.forbid(path)

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        present = self.model.present
        path = self.model.next_path([-present[clue] for clue in without] + [present[clue] for clue in kept])
        return None if path is None else answer_of(self.panel._geometry, path)

    def blamed(self) -> set[int]:
        first = self.model.present[0] if self.model.present else 0
        return {literal - first for literal in self.sat.core() if literal > 0}

    def settle(self, clue: int, *, present: bool) -> None:
        self.sat.add([self.model.present[clue] if present else -self.model.present[clue]])

    def close(self) -> None:
        self.sat.close()


def line_near(panel: Panel, edges: Iterable[int], budget: Budget) -> Path | None:
    """A solution, if there is one, that leans toward these edges."""
    with closing(Sat(budget)) as sat:
        model, wanted = PanelModel(sat, panel), set(edges)
        own = model.line.own
        sat.prefer([own[edge] if edge in wanted else -own[edge] for edge in panel._geometry.edges])
        return model.next_path()
