"""Finding a panel's other lines as its clues are taken away, in one incremental solver."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Break, Dot, Panel, Square, Triangle
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Path, answer_of, path_of

from ..budget import Budget
from ..sat import NAME, Sat
from .model import PanelModel

# The radii, in half edges, of the windows in which a rival is sought before the whole board is.
WINDOWS = (6, 14, 28)
# A search that has cut this many stray loops will most likely cut thousands, and a fresh panel costs less.
MOST_ROUNDS = 400


class PanelRivals:
    """See `RivalSearch`."""

    engine = NAME

    def __init__(self, panel: Panel, solution: Answer, budget: Budget) -> None:
        path = path_of(panel._geometry, solution)
        assert isinstance(path, list)
        self.panel, self.sat = panel, Sat(budget)
        self.monotone = {Dot, Break, Square, Triangle}.issuperset(map(type, panel.clues))
        self.model = PanelModel(self.sat, panel, switchable=True)
        self.model.line.forbid(path)
        self.reach = max((r for r in WINDOWS if 5 * r * r < len(panel._geometry.names)), default=0)
        own, drawn, edges = self.model.line.own, set(path), panel._geometry.edges if self.reach else ()
        self.planted = {edge: own[edge] if edge in drawn else -own[edge] for edge in edges}

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        """Most rivals leave the solution only near the missing clue, and are far quicker to find there."""
        present = self.model.present
        clues = [-present[clue] for clue in without] + [present[clue] for clue in kept]
        for window in self.windows(min(without)) if without and self.reach else ():
            beyond = self.planted.copy()
            for edge in window:
                del beyond[edge]
            if path := self.model.next_path([*beyond.values(), *clues], MOST_ROUNDS):
                return answer_of(self.panel._geometry, path)
        path = self.model.next_path(clues, MOST_ROUNDS)
        return answer_of(self.panel._geometry, path) if path else None

    def windows(self, clue: int) -> Iterator[tuple[int, ...]]:
        """Ever more edges round the clue, while they are a small part of the board."""
        mirror, center = self.panel._mirror, self.panel._clue_spots[clue]
        centers = (center, mirror[center]) if mirror else (center,)
        return (edges_near(self.panel._geometry, centers, radius) for radius in WINDOWS if radius <= self.reach)

    def blamed(self) -> set[int]:
        first = self.model.present[0] if self.model.present else 0
        return {literal - first for literal in self.sat.core() if literal > 0}

    def settle(self, clues: Sequence[int], *, present: bool) -> None:
        switches, sign = self.model.present, 1 if present else -1
        self.sat.extend([(sign * switches[clue],) for clue in clues])

    def close(self) -> None:
        self.sat.close()


@lru_cache(maxsize=2048)
def edges_near(geometry: Geometry, centers: tuple[int, ...], radius: int) -> tuple[int, ...]:
    near = rim = set(centers)
    for _ in range(radius):
        rim = {other for spot in rim for other in geometry.touching[spot]} - near
        near = near | rim
    return tuple(filter(geometry.is_edge, near))


def line_near(panel: Panel, edges: Iterable[int], budget: Budget) -> Path | None:
    """A solution, if there is one, that leans toward these edges."""
    with closing(Sat(budget)) as sat:
        model, wanted = PanelModel(sat, panel), set(edges)
        own = model.line.own
        sat.prefer([own[edge] if edge in wanted else -own[edge] for edge in panel._geometry.edges])
        return model.next_path()
