"""Listing the regions that pieces can fill."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from puzzlesmith.puzzles.bits import mask_of, members

from .board import Board, completed
from .colors import Colors


class Shape(NamedTuple):
    """A region that some pieces can fill, and the links that must then be drawn and crossed."""

    cells: int
    drawn: int
    crossed: int


class Lister:
    """Lists the shapes of regions within some cells of a board, which no door leads out of."""

    def __init__(self, board: Board, within: int, colors: Colors, laid: dict[int, list[int]]) -> None:
        self.board, self.track, self.colors = board, board.track, colors
        self.pieces = mask_of(laid) & within
        doors = members(board.drawn & self.track.doors if self.track.has_sides else 0)
        walls = [mask_of(self.track.faces[door]) for door in doors]
        # By cell: each placement that covers it, as its piece, its cells, and those with their groups.
        self.over: dict[int, list[tuple[int, int, int]]] = {cell: [] for cell in members(within)}
        for piece in members(self.pieces):
            for cells in laid[piece]:
                if not cells & ~within and not any(cells & wall == wall for wall in walls):
                    joined = reduce(or_, (board.groups[cell].faces for cell in members(cells)))
                    for cell in members(0 if colors.clash(joined) else cells):
                        self.over[cell].append((1 << piece, cells, joined))
        self.beside = {
            cell: mask_of(other for _, other in self.track.geometry.across[cell]) & within for cell in self.over
        }

    def regions(self, piece: int, barred: int, most_tries: int) -> set[int] | None:
        """Return each set of cells, with the piece's and none that are barred, that the pieces in it fill exactly.

        Return None if that takes more tries. The pieces are laid in turn over a cell that the region is known to need.
        """
        found, todo = set[int](), [(0, 0, self.board.groups[piece].faces)]
        seen, clash = set(todo), self.colors.clash
        for used, cover, needed in todo:
            if missing := needed & ~cover:
                cells = missing & -missing
            else:
                cells = reduce(or_, map(self.beside.__getitem__, members(cover))) & ~cover
                if cover & self.pieces == used:
                    found.add(cover)
            for cell in members(cells if self.pieces & ~used & ~barred else 0):
                if (most_tries := most_tries - len(self.over[cell])) < 0:
                    return None
                for own, under, joined in self.over[cell]:
                    if not (own & used or under & cover or (own | joined) & barred):
                        state = used | own, cover | under, needed | joined | own
                        if state not in seen and not clash(state[2]):
                            seen.add(state)
                            todo.append(state)
        return found

    def shapes_of(self, cells: int) -> Iterator[Shape]:
        """Yield the shape of these cells, if they can be a region."""
        track, board = self.track, self.board
        if any(cells & stars and (cells & alike).bit_count() != 2 for stars, alike in self.colors.stars):
            return
        links = fence = 0
        for cell in members(cells):
            links |= track.around[cell]
            fence ^= track.around[cell]
        walls, inner = fence & track.doors, links ^ fence if track.has_sides else 0
        if walls & board.crossed or inner & board.drawn or not self.is_connected(cells):
            return
        if any(
            (track.at[station] & walls).bit_count() > 2 for link in members(walls) for station in track.stations[link]
        ):
            return
        if not track.rim or track.panel.mirror:
            yield Shape(cells, *completed(track, walls, inner, walls))
            return
        # The region opens onto the border in one stretch. The line runs along the others.
        for stretch in self.stretches(fence):
            if not (shut := fence & track.border & ~stretch) & board.crossed:
                opening = stretch if stretch.bit_count() == 1 else 0
                yield Shape(cells, *completed(track, walls | shut, inner | opening, walls | shut))

    def stretches(self, fence: int) -> list[int]:
        """Return the unbroken stretches of the border in this fence."""
        found, border = [0], self.track.border
        for link in self.track.along_rim:
            if fence >> link & 1:
                found[-1] |= 1 << link
            elif border >> link & 1:
                found.append(0)
        if len(found) > 1:
            found[0] |= found.pop()
        return [each for each in found if each]

    def is_connected(self, cells: int) -> bool:
        across, todo = self.track.geometry.across, [cells.bit_length() - 1]
        cells ^= 1 << todo[0]
        for cell in todo:
            for _, other in across[cell]:
                if cells >> other & 1:
                    cells ^= 1 << other
                    todo.append(other)
        return not cells


def shapes_on(board: Board, shapes: list[Shape]) -> list[Shape]:
    drawn, crossed = board.drawn, board.crossed
    return [shape for shape in shapes if not (shape.drawn & crossed or shape.crossed & drawn)]
