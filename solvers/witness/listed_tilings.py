"""A few small pieces, decided apart from the line: list every region that they can tile, and choose among those.

That spares the solver the search through placements, which is most of its work as such a panel is pruned.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import combinations

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.shapes import Shape, area_of, orientations
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.bit_grid import BitGrid, bit_grid_of
from puzzlesmith.puzzles.witness.placements import placements
from puzzlesmith.puzzles.witness.rims import always_divides
from puzzlesmith.puzzles.witness.symbols.tiles import Tile

from .encoding import PanelEncoding
from .kinds import CLAUSE_ORDER, TILES
from .selectors import Selectors
from .symbols.tiles import tiles_among

MAX_PIECES = 3
MAX_AREA = 12  # of them all


def are_few(shapes: Collection[Shape]) -> bool:
    """Return whether pieces of these shapes tile few enough regions to list."""
    return len(shapes) <= MAX_PIECES and sum(map(area_of, shapes)) <= MAX_AREA


def has_few_tilings(panel: Panel) -> bool:
    """Return whether it has a few small pieces, nothing that acts on them, and one line from rim to rim."""
    shapes, grid = [symbol.shape for symbol in panel.symbols if isinstance(symbol, Tile)], panel.board
    is_plain = isinstance(grid, Grid) and grid.is_plain and not panel.symmetry and always_divides(panel)
    is_acted_on = any(
        symbol.removes_faults or (isinstance(symbol, Tile) and symbol.is_negative) for symbol in panel.symbols
    )
    return bool(shapes) and all(shapes) and are_few(shapes) and is_plain and not is_acted_on


class ListedTilingsEncoding(PanelEncoding):
    """For a panel that `has_few_tilings`. It can remove clues, but not disable them."""

    def add_kinds(self, clues: Selectors) -> None:
        for kind in CLAUSE_ORDER:
            if kind is not TILES:
                kind.add_clauses(self.regions, clues)
        assert isinstance(self.puzzle.board, Grid)
        sat, grid, wall = self.sat, bit_grid_of(self.puzzle.board), self.line.wall
        pieces = {piece.spot: piece for piece in tiles_among(clues)}
        choices: dict[int, list[int]] = {cell: [] for cell in pieces}
        for size in range(1, len(pieces) + 1):
            for some in combinations(pieces, size):
                for region in regions_tiled_by({cell: pieces[cell].clue for cell in some}, grid):
                    chosen, inner = sat.new(), grid.edges_within(region)
                    sat.extend([(-chosen, -wall[edge]) for edge in members(inner)])
                    sat.extend([(-chosen, wall[edge]) for edge in members(grid.edges_beside(region) ^ inner)])
                    for cell, piece in pieces.items():
                        if region >> cell & 1:
                            sat.add([-chosen, piece.present if cell in some else -piece.present])
                            choices[cell] += [chosen] * (cell in some)
        sat.extend([(-pieces[cell].present, *chosen) for cell, chosen in choices.items()])


def regions_tiled_by(pieces: Mapping[int, Tile], grid: BitGrid) -> Iterator[int]:
    """Yield the mask of each region that these pieces tile, that holds their cells, and that reaches the rim.

    While one of their cells is bare, some piece must cover it. After that, one must lie against those that are laid.
    """
    homes, area = mask_of(pieces), sum(area_of(piece.shape) for piece in pieces.values())
    ys, xs = zip(*(divmod(cell, grid.columns) for cell in pieces), strict=True)
    to_rim = min(min(xs), min(ys), grid.columns - 1 - max(xs), grid.board.rows - 1 - max(ys)) // 2
    if (max(xs) - min(xs) + max(ys) - min(ys)) // 2 + to_rim >= area:
        return
    layings = [layings_of(grid, orientations(piece.shape, piece.turn)) for piece in pieces.values()]
    states = {(0, (1 << len(pieces)) - 1)}  # the cells that are covered, and the pieces that are left
    for _ in pieces:
        grown = set()
        for covered, left in states:
            bare = homes & ~covered
            cells = [bare.bit_length() - 1] if bare else list(members(grid.step(covered) ^ covered))
            for index in members(left):
                over, rest = layings[index], left ^ 1 << index
                grown.update([(covered | laid, rest) for cell in cells for laid in over[cell] if not laid & covered])
        states = grown
    for region, _ in sorted(states):
        if region & homes == homes and region & grid.rim_cells and grid.is_joined(region):
            yield region


@lru_cache(maxsize=512)
def layings_of(grid: BitGrid, shapes: tuple[Shape, ...]) -> Mapping[int, list[int]]:
    """Return, for each cell, the masks of the placements that cover it."""
    over = defaultdict(list)
    for placement in placements(grid.board, shapes):
        mask = mask_of(placement.cells)
        for cell in placement.cells:
            over[cell].append(mask)
    return over
