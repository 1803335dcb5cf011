"""Which of a set's lines leave regions that their pieces and negatives fit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, reduce
from itertools import chain
from operator import and_, or_
from typing import TypeAlias

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.puzzle import no_limit
from puzzlesmith.puzzles.shapes import Shape, area_of, orientations
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.boards import Board
from puzzlesmith.puzzles.witness.clue import Region
from puzzlesmith.puzzles.witness.placements import placements
from puzzlesmith.puzzles.witness.symbols.tiles import Tile

from .line_set import LineSet
from .selections import without

MAX_PLACINGS = 150  # in the search for one region's tiling

Sort: TypeAlias = tuple[Shape, ...]  # the ways in which a piece may lie
Layings: TypeAlias = dict[int, list[int]]  # the cells under a piece wherever it is laid, by the first of them, as masks


def with_plausible_tiles(lines: LineSet, tiles: Mapping[int, Tile], among: int) -> int:
    """Return those of these lines that give each tile's region the right area, and room for each of its pieces."""
    negatives = [cell for cell, tile in tiles.items() if tile.is_negative]
    for cell, tile in tiles.items():
        room = with_room(lines, cell, sort_of(tile))
        among &= room | with_any(lines, cell, negatives) if negatives else room
    areas = {cell: area_of(tile.shape) * (-1 if tile.is_negative else 1) for cell, tile in tiles.items()}
    for cell in tiles:
        among = among and with_right_area(lines, cell, areas, among)
    return among


def with_fitting_tiles(lines: LineSet, tiles: Mapping[int, Tile], among: int) -> int:
    """Return those of these plausible lines in which tiles that share a region fit it together."""
    cells = list(tiles)
    for index, cell in enumerate(cells):
        first_of_several = without(with_any(lines, cell, cells[index + 1 :]), with_any(lines, cell, cells[:index]))
        todo = among & first_of_several
        while todo:
            region, alike = lines.first_region(cell, todo)
            todo ^= alike
            if not fit(lines, region, {at: tile for at, tile in tiles.items() if region >> at & 1}, alike):
                among ^= alike
    return among


def with_any(lines: LineSet, cell: int, others: Iterable[int]) -> int:
    """Return the lines that leave one or more of the others in the cell's region."""
    return reduce(or_, map(lines.same_region(cell).__getitem__, others), 0)


def sort_of(tile: Tile) -> Sort:
    return orientations(tile.shape, tile.turn)


def with_room(lines: LineSet, cell: int, sort: Sort) -> int:
    """Return the lines that leave room for such a piece in the cell's region."""
    if (found := lines.known.get((cell, sort))) is None:
        found, row = 0, lines.same_region(cell)
        for mask in chain.from_iterable(layings(lines.frame.board, sort).values()):
            found |= reduce(and_, map(row.__getitem__, members(mask)))
        lines.remember((cell, sort), found)
    return found


def with_right_area(lines: LineSet, cell: int, areas: Mapping[int, int], among: int) -> int:
    """Return the lines in which the areas of the tiles in the cell's region add up to its size, or to nothing."""
    by_total, row, found = {areas[cell]: among}, lines.same_region(cell), 0
    for other, area in areas.items():
        if other != cell and (together := among & row[other]):
            joined = [(total, selection & together) for total, selection in by_total.items()]
            for total, selection in joined:
                by_total[total] ^= selection
            for total, selection in joined:
                by_total[total + area] = by_total.get(total + area, 0) | selection
    for total, selection in by_total.items():
        found |= selection & lines.with_area(cell, total) if total and selection else selection
    return found


def fit(lines: LineSet, region: int, tiles: Mapping[int, Tile], alike: int) -> bool:
    """Return whether tiles of the right area fit this region, which those lines make."""
    if not any(tile.is_negative for tile in tiles.values()):
        return fill(
            region, [layings(lines.frame.board, sort_of(tile)) for tile in tiles.values()], iter(range(MAX_PLACINGS))
        )
    drawing = lines.route(alike.bit_length() - 1).drawing
    return not any(Tile.check(Region(lines.frame, drawing, list(members(region)), dict(tiles), no_limit)))


def fill(bare: int, pieces: list[Layings], placings: Iterator[int]) -> bool:
    """Return whether these pieces, which have the right area, fill these cells. One must cover the first of them.

    Once `placings` runs out it returns True: a line that is wrongly let through only costs the search some time.
    """
    first = bare & -bare
    for index, piece in enumerate(pieces):
        for mask in piece.get(first, ()):
            if mask & bare == mask and (
                mask == bare
                or next(placings, None) is None
                or fill(bare ^ mask, pieces[:index] + pieces[index + 1 :], placings)
            ):
                return True
    return False


@lru_cache(maxsize=1024)
def layings(board: Board, sort: Sort) -> Layings:
    assert isinstance(board, Grid)
    found: Layings = {}
    for cells, _, _ in placements(board, sort):
        if (mask := mask_of(cells)).bit_count() == len(cells):  # round a narrow pillar it may lap itself
            found.setdefault(mask & -mask, []).append(mask)
    return found
