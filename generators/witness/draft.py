"""A panel in the making: its line, and more clues than it will need."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from puzzlesmith.puzzles.witness import Break, Dot, Panel, Square, Triangle
from puzzlesmith.puzzles.witness.checker import Marks, faults_as_held
from puzzlesmith.puzzles.witness.clues import Clue
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Drawing, Path
from puzzlesmith.puzzles.witness.regions import cell_regions, closed_spots, flood

from ..stream import Stream
from .request import PINNING


class Stock(NamedTuple):
    """A board's plain clues by spot, made once."""

    dots: dict[int, Dot]
    breaks: dict[int, Break]
    square: Callable[[int, str], Square]
    triangle: Callable[[int, int], Triangle]


@lru_cache(maxsize=4)
def stock_of(geometry: Geometry) -> Stock:
    names = geometry.names
    return Stock(
        {spot: Dot(names[spot]) for spot in (*geometry.nodes, *geometry.edges)},
        {edge: Break(names[edge]) for edge in geometry.edges},
        cache(lambda cell, color: Square(names[cell], color)),
        cache(lambda cell, count: Triangle(names[cell], count)),
    )


class Course:
    """A line on the frame, and the regions that it makes."""

    def __init__(self, frame: Panel, path: Path) -> None:
        self.frame, self.path = frame, path
        self.drawing = Drawing(frame._geometry, path, frame._mirror)
        self.covered = self.drawing.covered

    @cached_property
    def regions(self) -> list[list[int]]:
        """Each region's cells."""
        geometry = self.frame._geometry
        if geometry.is_simple and not self.frame.symmetry:
            return list(map(sorted, cell_regions(geometry, self.drawing.walls, geometry.cells)))
        closed = closed_spots(geometry, self.drawing, self.frame._marks.dots)
        return [sorted(filter(geometry.is_cell, spots)) for spots in flood(geometry, closed, geometry.cells)]

    @cached_property
    def region_of(self) -> dict[int, int]:
        return {cell: index for index, cells in enumerate(self.regions) for cell in cells}

    def drawn_sides(self, cell: int) -> int:
        return len(self.covered.intersection(self.frame._geometry.sides[cell]))


class Draft:
    """Every clue added holds for the line, and for each decoy.

    A *decoy* is a line that would be a solution but for one kind of clue. Keeping one is how such a
    kind is sure to matter.
    """

    def __init__(self, frame: Panel, path: Path, kinds: Collection[str], stream: Stream) -> None:
        self.frame, self.geometry, self.stream = frame, frame._geometry, stream
        self.kinds = kinds
        # Without another kind to fall back on, stars and pieces must do all the work.
        self.alone = PINNING.isdisjoint(kinds) and "squares" not in kinds
        self.line = Course(frame, path)
        self.decoys: dict[str, Course] = {}  # by the kind of clue that alone rules it out
        self.marks = frame._marks.copy()

    def panel(self) -> Panel:
        """The setter's clues as they were, then the others in reading order."""
        fixed, marks, breaks = self.frame._marks, self.marks, stock_of(self.geometry).breaks
        added: dict[int, Clue] = {edge: breaks[edge] for edge in marks.breaks - fixed.breaks}
        added |= {spot: dot for spot, dot in marks.dots.items() if spot not in fixed.dots}
        added |= {cell: symbol for cell, symbol in marks.symbols.items() if cell not in fixed.symbols}
        return self.frame._with_clues((*self.frame.clues, *map(added.__getitem__, sorted(added))), marks.copy())

    def covered_by_lines(self, kind: str) -> list[set[int]]:
        """What is covered by each line that a clue of this kind must allow."""
        return [self.line.covered, *(decoy.covered for own, decoy in self.decoys.items() if own != kind)]

    def free(self, cells: Iterable[int]) -> list[int]:
        """The empty ones of these cells, in random order."""
        return self.stream.shuffled(cell for cell in cells if cell not in self.marks.symbols)

    def place(self, spot: int) -> str:
        return self.geometry.names[spot]

    def try_adding(self, clues: Sequence[Clue], decoy: tuple[str, Course] | None = None) -> bool:
        """Add these clues, and the decoy that goes with them, if the rules checker then accepts every line."""
        marks = self.marks.copy()
        for clue in clues:
            if (spot := self.geometry.spot[clue.at]) in marks.symbols or spot in marks.dots or spot in marks.breaks:
                return False
            marks.put(spot, clue)
        decoys = self.decoys | dict([decoy] if decoy else [])
        for kind, course in ("", self.line), *decoys.items():
            others = Marks(
                set() if kind == "break" else marks.breaks,
                {} if kind == "dot" else marks.dots,
                {cell: symbol for cell, symbol in marks.symbols.items() if symbol.kind != kind},
            )
            if faults_as_held(self.frame, course.path, others):
                return False
        self.marks, self.decoys = marks, decoys
        return True
