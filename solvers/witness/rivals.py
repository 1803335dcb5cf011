"""Finding a panel's other lines as its clues are taken away, in one incremental solver."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Path

from ..budget import Budget
from ..rivals import SatRivals
from ..sat.solver import Sat
from .encoding import PanelEncoding
from .listed_tilings import ListedTilingsEncoding, has_few_tilings

# The radii, in half edges, of the windows in which a rival is sought before the whole board is.
WINDOWS = (6, 14, 28)


class PanelRivals(SatRivals[PanelEncoding]):
    """With `most_rounds`, a search that makes more rounds of cuts than that raises `OutOfBudget`."""

    def __init__(self, panel: Panel, solution: Answer, budget: Budget, most_rounds: float = math.inf) -> None:
        super().__init__(ListedTilingsEncoding if has_few_tilings(panel) else PanelEncoding, panel, solution, budget)
        self.panel, self.encoding.most_rounds = panel, most_rounds
        self.reach = max((r for r in WINDOWS if 5 * r * r < len(panel.geometry.names)), default=0)
        drawing = panel.drawing_of(solution) if self.reach else None
        own, edges = self.encoding.line.own, panel.geometry.edges
        self.planted = {edge: own[edge] if edge in drawing.own else -own[edge] for edge in edges} if drawing else {}

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        """Return a rival, or None. It looks near the missing clue first, where most rivals are quick to find."""
        for window in self.windows(min(without)) if without and self.reach else ():
            beyond = self.planted.copy()
            for edge in window:
                del beyond[edge]
            if assignment := self.encoding.solve([*beyond.values(), *self.assumptions(kept, without)]):
                return self.encoding.answer_in(assignment)
        return super().rival(kept, without)

    def windows(self, clue: int) -> Iterator[tuple[int, ...]]:
        """Yield ever larger sets of edges round the clue, while they are a small part of the board."""
        mirror, center = self.panel.mirror, self.panel.clue_spots[clue]
        centers = (center, mirror[center]) if mirror else (center,)
        return (edges_near(self.panel.geometry, centers, radius) for radius in WINDOWS if radius <= self.reach)


@lru_cache(maxsize=2048)
def edges_near(geometry: Geometry, centers: tuple[int, ...], radius: int) -> tuple[int, ...]:
    return tuple(filter(geometry.is_edge, geometry.spots_within(centers, radius)))


def other_lines(panel: Panel, line: Answer, most: int, budget: Budget) -> list[Path]:
    """Return up to so many solutions, each different from this line and the rest. To return fewer is a proof."""
    with closing(Sat(budget)) as sat:
        encoding, found = PanelEncoding(sat, panel), list[Path]()
        encoding.forbid(line)
        while len(found) < most and (assignment := encoding.solve()):
            found.append(encoding.path_in(assignment))
            encoding.forbid(encoding.answer_in(assignment))
        return found


def line_near(panel: Panel, edges: Iterable[int], budget: Budget) -> Path | None:
    """Return a solution that tends to use these edges, or None if there is no solution."""
    with closing(Sat(budget)) as sat:
        encoding, wanted = PanelEncoding(sat, panel), set(edges)
        own = encoding.line.own
        sat.prefer([own[edge] if edge in wanted else -own[edge] for edge in panel.geometry.edges])
        assignment = encoding.solve()
        return encoding.path_in(assignment) if assignment else None
