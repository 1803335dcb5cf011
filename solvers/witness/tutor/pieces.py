"""Techniques for pieces: the area of their region, and the shapes that it can have."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.shapes import area_of, orientations
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.placements import placements
from puzzlesmith.puzzles.witness.symbols.tiles import Tile

from ...budget import Budget
from .board import Board, Group
from .colors import Colors
from .inference import Inference
from .piece_regions import Lister, Shape, shapes_on
from .track import Track
from .words import MOST_NAMED, Words, counted

MOST_SHAPES = 12  # of a region, that a person can be asked to compare
MOST_TRIES = 100_000  # of placements, in listing those shapes


@dataclass(eq=False)
class Area(Inference):
    """A region has as many cells as its pieces have squares. It is at least the group, and at most its reach."""

    group: Group
    reach: Group
    pieces: int  # the cells of those in reach
    least: int
    most: int
    technique = "area"

    def premises(self) -> int:
        links = self.reach.fence | self.group.inner
        for _, other in self.board.neighbors(self.group, self.drawn):
            links |= other.inner
        return links

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.pieces)

    def where(self, say: Words) -> str:
        return f"the size of the region of {say.symbols(self.pieces & self.group.faces)}"

    def why(self, say: Words) -> str:
        own, others = self.pieces & self.group.faces, self.pieces & ~self.group.faces
        size, room = self.group.faces.bit_count(), self.reach.faces.bit_count()
        region = f"The region of {say.symbols(own)}"
        if room <= self.least and not self.drawn:
            left = f"would leave it only {room}" if self.fails else f"leaves it just {room}, so it needs them all"
            return f"{region} needs {counted(self.least, 'cell')}, and the line {left}."
        if others:
            text = f"{region} has at most {self.most} cells, even with {say.symbols(others)}."
        else:
            text = f"{region} must have {counted(self.most, 'cell')}, as no other piece can reach it."
        if self.fails:
            return f"{text} It would have {size}."
        beyond = f", and the cells that are joined beyond {say.places(self.drawn)} would make it too large"
        return f"{text} It has {size} already{beyond * (size < self.most)}."

    def areas(self) -> Sequence[int]:
        return [self.reach.faces if self.crossed else self.group.faces]


class Listing(NamedTuple):
    """Every shape that a piece's region can have on this `board`. The symbols in the `cells` bear on that."""

    board: Board
    cells: int
    shapes: list[Shape]


@dataclass(eq=False)
class Places(Inference):
    """What all the shapes that are left for a piece's region have in common."""

    piece: int
    listing: Listing
    pieces: int  # the cells of them all
    sure: Board  # the last on which nothing was supposed
    technique = "piece-places"
    principle = (
        "List the regions that a piece can fill, alone or with others. Each must hold its own pieces' symbols, and no"
        " symbols that clash. The line must run round it with no branch and no edge that is ruled out, and leave just"
        " one opening on the board's border, since it cannot be a loop."
    )

    @cached_property
    def regions(self) -> list[int]:
        return list({shape.cells: 0 for shape in shapes_on(self.board, self.listing.shapes)})

    def premises(self) -> int:
        """Return the links by which the shapes were listed, and a few that rule out those that are gone."""
        board, links = self.board, ~self.listing.board.open
        clashes = (shape.drawn & board.crossed | shape.crossed & board.drawn for shape in self.listing.shapes)
        for against in sorted(filter(None, clashes), key=int.bit_count):
            if not against & links:
                against = against & ~self.sure.open or against
                links |= against & -against
        return links

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.listing.cells)

    def where(self, say: Words) -> str:
        return f"where {say.symbols(1 << self.piece)} can lie"

    def why(self, say: Words) -> str:
        regions, piece = self.regions, say.symbols(1 << self.piece)
        if self.fails:
            return f"No region would be left that {piece} could fill, even with other pieces."
        company = {cells & self.pieces & ~(1 << self.piece) for cells in regions}
        how = (
            "and only alone"
            if company == {0}
            else "alone or with other pieces"
            if 0 in company
            else "with other pieces"
        )
        how = f"with {say.symbols(max(company))}" if len(company) == 1 and max(company) else how
        if len(regions) == 1:
            return f"Just one region is left that {piece} can fill, {how}: {say.region(regions[0])}."
        text = f"Just {len(regions)} regions are left that {piece} can fill, {how}"
        if len(regions) <= MOST_NAMED:
            return f"{text}. Their cells are {'; or '.join(map(say.cells, regions))}."
        return f"{text}. Each has the cells {say.cells(self.areas()[0])}, and some of {say.cells(self.areas()[1])}."

    def conclusion(self, say: Words) -> str:
        which = "any of them" if len(self.regions) > 1 else "it"
        how = " without branching" * bool(self.crossed)
        how += ", and leave it an opening" * bool(self.crossed & self.board.track.border)
        return f"To run round {which}{how}, {say.links(self.drawn, self.crossed)}."

    def areas(self) -> Sequence[int]:
        regions = self.regions or [1 << self.piece]
        return reduce(and_, regions), reduce(or_, regions) & ~reduce(and_, regions)


class PieceTechniques:
    def __init__(self, track: Track, colors: Colors, budget: Budget) -> None:
        self.track, self.colors, self.budget = track, colors, budget
        symbols = {cell: each for cell, each in track.panel.marks.symbols.items() if cell in track.around}
        tiles = {cell: each for cell, each in symbols.items() if isinstance(each, Tile) and each.shape}
        self.pieces = {cell: tile for cell, tile in tiles.items() if not tile.is_negative}
        self.cells = mask_of(self.pieces)
        self.negatives = mask_of(tiles) & ~self.cells
        self.listings: dict[int, Listing] = {}
        self.left: dict[int, list[Shape]] = {}

    @cached_property
    def laid(self) -> dict[int, list[int]]:
        """The cells under each placement of each piece."""
        grid, cells = self.track.panel.board, mask_of(self.track.cells)
        assert isinstance(grid, Grid)
        laid = {}
        for cell, piece in self.pieces.items():
            covers = {mask_of(each.cells) for each in placements(grid, orientations(piece.shape, piece.turn))}
            laid[cell] = sorted(own for own in covers if own.bit_count() == area_of(piece.shape) and not own & ~cells)
        return laid

    def area(self, pieces: int) -> int:
        return sum(area_of(self.pieces[cell].shape) for cell in members(pieces & self.cells))

    def areas(self, board: Board, near: int) -> Iterator[Inference]:
        reach = Group()
        for group in board.groups_near(near, self.cells):
            reach = reach if reach.faces & group.faces else board.spread(group)
            if reach.faces & self.negatives:
                continue
            least, most, size = self.area(group.faces), self.area(reach.faces), group.faces.bit_count()
            facts = group, reach, reach.faces & self.cells, least, most
            beyond = board.neighbors(group, board.open)
            if size > most or reach.faces.bit_count() < least:
                yield Area(board, 0, 0, *facts)
            elif walls := mask_of(door for door, other in beyond if size + other.faces.bit_count() > most):
                yield Area(board, walls, 0, *facts)
            elif reach.faces.bit_count() == least and reach.inner & board.open and self.track.has_sides:
                yield Area(board, 0, reach.inner & board.open, *facts)

    def keep_up_with(self, board: Board) -> None:
        """List the shapes of each piece that has few enough, on this board, from which every later one will come."""
        self.sure = board
        unlisted = self.cells & ~board.excusable.faces & ~mask_of(self.listings)
        most_tries = MOST_TRIES // max(unlisted.bit_count() - 2, 1)
        while unlisted:
            within = board.spread(board.groups[unlisted.bit_length() - 1]).faces
            if not within & self.negatives:
                self.list_within(Lister(board, within, self.colors, self.laid), within, most_tries)
            unlisted &= ~within
        self.left = {piece: shapes_on(board, self.left.get(piece, own.shapes)) for piece, own in self.listings.items()}

    def list_within(self, lister: Lister, within: int, most_tries: int) -> None:
        done, shapes = 0, list[Shape]()
        for piece in members(lister.pieces):
            self.budget.spend()
            if (regions := lister.regions(piece, done, most_tries)) is not None:
                done |= 1 << piece
                shapes += (shape for cells in sorted(regions) for shape in lister.shapes_of(cells))
                own = [shape for shape in shapes if shape.cells >> piece & 1]
                self.listings.setdefault(piece, Listing(lister.board, within & (self.cells | self.colors.cells), own))

    def places(self, board: Board, near: int) -> Iterator[Inference]:
        if near == self.track.everything:
            self.keep_up_with(board)
        seen = []
        for piece, shapes in self.left.items():
            if len(left := shapes_on(board, shapes)) <= MOST_SHAPES and left not in seen:
                seen.append(left)
                drawn = crossed = board.open if left else 0
                for shape in left:
                    drawn &= shape.drawn
                    crossed &= shape.crossed
                if drawn | crossed or not left:
                    yield Places(board, drawn, crossed, piece, self.listings[piece], self.cells, self.sure)
