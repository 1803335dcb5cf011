"""Clues that stand or fall together in a solution."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import product
from typing import TYPE_CHECKING

from ..puzzle import Answer, no_limit
from .checker import marks_without
from .clues import Break, Eliminator, Negative, Piece, Star
from .regions import Region, regions_of
from .rules import plain_faults, tiles_in

if TYPE_CHECKING:
    from .panel import Panel


def of(panel: Panel, solution: Answer, without: Collection[int]) -> list[tuple[int, ...]]:
    """Each group as its clues' positions. Some may turn out not to be removable even together."""
    if not {Star, Piece, Eliminator}.intersection(map(type, panel._symbols)):
        return []
    marks, drawing = marks_without(panel, without), panel._drawing(solution)
    assert drawing
    placed = enumerate(zip(panel._clue_spots, panel.clues, strict=True))
    position = {spot: index for index, (spot, clue) in placed if not isinstance(clue, Break)}
    regions = regions_of(panel, drawing, marks.dots, marks.symbols, no_limit)
    found = {tuple(sorted(position[spot] for spot in group)) for each in regions for group in groups_in(each)}
    return sorted(group for group in found if len(group) > 1)


def groups_in(region: Region) -> Iterator[Collection[int]]:
    eliminators, tiles = region.holding(Eliminator), tiles_in(region)
    mates = [set(region.colored(star.color)) for star in region.holding(Star).values()]
    for group in *mates, set(tiles):
        yield group
        yield from (group | {eliminator} for eliminator in eliminators if group)
    # A piece that is a star's mate takes the star with it.
    yield set(tiles).union(*(group for group in mates if not group.isdisjoint(tiles)))
    yield from product(region.holding(Piece), region.holding(Negative))
    if eliminators:
        # Taking away one symbol may change what is eliminated, so that quite another one is spare with it.
        spot_of = region.panel._geometry.spot
        faulty = [spot_of[place] for fault in plain_faults(region) for place in fault.places]
        tangled = {*eliminators, *tiles}.union(*mates)
        yield from ({a, b} for a, b in product(tangled, tangled.union(faulty)))
        yield {*eliminators, *tiles}
