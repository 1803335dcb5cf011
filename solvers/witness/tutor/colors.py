"""Which squares and stars cannot share a region."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.witness import Square, Star

from .board import Board
from .track import Track


def lowest(cells: int, count: int = 1) -> int:
    """Return so many of the cells, the first in reading order."""
    return mask_of(list(members(cells))[:count])


class Colors:
    """The cells of a panel's symbols, by color."""

    def __init__(self, track: Track) -> None:
        symbols = {cell: symbol for cell, symbol in track.panel.marks.symbols.items() if cell in track.around}

        def cells(color: str, kind: type = object) -> int:
            return mask_of(cell for cell, each in symbols.items() if each.color == color and isinstance(each, kind))

        colors = dict.fromkeys(symbol.color for symbol in symbols.values())
        self.squares = [own for color in colors if (own := cells(color, Square))]
        self.all_squares = sum(self.squares)
        self.stars = [
            (own, cells(color)) for color in colors if (own := cells(color, Star))
        ]  # with their possible mates
        self.paired_off = [stars for stars, alike in self.stars if stars == alike]
        self.cells = self.all_squares | sum(alike for _, alike in self.stars)
        self.clashes: dict[int, int] = {0: 0}

    def clash(self, cells: int) -> int:
        """Return a few of these cells whose symbols cannot share a region, or 0 if there are none."""
        cells &= self.cells
        if (found := self.clashes.get(cells)) is None:
            found = self.clashes[cells] = next(self.clashes_among(cells), 0)
        return found

    def clashes_among(self, cells: int) -> Iterator[int]:
        if len(present := [own & cells for own in self.squares if own & cells]) > 1:
            yield lowest(present[0]) | lowest(present[1])
        for stars, alike in self.stars:
            if stars & cells and (alike & cells).bit_count() > 2:
                yield (star := lowest(stars & cells)) | lowest(alike & cells & ~star, 2)

    def nearest_clash(self, board: Board, cells: int, first: Sequence[int]) -> tuple[int, int]:
        """Return the clash among these cells that is nearest to the first ones, and the doors on the way to it."""
        ways, todo = dict.fromkeys(first, 0), list(first)
        track, reached = board.track, 0
        for cell in todo:
            if clash := self.clash(reached := reached | 1 << cell):
                break
            for link in members(track.around[cell] & track.doors & board.crossed):
                if (other := sum(track.faces[link]) - cell) not in ways and cells >> other & 1:
                    ways[other] = ways[cell] | 1 << link
                    todo.append(other)
        links = 0
        for cell in members(clash):
            links |= ways[cell]
        return clash, links
