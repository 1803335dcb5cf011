"""The baseline: depth-first search that prunes closed-off regions, as the known solvers do.

It shares the plain rules checker with the product and nothing of the engines, so it is also the oracle
of the property tests. It prunes only where that is plainly sound, and is otherwise exhaustive.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.puzzles.witness.clue import Region
from puzzlesmith.puzzles.witness.line import Drawing, Path, answer_of, equal_paths
from puzzlesmith.puzzles.witness.regions import flood
from puzzlesmith.puzzles.witness.symbols.eliminators import check_region
from puzzlesmith.solvers.budget import Budget


class Search:
    def __init__(self, panel: Panel, budget: Budget) -> None:
        self.panel, self.budget, self.geometry, self.mirror = panel, budget, panel.geometry, panel.mirror
        geometry, marks = self.geometry, panel.marks
        barred = marks.breaks.keys() | geometry.missing
        barred |= {self.mirror[spot] for spot in barred} if self.mirror else set()
        self.barred, self.ends, self.dots = barred, set(panel.end_spots), set(marks.dots)
        self.onward = [[s for s in near if not geometry.is_cell(s) and s not in barred] for near in geometry.touching]
        self.owned = {**marks.dots, **marks.symbols}
        self.border = set(geometry.border)
        self.prunes = not self.mirror and not geometry.outside
        self.needs_every_dot = all(symbol.kind != "eliminator" for symbol in marks.symbols.values())
        self.path: Path = []
        self.used: set[int] = set()

    def paths(self) -> Iterator[Path]:
        for start in self.panel.start_spots:
            if start not in self.barred:
                yield from self.extend(start, self.ends)

    def extend(self, spot: int, ends: set[int]) -> Iterator[Path]:
        """Yield each solution that goes on from this spot. `ends` are those that are neither passed nor closed off."""
        path, used, mirror = self.path, self.used, self.mirror
        path.append(spot)
        used.add(spot)
        if spot in ends:
            if self.is_solution():
                yield path.copy()
            ends = ends - {spot}
        if self.prunes and len(path) > 4 and path[-3] in self.border and len(self.geometry.flanks[path[-4]]) == 2:
            ends = self.after_closing(ends)
        for step in self.onward[spot] if ends else ():
            if step not in used and not (mirror and (mirror[step] in used or mirror[step] == step)):
                yield from self.extend(step, ends)
        used.remove(path.pop())
        if not len(path) % 8:
            self.budget.check()

    def is_solution(self) -> bool:
        if self.needs_every_dot and not self.mirror and not self.dots <= self.used:
            return False
        return not faults_as_held(self.panel, self.path, self.panel.marks, self.budget.check)

    def after_closing(self, ends: set[int]) -> set[int]:
        """Return the ends still open once the line turns along the border; none if a region left behind fails."""
        geometry, path = self.geometry, self.path
        drawing = Drawing(geometry, path)
        behind = [edge for edge in geometry.touching[path[-3]] if edge not in self.used]
        for spots in flood(geometry, set(drawing.walls), behind):
            if not set(geometry.touching[path[-1]]).isdisjoint(spots):
                continue
            clues = {s: self.owned[s] for s in spots if s in self.owned and s not in drawing.covered}
            if check_region(Region(self.panel, drawing, spots, clues, self.budget.check)):
                return set()
            ends = ends.difference(spots)
        return ends


def solutions(panel: Panel, budget: Budget | None = None) -> Iterator[Answer]:
    """Yield each drawing once. Raises `OutOfBudget` if the budget runs out first."""
    seen: set[tuple[int, ...]] = set()
    for path in Search(panel, budget or Budget()).paths():
        if tuple(path) not in seen:
            seen.update(map(tuple, equal_paths(path, panel.mirror)))
            yield answer_of(panel.geometry, path)


def count(panel: Panel, most: int | None = None) -> int:
    return len(list(islice(solutions(panel), most)))
