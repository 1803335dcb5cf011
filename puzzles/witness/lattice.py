"""Building a grid panel from formats that give one lattice point at a time."""

from __future__ import annotations

from ..errors import PuzzleError
from .boards import Grid, check_size, lattice_point
from .clue import Clue
from .kinds import BUILT_IN_KINDS
from .panel import Panel
from .rule_sets import Rules


def reading_order(place: str) -> tuple[int, int]:
    return lattice_point(place)[::-1]


class Lattice:
    """Collects a panel's parts, and puts them in reading order, so that all such formats agree."""

    def __init__(self, columns: int, rows: int, pillar: bool = False) -> None:
        check_size(columns // 2, rows // 2)
        if rows % 2 == 0 or columns % 2 == pillar:
            shape = "a pillar has an even number of columns" if pillar else "a flat board has odd numbers of both"
            shape += " and an odd number of rows" * pillar
            raise PuzzleError(f"the lattice has {columns} columns and {rows} rows, but {shape}")
        self.size, self.pillar = (columns // 2, rows // 2), pillar
        self.starts: set[str] = set()
        self.ends: dict[str, str | None] = {}  # and the way that each points, if it is known
        self.missing: set[str] = set()
        self.clues: set[Clue] = set()

    def panel(self, symmetry: str | None, rules: Rules) -> Panel:
        clues = sorted(self.clues, key=lambda clue: (reading_order(clue.at), clue.home == "edge"))
        # The site lets a start or an end stay on an edge that is taken away. No line can use it there.
        self.starts = self.starts - self.missing or self.starts
        self.ends = {place: way for place, way in self.ends.items() if place not in self.missing} or self.ends
        try:
            return Panel(
                Grid(*self.size, self.pillar, frozenset(self.missing)),
                tuple(sorted(self.starts, key=reading_order)),
                tuple(sorted(self.ends, key=reading_order)),
                tuple(clues),
                symmetry,
                rules,
                tuple((place, way) for place, way in self.ends.items() if way),
            )
        except PuzzleError as error:
            raise PuzzleError(error.cause) from None  # its field is our record's, not this format's


def grid_of(panel: Panel) -> Grid:
    """Return the panel's grid. Raises `PuzzleError`, naming what a writer would lose, if it has none."""
    if not isinstance(panel.board, Grid):
        raise PuzzleError("the board, which is not a grid")
    return panel.board


def require_built_in(panel: Panel) -> None:
    """Raise `PuzzleError` if the panel has a user's own symbol, which no other tool's format can hold."""
    for clue in panel.clues:
        if clue.kind not in BUILT_IN_KINDS:
            raise PuzzleError(f"the {clue.kind} at {clue.at}")
