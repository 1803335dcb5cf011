"""Judging a line while some clues are *disabled*: their rules are off, but their symbols stay.

Disabling a clue only ever lets more lines pass, so what follows from some clues holds for the whole panel. For that,
a disabled symbol still counts for stars and as an eliminator's fault; a disabled piece could be any shape, which
frees its region from tiling; and a disabled eliminator may remove a fault, but need not.
"""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass, replace

from ..puzzle import Fault
from .clue import Clue, Region, plain_faults
from .symbols.eliminators import after_eliminating, can_cancel, check_region, choices, eliminators_among
from .symbols.tiles import tiles_in


def check_with_disabled(region: Region, disabled: Set[int]) -> list[Fault]:
    """Return the region's faults with the clues at these spots disabled."""
    if disabled.isdisjoint(region.clues):
        return check_region(region)
    if not (eliminators := eliminators_among(region.clues)):
        return list(plain_faults(with_rules_off(region, disabled)))
    spot_of = region.panel.geometry.spot
    listed = [spot_of[at] for fault in plain_faults(region) for at in fault.places]
    alike: dict[object, list[int]] = {}
    for spot in listed:
        alike.setdefault((spot in disabled, region.clues[spot].likeness()), []).append(spot)
    most = min(len(eliminators), len(listed))
    sizes = [most] * (most == len(eliminators) or can_cancel(region, len(eliminators) - most))
    for size in range(most + 1) if disabled >= set(eliminators) else sizes:
        for victims in choices(list(alike.values()), size):
            if not any(plain_faults(with_rules_off(after_eliminating(region, victims), disabled))):
                return []
    return [region.fault("eliminator-fails", eliminators, "whatever is eliminated, the region is still wrong")]


@dataclass(frozen=True)
class Inert(Clue):
    """Stands in for a disabled symbol: it has a color, and no rule."""

    at: str
    color: str

    kind = "inert"


def with_rules_off(region: Region, disabled: Set[int]) -> Region:
    """Return the region without its disabled dots, and with its disabled symbols made inert."""
    tiles = tiles_in(region)
    inert = disabled if disabled.isdisjoint(tiles) else {*disabled, *tiles}
    clues = {
        spot: Inert(clue.at, clue.color) if spot in inert else clue
        for spot, clue in region.clues.items()
        if spot not in disabled or clue.home == "cell"
    }
    return replace(region, clues=clues)
