"""Pieces with no negative in their region: each lies in that region, and each cell there has one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from puzzlesmith.puzzles.shapes import Shape, squares_of
from puzzlesmith.puzzles.witness.placements import Placement, placements
from puzzlesmith.solvers.sat.gates import any_of
from puzzlesmith.solvers.sat.solver import FALSE, TRUE

from .sides import has_sides
from .tiles import Placed, Tiles, area_sum, by_sort


class Tilings:
    """`plain` says, by each piece's cell, that it is alive and has no negative beside it."""

    def __init__(self, tiles: Tiles) -> None:
        sat, regions = self.sat, self.regions = tiles.sat, tiles.regions
        self.grid = tiles.grid
        self.placements: dict[int, Placement] = {}  # by the variable that chooses it
        self.plain = {piece.spot: sat.both(piece.alive, -tiles.mixed[piece.spot]) for piece in tiles.pieces}
        # Where the line has two sides, a piece across it would lie in two regions.
        self.bars_the_line = not regions.panel.rules.line_through_pieces or has_sides(regions.panel)
        tiled, over = regions.layer(), defaultdict[int, list[int]](list)
        for cell, plain in self.plain.items():
            inside = regions.region(cell)
            sat.extend([(-plain, -inside[other], tiled[other]) for other in regions.cells if inside[other] != FALSE])
        for sort, pieces in by_sort(tiles.pieces).items():
            for cell, covered in self.lay(sort.shapes, pieces).items():
                over[cell].append(covered)
        for cell in regions.cells:
            sat.add([-tiled[cell], *over[cell]])
            sat.extend([(-covered, tiled[cell]) for covered in over[cell]])
            sat.at_most(over[cell], [TRUE])
        squares = area_sum(tiles.pieces, lambda piece: self.plain[piece.spot])
        sat.equal([tiled[cell] for cell in regions.cells], squares)

    def lay(self, shapes: tuple[Shape, ...], pieces: list[Placed]) -> dict[int, int]:
        """Choose a placement for each of these plain pieces. Return, by cell, a literal: one of them covers it."""
        sat, regions, over = self.sat, self.regions, defaultdict[int, list[int]](list)
        sat.budget.check()
        options = list(self.placements_for(shapes, pieces))
        chosen = dict(zip(sat.several(len(options)), options, strict=True))
        self.placements |= chosen
        sat.equal(list(chosen), [self.plain[piece.spot] for piece in pieces])
        if self.bars_the_line:
            drawn = regions.line.covered
            sat.extend([(-own, -drawn[edge]) for own, placement in chosen.items() for edge in placement.spans])
        for own, placement in chosen.items():
            for cell in placement.cells:
                over[cell].append(own)
        covered, layers = {cell: any_of(sat, over[cell]) for cell in over}, [regions.region(p.spot) for p in pieces]
        sat.extend([(-covered[cell], *[inside[cell] for inside in layers]) for cell in over])
        if len(pieces) > 1:
            for some in over.values():
                sat.at_most(some, [TRUE])
            self.share_out(chosen, pieces, is_in_one_region=self.bars_the_line and is_joined(shapes[0]))
        return covered

    def placements_for(self, shapes: tuple[Shape, ...], pieces: Sequence[Placed]) -> Iterator[Placement]:
        """Yield those that lie in the room of one of the pieces, and do not lap themselves round a pillar."""
        room_of = self.regions.room_of
        rooms = [{part for part in room_of if room_of[part] == room} for room in {room_of[p.spot] for p in pieces}]
        for placement in placements(self.grid, shapes):
            cells = set(placement.cells)
            if len(cells) == len(placement.cells) and any(map(cells.issubset, rooms)):
                yield placement

    def share_out(self, chosen: dict[int, Placement], pieces: list[Placed], *, is_in_one_region: bool) -> None:
        """Each region has as many of these placements, by their first cells, as it has of these pieces."""
        sat, regions, plain, by_first = self.sat, self.regions, self.plain, defaultdict[int, list[int]](list)
        for own, placement in chosen.items():
            by_first[placement.cells[0]].append(own)
        begins = {cell: any_of(sat, some) for cell, some in by_first.items()}
        for block in dict.fromkeys(regions.block_of[piece.spot] for piece in pieces):
            sat.budget.check()
            inside = regions.region(block)
            laid = [sat.both(begun, inside[cell]) for cell, begun in begins.items()]
            sat.equal(laid, [sat.both(plain[other.spot], inside[other.spot]) for other in pieces])
            for own, ((first, *others), _, _) in () if is_in_one_region else chosen.items():
                sat.extend([(-own, -inside[first], inside[cell]) for cell in others])


def is_joined(shape: Shape) -> bool:
    """Return whether its squares all hang together by their sides."""
    left = set(squares_of(shape))
    reached = [left.pop()]
    for x, y in reached:
        beside = left.intersection(((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)))
        reached += beside
        left -= beside
    return not left
