"""A panel's places as a person would name them, such as "the top-left cell". Rows and columns count from 1."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from ..facts import joined
from ..shapes import area_of
from .boards import Grid
from .clue import Clue
from .data import PanelData
from .placements import cell_at
from .symbols.tiles import Tile

SIDES = "top", "right", "bottom", "left"
WAYS = "up", "right", "down", "left"
THIRDS = ("top left", "top", "top right"), ("left", "middle", "right"), ("bottom left", "bottom", "bottom right")


class PlaceNames:
    """Each method that takes spots gives their coordinates too, in brackets, unless it says that it is bare."""

    def __init__(self, panel: PanelData) -> None:
        self.panel, self.geometry = panel, panel.geometry
        self.grid = panel.board if isinstance(panel.board, Grid) else None

    def spot(self, spot: int) -> str:
        return f"{self.bare(spot)} ({self.geometry.names[spot]})"

    def bare(self, spot: int) -> str:
        """Return the name of a node, an edge or a cell, without its coordinates."""
        for word, tips in ("start", self.panel.start_spots), ("end", self.panel.end_spots):
            if spot in tips:
                return f"the {word}" if len(tips) == 1 else f"the {word} at the {self.third(spot)}"
        geometry = self.geometry
        if not self.grid or not geometry.cells:
            return f"the {geometry.kind_of(spot).split()[1]} at the {self.third(spot)}"
        if geometry.is_cell(spot):
            return self.bare_cell(spot)
        if geometry.is_edge(spot):
            cell = geometry.flanks[spot][-1]
            return f"the {self.side(spot, cell)} side of {self.bare_cell(cell)}"
        cells = {cell for edge in geometry.touching[spot] for cell in geometry.flanks[edge]}
        return f"{self.corner(spot, max(cells))} of {'the board' if len(cells) == 1 else self.bare_cell(max(cells))}"

    def bare_cell(self, cell: int) -> str:
        if not (grid := self.grid):
            return self.bare(cell)
        column, row = (each + 1 for each in cell_at(grid, cell))
        if min(grid.width, grid.height) > 1 and not grid.pillar:
            if row in (1, grid.height) and column in (1, grid.width):
                return f"the {'top' if row == 1 else 'bottom'}-{'left' if column == 1 else 'right'} cell"
            if (2 * row - 1, 2 * column - 1) == (grid.height, grid.width):
                return "the middle cell"
        return f"the cell in row {row}, column {column}"

    def side(self, edge: int, cell: int) -> str:
        """Return which side of a grid's cell the edge is, such as "top"."""
        return SIDES[self.heading(cell, edge)]

    def corner(self, node: int, cell: int) -> str:
        """Return which corner of the cell the node is, bare."""
        if not self.grid:
            return f"the corner {self.geometry.names[node]}"
        across, down = self.offset(cell, node)
        return f"the {'top' if down < 0 else 'bottom'}-{'left' if across < 0 else 'right'} corner"

    def offset(self, spot: int, beside: int) -> tuple[int, int]:
        """Return how far across and down a neighboring spot of a grid is, round a pillar if need be."""
        assert self.grid
        (y, x), (to_y, to_x) = (divmod(each, self.grid.columns) for each in (spot, beside))
        across = to_x - x
        return across if abs(across) < 2 else -1 if across > 0 else 1, to_y - y

    def heading(self, spot: int, beside: int) -> int:
        """Return the way to a neighboring spot of a grid, as an index of `WAYS`."""
        return ((0, -1), (1, 0), (0, 1), (-1, 0)).index(self.offset(spot, beside))

    def third(self, spot: int) -> str:
        """Return the ninth of the board that has the spot, such as "top left"."""
        column, row = (
            min(int(3 * (own - low) / (high - low)), 2) if high > low else 1
            for own, (low, high) in zip(self.geometry.points[spot], self.extent, strict=True)
        )
        return THIRDS[row][column]

    @cached_property
    def extent(self) -> list[tuple[float, float]]:
        return [(min(axis), max(axis)) for axis in zip(*self.geometry.points, strict=True)]

    def edges(self, edges: Collection[int], subject: int | None = None) -> str:
        """Return some edges as sides of few cells. The `subject` is a cell that may be called "it"."""
        if not self.grid or not self.geometry.cells:
            return joined([self.spot(edge) for edge in edges])
        return joined(list(self.sides_of_cells(set(edges), subject)))

    def sides_of_cells(self, edges: set[int], subject: int | None) -> Iterator[str]:
        geometry = self.geometry
        while edges:
            counts = Counter(cell for edge in edges for cell in geometry.flanks[edge])
            cell = max(counts, key=lambda each: (each == subject, counts[each], each in self.panel.marks.symbols, each))
            own = sorted(edges.intersection(geometry.sides[cell]), key=lambda edge: self.heading(cell, edge))
            edges.difference_update(own)
            sides = f"{joined([self.side(edge, cell) for edge in own])} side{'s' * (len(own) > 1)}"
            name = f"its {sides}" if cell == subject else f"the {sides} of {self.bare_cell(cell)}"
            yield f"{name} ({self.coordinates(own)})"

    def coordinates(self, spots: Sequence[int]) -> str:
        return " ".join(self.geometry.names[spot] for spot in spots)

    def clue(self, position: int) -> str:
        """Return a clue, such as "the red star in the top-left cell (1,1)". One that has no like needs no place."""
        clue, spot = self.panel.clues[position], self.panel.clue_spots[position]
        name = sort_of(clue)
        if self.sorts[name] > 1:
            place = self.bare(spot)
            name += f" {'in' if clue.home == 'cell' else 'at' if spot in self.geometry.steps else 'on'} {place}"
        return f"the {name.replace('in the cell in', 'in')} ({clue.at})"

    @cached_property
    def sorts(self) -> Counter[str]:
        return Counter(map(sort_of, self.panel.clues))


def sort_of(clue: Clue) -> str:
    """Return what a clue is, such as "red star", "triangle of 2" or "4-cell piece"."""
    if isinstance(clue, Tile):
        return f"{unusual_color(clue)}{area_of(clue.shape)}-cell {clue.kind}"
    return f"{unusual_color(clue)}{clue.kind}{clue.qualifier()}"


def unusual_color(clue: Clue) -> str:
    """Return its color and a space, or "" if it has its kind's usual color."""
    return f"{clue.color} " * (clue.color != clue.usual_color)
