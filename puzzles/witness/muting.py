"""Judging a line while some clues are *muted*: their rules are off, but their symbols stay.

Muting a clue only ever lets more lines pass, so what follows from some clues holds for the whole panel. For that,
a muted symbol still counts for stars and as an eliminator's fault; a muted piece could be any shape, which
frees its region from tiling; and a muted eliminator may remove a fault, but need not.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace

from ..puzzle import Fault
from .clues import Dot, Eliminator, Piece
from .regions import Region
from .rules import after_eliminating, can_cancel, check_region, choices, likeness, plain_faults, tiles_in


def check_muted(region: Region, muted: Set[int]) -> list[Fault]:
    if muted.isdisjoint(region.clues):
        return check_region(region)
    if not (eliminators := region.holding(Eliminator)):
        return list(plain_faults(muffled(region, muted)))
    spot_of = region.panel._geometry.spot
    listed = [spot_of[at] for fault in plain_faults(region) for at in fault.places]
    alike: dict[object, list[int]] = {}
    for spot in listed:
        alike.setdefault((spot in muted, likeness(region.clues[spot])), []).append(spot)
    most = min(len(eliminators), len(listed))
    sizes = [most] * (most == len(eliminators) or can_cancel(region, len(eliminators) - most))
    for size in range(most + 1) if muted >= eliminators.keys() else sizes:
        for victims in choices(list(alike.values()), size):
            if not any(plain_faults(muffled(after_eliminating(region, victims), muted))):
                return []
    return [region.fault("eliminator-fails", eliminators, "whatever is eliminated, the region is still wrong")]


def muffled(region: Region, muted: Set[int]) -> Region:
    """A piece with no squares is only a colored symbol."""
    tiles = tiles_in(region)
    silent = muted if muted.isdisjoint(tiles) else {*muted, *tiles}
    clues = {
        spot: Piece(clue.at, (), color=clue.color) if spot in silent else clue
        for spot, clue in region.clues.items()
        if not (spot in muted and isinstance(clue, Dot))
    }
    return replace(region, clues=clues)
