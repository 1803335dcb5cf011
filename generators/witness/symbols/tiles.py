"""Planting pieces and negatives."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from puzzlesmith.puzzles.shapes import Shape, area_of, orientations, shape_of
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.placements import cell_at
from puzzlesmith.puzzles.witness.symbols.tiles import Negative, Piece, Tile
from puzzlesmith.solvers.witness.listed_tilings import are_few

from ...stream import Stream
from ..draft import Draft, Route
from ..lines.line_set import LineSet
from ..lines.tilings import with_fitting_tiles, with_plausible_tiles
from ..piece_cutting import cut, freely_cut
from ..planter import TRIES, Planter, Setting
from ..sketch import Clues, Materials, Sketch

MAX_SMALL = 49  # cells, up to which a panel with other clues gets only a few pieces
MAX_AREA = 8  # of a region with a negative, or with a piece that is eliminated
MAX_PIECES = 3  # that the search puts in one region. More are a chore to play

piece_at = lru_cache(maxsize=8192)(Piece)  # the generator would make millions


class PiecePlanter(Planter):
    clue = Piece
    share_alone = 0.175
    has_lone_victims = has_slow_test = True
    steps_per_cell = 3
    redealt_share = 0.8
    sifting_cost = 400
    dependent_kinds = (Negative.kind,)
    allows_inner_start = False  # the stretch to the border could run through a piece, on which the rule sets differ

    def plant(self, draft: Draft, setting: Setting) -> bool:
        """Tile a few small regions: large tilings are slow to prove, and a chore to play.

        No two are neighbors, since their pieces would tile them just as well with no line between.
        """
        line, stream, geometry, alone = draft.line, draft.stream, draft.geometry, draft.alone
        limit, extra_symbols = 24 if alone else stream.choice((8, 10, 12)), setting.extra_symbols // 2
        wanted = 1 + (extra_symbols if alone else stream.below(2 + extra_symbols))
        tiled = {line.region_of.get(cell) for cell, symbol in draft.marks.symbols.items() if isinstance(symbol, Piece)}
        for cells in sorted(stream.shuffled(line.regions), key=lambda cells: len(cells) < 3):
            near = {line.region_of.get(other) for c in cells for e in geometry.sides[c] for other in geometry.flanks[e]}
            if len(tiled) < wanted and len(cells) <= limit and near.isdisjoint(tiled):
                shapes, homes = cut(draft, line, cells), draft.free_cells(cells)
                dull = len(cells) == 1 and not alone and len(line.region_of) > 5
                laid = [symbol.shape for symbol in draft.marks.symbols.values() if isinstance(symbol, Piece)]
                is_too_much = not alone and len(line.region_of) <= MAX_SMALL and not are_few(laid + shapes)
                is_wanted = not (dull or is_too_much) and 0 < len(shapes) <= len(homes)
                if is_wanted and draft.try_adding(pieces_at(draft, shapes, homes)):
                    tiled.add(line.region_of[cells[0]])
        return bool(tiled)

    def lone_victims(self, draft: Draft, cells: list[int], homes: list[int], setting: Setting) -> list[Clue]:
        """Return pieces that tile the region, and one more from any region."""
        if len(cells) > MAX_AREA:
            return []
        shapes, others = cut(draft, draft.line, cells), cut(draft, draft.line, draft.stream.choice(draft.line.regions))
        if not (shapes and others):
            return []
        shapes.append(others[0])
        return [*pieces_at(draft, shapes, [homes.pop() for _ in shapes])] if len(homes) > len(shapes) else []

    def stake(self, draft: Draft, cell: int) -> set[int]:
        """Return the pieces of the cell's region, which would lose it."""
        region = draft.line.regions[draft.line.region_of[cell]] if cell in draft.line.region_of else ()
        return {other for other in region if type(draft.marks.symbols.get(other)) is Piece}

    def sift(self, lines: LineSet, own: Clues, clues: Clues, among: int) -> int:
        return with_plausible_tiles(lines, tiles_among(clues), among)

    def sift_slowly(self, lines: LineSet, clues: Clues, among: int) -> int:
        return with_fitting_tiles(lines, tiles_among(clues), among)

    def awkwardness(self, route: Route, flippable: Sequence[int], materials: Materials) -> float:
        """The regions on one side of the line are to be tiled, so each must be about a piece.

        Those on the other side stay empty, so the line must have no room to cut another from them.
        """
        most = materials.pieces.largest

        def cost(side: bool) -> float:
            areas = [len(cells) for cells in route.regions if route.side_of[cells[0]] == side]
            loose = sum(route.side_of.get(cell) != side and route.only_skirts(cell) for cell in flippable)
            return loose + sum(max(0, area - most) for area in areas) / 3 + areas.count(1) / 2

        return min(cost(True), cost(False))

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        return [
            piece_at(place, *materials.pieces.shown(materials.pieces.random_shape(stream), stream)) for place in places
        ]

    def add(self, sketch: Sketch, spot: int) -> bool:
        """Cut its region anew, and put the other pieces where the old ones were, if there were any."""
        return lay_pieces(sketch, spot, sketch.region(spot), [spot])

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        pieces, stream = sketch.materials.pieces, sketch.stream
        sketch.clues[spot] = piece_at(sketch.place(spot), *pieces.shown(pieces.random_shape(stream), stream))
        return True

    def partners(self, sketch: Sketch, spot: int) -> list[int]:
        return [*tile_cells(sketch, spot), *super().partners(sketch, spot)]


class NegativePlanter(Planter):
    clue = Negative
    acts_on_others = is_slow_to_sift = True
    sifting_cost = 5000

    def conflict(self, kinds: Sequence[Planter], colors: int | None, on_grid: bool) -> str:
        if not any(kind.clue is Piece for kind in kinds):
            return "negatives need pieces to cancel; add pieces to the symbols"
        return super().conflict(kinds, colors, on_grid)

    def plant(self, draft: Draft, setting: Setting) -> bool:
        """Place pieces that tile a decoy's region, and a negative for what that region has beyond the line's."""
        line, geometry, stream = draft.line, draft.geometry, draft.stream
        regions = [cells for cells in line.regions if 2 <= len(cells) <= MAX_AREA]
        for _ in range(TRIES if regions else 0):
            cells, rope = stream.choice(regions), draft.rope()
            extra: list[int] = []
            for _ in range(stream.between(1, 3)):
                beside = {
                    other for cell in extra or cells for e in geometry.sides[cell] for other in geometry.flanks[e]
                }
                extra += next(([c] for c in stream.shuffled(sorted(beside - {*cells, *extra})) if rope.flip(c)), [])
            decoy = Route(draft.frame, rope.path())
            grown = decoy.regions[decoy.region_of[cells[0]]]
            if not extra or set(grown) != {*cells, *extra}:
                continue
            shapes, (negative_shape, *more), homes = (
                cut(draft, decoy, grown),
                freely_cut(draft, decoy, extra),
                draft.free_cells(cells),
            )
            # A piece of the negative's own shape would simply cancel it.
            if (
                not more
                and len(homes) > len(shapes) > 0
                and all(area_of(shape) > area_of(negative_shape) for shape in shapes)
            ):
                tiles: list[Clue] = [
                    Negative(draft.place(homes.pop()), negative_shape),
                    *pieces_at(draft, shapes, homes),
                ]
                if draft.try_adding(tiles, (Negative.kind, decoy)):
                    return True
        return False

    def sift(self, lines: LineSet, own: Clues, clues: Clues, among: int) -> int:
        """Leave the lines to the pieces' own `sift`. With no piece, none is left."""
        return among if any(type(clue) is Piece for clue in clues.values()) else 0

    def awkwardness(self, route: Route, flippable: Sequence[int], materials: Materials) -> float:
        return math.inf

    def add(self, sketch: Sketch, spot: int) -> bool:
        """Grow its region by a few cells, cut that into pieces, and give it the shape of what was added."""
        grid, stream, cells = sketch.frame.board, sketch.stream, sketch.region(spot)
        assert isinstance(grid, Grid)
        extra: list[int] = []
        for _ in range(stream.choice((1, 1, 2, 2, 3))):
            beside = {other for cell in extra or cells for _, other in sketch.geometry.across[cell]}
            extra += stream.shuffled(sorted(beside.difference(cells, extra)))[:1]
        shape = shape_of(cell_at(grid, cell) for cell in extra)
        if not extra or len(shape[0]) > len(extra) or not lay_pieces(sketch, spot, cells + extra, []):
            return False
        sketch.clues[spot] = Negative(sketch.place(spot), shape)
        # A piece of the negative's own shape would simply cancel it.
        return all(
            getattr(sketch.clues[cell], "shape", ()) != shape for cell in tile_cells(sketch, spot) if cell != spot
        )

    def partners(self, sketch: Sketch, spot: int) -> list[int]:
        return [*tile_cells(sketch, spot), *super().partners(sketch, spot)]


def tiles_among(clues: Clues) -> dict[int, Tile]:
    return {cell: tile for cell, tile in clues.items() if isinstance(tile, Tile) and tile.shape}


def tiled_area(clues: Clues) -> int:
    return sum(area_of(tile.shape) for tile in tiles_among(clues).values())


def tile_cells(sketch: Sketch, cell: int) -> list[int]:
    """Return the cells of the pieces and negatives in this one's region."""
    return [other for other, symbol in sketch.symbols_with(cell).items() if isinstance(symbol, Tile)]


def lay_pieces(sketch: Sketch, cell: int, area: list[int], first_homes: list[int]) -> bool:
    """Replace the tiles of the cell's region by pieces that tile the area. Return False if there are none."""
    assert isinstance(sketch.frame.board, Grid)
    old, pieces = tile_cells(sketch, cell), sketch.materials.pieces
    homes = [*first_homes, *sketch.stream.shuffled(old), *sketch.homes(cell)][:MAX_PIECES]
    shapes = sketch.usable.issuperset(old) and pieces.cut(sketch.frame.board, area, len(homes), sketch.stream)
    if shapes:
        sketch.remove(old)
        for home, shape in zip(homes, sketch.stream.shuffled(shapes), strict=False):
            sketch.clues[home] = piece_at(sketch.place(home), *pieces.shown(shape, sketch.stream))
    return bool(shapes)


def pieces_at(draft: Draft, shapes: Sequence[Shape], homes: Sequence[int]) -> list[Piece]:
    """Return the shapes as pieces in these cells. Some may turn, and are then shown in a random orientation."""
    if own := draft.supply.pieces:
        return [
            piece_at(draft.place(cell), *own.shown(shape, draft.stream))
            for shape, cell in zip(shapes, homes, strict=False)
        ]
    pieces = []
    for shape, cell in zip(shapes, homes, strict=False):
        turns = orientations(shape, not draft.alone and draft.stream.chance(0.25))
        pieces.append(Piece(draft.place(cell), draft.stream.choice(turns), turn=len(turns) > 1))
    return pieces
