"""Clauses for pieces and negatives: a variable for each way to lay each of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

from puzzlesmith.puzzles.witness import Grid, Negative, Piece
from puzzlesmith.puzzles.witness.clues import Tile
from puzzlesmith.puzzles.witness.placements import Placement, placements
from puzzlesmith.puzzles.witness.rims import always_divides
from puzzlesmith.puzzles.witness.shapes import area_of, orientations

from ..gates import Count, at_most, at_most_one, both, either, equal
from ..sat import FALSE, TRUE
from .regions import Regions
from .switchboard import Switchboard, Wired
import os
AREA = int(os.environ.get("AREA", 0))


class Laid:
    """One tile's placements, of which at most one is chosen, and none unless the tile is alive."""

    def __init__(self, regions: Regions, wired: Wired[Tile], options: list[Placement]) -> None:
        sat = self.sat = regions.sat
        sat.budget.check()
        self.spot, self.alive, self.area = wired.spot, wired.alive, area_of(wired.clue.shape)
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
            self.covers[cell].append(either(sat, choices))

    def spanning(self) -> dict[int, list[int]]:
        """By edge: the placements that lie across it."""
        table = defaultdict(list)
        for chosen, placement in self.options:
            for edge in placement.spans:
                table[edge].append(chosen)
        return table


def check_pieces(regions: Regions, clues: Switchboard) -> None:
    """Each region's pieces tile it; or, if it has negatives, they balance."""
    grid, sat, rules = regions.panel.board, regions.sat, clues.rules
    wired_pieces = [piece for piece in clues.of(Piece) if piece.clue.shape]
    wired_negatives = [negative for negative in clues.of(Negative) if negative.clue.shape]
    if not wired_pieces and not wired_negatives:
        return
    assert isinstance(grid, Grid)
    overhang = rules.negatives_overhang and bool(wired_negatives)

    def lay(wired: Wired[Tile]) -> Laid:
        options = placements(grid, orientations(wired.clue.shape, wired.clue.turn), overhang=overhang)
        return Laid(regions, wired, options)

    pieces, negatives = [lay(piece) for piece in wired_pieces], [lay(negative) for negative in wired_negatives]
    for negative in negatives:
        balance(regions, negative, pieces, negatives)
    tile_plainly(regions, pieces, negatives)
    if AREA and not negatives:
        for piece in pieces:
            total = sum(p.area for p in pieces)
            cap = min(total, len(regions.cells)) + 1
            if cap > AREA: break
            inside = regions.region(piece.spot)
            a = Count(sat, [inside[c] for c in regions.cells], cap)
            b = Count(sat, [[both(sat, p.alive, regions.same(piece.spot, p.spot))] * p.area for p in pieces], cap)
            equal(sat, a, b, [-piece.alive])


def tile_plainly(regions: Regions, pieces: list[Laid], negatives: list[Laid]) -> None:
    """With no negative in its region, a piece lies in that region, and each cell there has one piece."""
    sat, add, covered = regions.sat, regions.sat.add, regions.line.covered
    barred = not regions.panel.rules.line_through_pieces or always_divides(regions.panel)
    tiled = dict(zip(regions.cells, sat.several(len(regions.cells)), strict=True))
    over: dict[int, list[int]] = defaultdict(list)
    for piece in pieces:
        inside = regions.region(piece.spot)
        mixed = either(sat, [both(sat, other.alive, regions.same(other.spot, piece.spot)) for other in negatives])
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
    inside, cancels = regions.region(negative.spot), sat.new()
    here = {tile: both(sat, tile.alive, regions.same(negative.spot, tile.spot)) for tile in pieces + negatives}
    owed = {cell: both(sat, inside[cell], -cancels) for cell in regions.cells}
    # The first negative in a region speaks for all of them.
    off = [-negative.alive, *(here[other] for other in negatives[: negatives.index(negative)])]
    if rules.shapeless_zero or rules.negatives_overhang or AREA:
        cap = sum(piece.area for piece in pieces) + 1
        given = Count(sat, [[here[piece]] * piece.area for piece in pieces], cap)
        equal(sat, given, Count(sat, [*owed.values(), *([here[n]] * n.area for n in negatives)], cap), off)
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


def limit_spans(regions: Regions, here: dict[Laid, int], pieces: list[Laid], negatives: list[Laid], off: list[int]) -> None:
    """No more pieces span a drawn edge than there are negatives on its two cells."""
    sat, spans = regions.sat, {piece: piece.spanning() for piece in pieces}
    for edge in Counter(edge for table in spans.values() for edge in table):
        sat.budget.check()
        cells, cap = regions.geometry.flanks[edge], len(negatives) + 1
        across = [both(sat, here[piece], either(sat, spans[piece].get(edge, ()))) for piece in pieces]
        under = [both(sat, here[n], either(sat, [n.covers[c][0] for c in cells if c in n.covers])) for n in negatives]
        within = [-regions.region(negatives[0].spot).get(c, FALSE) for c in ()]
        at_most(sat, Count(sat, across, cap), Count(sat, under, cap), [*off, *within, -regions.line.covered[edge]])
