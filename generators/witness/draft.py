"""A panel in the making: its line, and more clues than it will need."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.data import Marks
from puzzlesmith.puzzles.witness.line import Drawing, Path
from puzzlesmith.puzzles.witness.regions import cells_by_region

from ..stream import Stream
from .piece_sets import PieceSet
from .random_lines import Rope


class Route:
    """A line on the frame, and the regions that it makes."""

    def __init__(self, frame: Panel, path: Path) -> None:
        self.frame, self.path = frame, path
        self.drawing = Drawing(frame.geometry, path, frame.mirror)
        self.covered = self.drawing.covered

    @cached_property
    def regions(self) -> list[list[int]]:
        """Return each region's cells."""
        return cells_by_region(self.frame, self.drawing, self.frame.marks.dots)

    @cached_property
    def region_of(self) -> dict[int, int]:
        """Return the index of each cell's region."""
        return {cell: index for index, cells in enumerate(self.regions) for cell in cells}

    @cached_property
    def side_of(self) -> dict[int, bool]:
        """Return a side for each cell, which changes wherever the line parts two regions, if that can be."""
        across, region_of, side = self.frame.geometry.across, self.region_of, dict[int, bool]()
        for first in region_of:
            todo = [] if first in side else [first]
            side.setdefault(first, True)
            for cell in todo:
                for _, other in across[cell]:
                    if other not in side and other in region_of:
                        side[other] = side[cell] == (region_of[cell] == region_of[other])
                        todo.append(other)
        return side

    def only_skirts(self, cell: int) -> bool:
        """Return whether the line meets the cell only along the border. Going round it the other way cuts it off."""
        return not any(edge in self.covered for edge, _ in self.frame.geometry.across[cell])

    def can_flip(self, cell: int) -> bool:
        """Return whether the line runs along one stretch of the cell, and leaves the rest free for the other way."""
        drawn = self.drawn_sides(cell)
        return drawn > 0 and len(self.covered.intersection(self.frame.geometry.corners[cell])) == drawn + 1

    def drawn_sides(self, cell: int) -> int:
        """Return how many of the cell's sides the line covers."""
        return len(self.covered.intersection(self.frame.geometry.sides[cell]))


class Supply(NamedTuple):
    """What a request says that a draft's clues are made of. Where a field is empty, the planters choose."""

    palette: Sequence[str] = ()
    dot_colors: Sequence[str] = ()
    pieces: PieceSet | None = None
    holes: frozenset[int] = frozenset()  # cells that hold nothing
    favors_nodes: bool = False  # whether to keep dots on nodes rather than on edges, as the game does


class Draft:
    """A panel's frame and line, with the clues added so far. Each holds for the line, and for each decoy.

    A *decoy* is a line that would be a solution but for one kind of clue. Keeping one is how such a
    kind is sure to matter.
    """

    def __init__(self, frame: Panel, path: Path, stream: Stream, *, alone: bool, supply: Supply) -> None:
        """Start with the frame's clues. `alone` says that no kind fills the board, so strong symbols do it all."""
        self.frame, self.geometry, self.stream, self.alone = frame, frame.geometry, stream, alone
        self.line, self.supply = Route(frame, path), supply
        self.decoys: dict[str, Route] = {}  # by the kind of clue that alone rules it out
        self.marks = frame.marks.copy()

    def panel(self) -> Panel:
        """Return the panel, with the setter's clues as they were and then the others in reading order."""
        fixed, marks = self.frame.marks, self.marks
        added = {edge: gap for edge, gap in marks.breaks.items() if edge not in fixed.breaks}
        added |= {spot: dot for spot, dot in marks.dots.items() if spot not in fixed.dots}
        added |= {cell: symbol for cell, symbol in marks.symbols.items() if cell not in fixed.symbols}
        return self.frame.with_fitting_clues((*self.frame.clues, *map(added.__getitem__, sorted(added))), marks.copy())

    def covered_by_lines(self, kind: str) -> list[set[int]]:
        """Return the spots covered by each line that a clue of this kind must allow, the solution's first."""
        return [self.line.covered, *(decoy.covered for decoy_kind, decoy in self.decoys.items() if decoy_kind != kind)]

    def free_cells(self, cells: Iterable[int]) -> list[int]:
        """Return the empty ones of these cells, in random order."""
        return self.stream.shuffled(
            cell for cell in cells if cell not in self.marks.symbols and cell not in self.supply.holes
        )

    def place(self, spot: int) -> str:
        """Return the spot's name as a place."""
        return self.geometry.names[spot]

    def taken_track(self) -> set[int]:
        """Return the nodes and edges that can take no further clue. One beside a hole would change the regions."""
        frame, marks, geometry = self.frame, self.marks, self.geometry
        return {*frame.start_spots, *frame.end_spots, *marks.dots, *marks.breaks, *geometry.missing, *geometry.fringe}

    def rope(self) -> Rope:
        """Return a copy of the line that can be pulled across cells."""
        return Rope(self.geometry, self.line.path, self.frame.mirror)

    def try_adding(self, clues: Sequence[Clue], decoy: tuple[str, Route] | None = None) -> bool:
        """Add the clues, and their decoy, if the rules checker then accepts every line. Return whether it did."""
        marks = self.marks.copy()
        for clue in clues:
            if (spot := self.geometry.spot[clue.at]) in marks.symbols or spot in marks.dots or spot in marks.breaks:
                return False
            marks.holding(clue)[spot] = clue
        if not self.supply.holes.isdisjoint(marks.symbols):
            return False
        decoys = self.decoys | dict([decoy] if decoy else [])
        if faults_as_held(self.frame, self.line.path, marks):
            return False
        for kind, route in decoys.items():
            others = (
                {spot: clue for spot, clue in table.items() if clue.kind != kind}
                for table in (marks.breaks, marks.dots, marks.symbols)
            )
            if faults_as_held(self.frame, route.path, Marks(next(others), next(others), next(others))):
                return False
        self.marks, self.decoys = marks, decoys
        return True
