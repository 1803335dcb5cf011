"""Clauses for pieces and negatives: a variable for each way to lay each of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from puzzlesmith.puzzles.shapes import area_of, orientations
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.placements import Placement, placements
from puzzlesmith.puzzles.witness.rims import always_divides
from puzzlesmith.puzzles.witness.symbols.tiles import Tile

from ..sat.cuts import RULE
from ..sat.gates import Count, any_of, at_most, at_most_one, both, equal
from ..sat.solver import FALSE, TRUE
from .regions import Regions
from .selectors import ClueLiterals

# Summing areas takes about (tiles × cells × area) clauses, so it is left out beyond this.
MAX_AREA_CLAUSES = 600_000


class Laid:
    """One tile's placements, of which at most one is chosen, and none unless the tile is alive."""

    def __init__(self, regions: Regions, tile: ClueLiterals[Tile], options: list[Placement]) -> None:
        sat = self.sat = regions.sat
        sat.budget.check()
        self.spot, self.alive, self.area = tile.spot, tile.binding, area_of(tile.clue.shape)
        self.negative = tile.clue.is_negative
        self.cancels = sat.new()  # its region's pieces and negatives have equal area
        self.summed = False
        self.options = list(zip(sat.several(len(options)), options, strict=True))
        self.chosen = [chosen for chosen, _ in self.options]
        at_most_one(sat, self.chosen)
        over: dict[tuple[int, int], list[int]] = defaultdict(list)
        for chosen, placement in self.options:
            if self.alive != TRUE:
                sat.add([-chosen, self.alive])
            for index, cell in enumerate(placement.cells):
                over[cell, placement.cells[:index].count(cell)].append(chosen)
        # By cell: how many of its squares lie there, in unary. Only a narrow pillar allows two.
        self.covers: dict[int, list[int]] = defaultdict(list)
        for (cell, _), choices in sorted(over.items()):
            self.covers[cell].append(any_of(sat, choices))

    def spanning(self) -> dict[int, list[int]]:
        """Return, by edge, the placements that lie across it."""
        table = defaultdict(list)
        for chosen, placement in self.options:
            for edge in placement.spans:
                table[edge].append(chosen)
        return table


def add_tile_clauses(regions: Regions, tiles: list[ClueLiterals[Tile]]) -> None:
    """Each region's pieces tile it; or, if it has negatives, they balance."""
    if any(tile.enabled != TRUE for tile in tiles):
        tiles = [tile._replace(binding=binds(regions, tile, tiles)) for tile in tiles]
    grid, rules = regions.panel.board, regions.panel.rules
    assert isinstance(grid, Grid)
    overhang = rules.negatives_overhang and any(tile.clue.is_negative for tile in tiles)
    laid = [
        Laid(regions, tile, placements(grid, orientations(tile.clue.shape, tile.clue.turn), overhang=overhang))
        for tile in tiles
    ]
    pieces, negatives = ([tile for tile in laid if tile.negative == sign] for sign in (False, True))
    for negative in negatives:
        balance(regions, negative, pieces, negatives)
    tile_plainly(regions, pieces, negatives)
    regions.sat.when_slow.append(partial(sum_all_areas, regions, pieces, negatives))


def binds(regions: Regions, tile: ClueLiterals[Tile], tiles: list[ClueLiterals[Tile]]) -> int:
    """Return a literal: the tile's region must be tiled.

    That is false beside a disabled tile, which could be any shape.
    """
    sat = regions.sat
    disabled = [both(sat, both(sat, each.alive, -each.enabled), regions.same(tile.spot, each.spot)) for each in tiles]
    return both(sat, tile.alive, -any_of(sat, disabled))


def sum_all_areas(regions: Regions, pieces: list[Laid], negatives: list[Laid]) -> None:
    """Add redundant clauses on areas. They cost more than an easy panel does, and speed up a hard one a lot."""
    size = len(pieces) * len(regions.cells) * sum(piece.area for piece in pieces)
    regions.sat.begin_cut(RULE, ["the areas of a region's pieces add up"])
    for tile in pieces + negatives if size < MAX_AREA_CLAUSES else ():
        sum_areas(regions, tile, pieces, negatives)


def sum_areas(regions: Regions, tile: Laid, pieces: list[Laid], negatives: list[Laid]) -> None:
    """In this tile's region, the pieces' area less the negatives' is the region's, or nothing."""
    if tile.summed:
        return
    sat, inside, tile.summed = regions.sat, regions.region(tile.spot), True
    cap = sum(piece.area for piece in pieces) + 1
    given, taken = ([[together(regions, tile, other)] * other.area for other in some] for some in (pieces, negatives))
    if negatives:
        owed = [both(sat, inside[cell], -tile.cancels) for cell in regions.cells]
    else:
        owed, cap = [inside[cell] for cell in regions.cells], min(cap, len(regions.cells) + 1)
    equal(sat, Count(sat, given, cap), Count(sat, [*owed, *taken], cap), [-tile.alive])


def together(regions: Regions, tile: Laid, other: Laid) -> int:
    return both(regions.sat, other.alive, regions.same(tile.spot, other.spot))


def tile_plainly(regions: Regions, pieces: list[Laid], negatives: list[Laid]) -> None:
    """With no negative in its region, a piece lies in that region, and each cell there has one piece."""
    sat, add, covered = regions.sat, regions.sat.add, regions.line.covered
    barred = not regions.panel.rules.line_through_pieces or always_divides(regions.panel)
    tiled = dict(zip(regions.cells, sat.several(len(regions.cells)), strict=True))
    over: dict[int, list[int]] = defaultdict(list)
    for piece in pieces:
        inside = regions.region(piece.spot)
        mixed = any_of(sat, [together(regions, piece, other) for other in negatives])
        add([mixed, -piece.cancels])
        add([-piece.alive, mixed, *piece.chosen])
        for chosen, placement in piece.options:
            if placement.overhang:
                add([mixed, -chosen])
            for edge in placement.spans if barred else ():
                add([mixed, -chosen, -covered[edge]])
        for cell, (once, *again) in piece.covers.items():
            over[cell].append(both(sat, once, -mixed))
            add([mixed, -once, inside.get(cell, FALSE)])
            for twice in again:
                add([mixed, -twice])
        for cell in regions.cells:
            add([-piece.alive, mixed, -inside[cell], tiled[cell]])
    for cell in regions.cells if pieces else ():
        sat.budget.check()
        add([-tiled[cell], *over[cell]])
        at_most_one(sat, over[cell])


def balance(regions: Regions, negative: Laid, pieces: list[Laid], negatives: list[Laid]) -> None:
    """In this negative's region, each cell of the board has as many pieces as negatives on it, plus one
    if it is in the region and the areas do not cancel.

    What hangs off the board is only summed, so the rules checker has the last word there.
    """
    sat, rules, geometry = regions.sat, regions.panel.rules, regions.geometry
    inside, cancels = regions.region(negative.spot), negative.cancels
    here = {tile: together(regions, negative, tile) for tile in pieces + negatives}
    owed = {cell: both(sat, inside[cell], -cancels) for cell in regions.cells}
    # The first negative in a region speaks for all of them.
    off = [-negative.alive, *(here[other] for other in negatives[: negatives.index(negative)])]
    if rules.shapeless_zero or rules.negatives_overhang:
        sum_areas(regions, negative, pieces, negatives)
    off += [cancels] * rules.shapeless_zero
    for tile in () if rules.negatives_overhang else here:
        sat.add([*off, -here[tile], *tile.chosen])

    def count(tiles: list[Laid], cell: int, cap: int, more: Iterable[int] = ()) -> Count:
        terms = [[both(sat, here[tile], bit) for bit in tile.covers.get(cell, ())] for tile in tiles]
        return Count(sat, [*terms, *more], cap)

    for cell in geometry.cells:
        sat.budget.check()
        cap = sum(len(other.covers.get(cell, ())) for other in negatives) + 2
        equal(sat, count(pieces, cell, cap), count(negatives, cell, cap, [owed.get(cell, FALSE)]), off)
    if not rules.line_through_pieces and not always_divides(regions.panel):
        limit_spans(regions, here, pieces, negatives, off)


def limit_spans(
    regions: Regions, here: dict[Laid, int], pieces: list[Laid], negatives: list[Laid], off: list[int]
) -> None:
    """No more pieces span a drawn edge than there are negatives on its two cells."""
    sat, spans = regions.sat, {piece: piece.spanning() for piece in pieces}
    for edge in dict.fromkeys(edge for table in spans.values() for edge in table):
        sat.budget.check()
        cells, cap = regions.geometry.flanks[edge], len(negatives) + 1
        across = [both(sat, here[piece], any_of(sat, spans[piece].get(edge, ()))) for piece in pieces]
        under = [both(sat, here[n], any_of(sat, [n.covers[c][0] for c in cells if c in n.covers])) for n in negatives]
        at_most(sat, Count(sat, across, cap), Count(sat, under, cap), [*off, -regions.line.covered[edge]])
