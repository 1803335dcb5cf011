"""Groups of clues that can only be taken away together."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import product

from ..puzzle import Answer, no_limit
from .checker import marks_without
from .clue import Region, plain_faults
from .data import PanelData
from .line import Drawing, path_of
from .regions import regions_of
from .symbols.eliminators import eliminators_among
from .symbols.stars import pairs_in_region
from .symbols.tiles import cancelling_pairs, tiles_in


def of(panel: PanelData, solution: Answer, without: Collection[int]) -> list[tuple[int, ...]]:
    """Return each group as its clues' positions. Some may turn out not to be removable even together."""
    if all(symbol.is_monotone for symbol in panel.symbols):
        return []
    path = path_of(panel.geometry, solution)
    assert isinstance(path, list)
    marks, drawing = marks_without(panel, without), Drawing(panel.geometry, path, panel.mirror)
    placed = enumerate(zip(panel.clue_spots, panel.clues, strict=True))
    position = {spot: index for index, (spot, clue) in placed if clue.home != "edge"}
    regions = regions_of(panel, drawing, marks.dots, marks.symbols, no_limit)
    found = {tuple(sorted(position[spot] for spot in group)) for each in regions for group in groups_in(each)}
    return sorted(group for group in found if len(group) > 1)


def groups_in(region: Region) -> Iterator[Collection[int]]:
    eliminators, tiles = eliminators_among(region.clues), tiles_in(region)
    mates = pairs_in_region(region)
    for group in *mates, set(tiles):
        yield group
        yield from (group | {eliminator} for eliminator in eliminators if group)
    # A piece that is a star's mate takes the star with it.
    yield set(tiles).union(*(group for group in mates if not group.isdisjoint(tiles)))
    yield from cancelling_pairs(region)
    if eliminators:
        # Taking away one symbol may change what is eliminated, so that quite another one is spare with it.
        spot_of = region.panel.geometry.spot
        faulty = [spot_of[place] for fault in plain_faults(region) for place in fault.places]
        tangled = {*eliminators, *tiles}.union(*mates)
        yield from ({a, b} for a, b in product(tangled, tangled.union(faulty)))
        yield {*eliminators, *tiles}
