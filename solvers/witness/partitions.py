"""Clauses that rule out every line that cuts the cells into some given regions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial, reduce

from puzzlesmith.puzzles.witness.rims import always_divides

from ..sat.gates import both, differ
from ..sat.solver import FALSE
from .regions import Regions


def other_partition(regions: Regions, partition: Sequence[Sequence[int]]) -> list[int]:
    """Return a clause that a line can satisfy exactly when its regions are not these.

    They are not if two of them are joined, or if one is split.
    """
    region_of = {cell: index for index, cells in enumerate(partition) for cell in cells}
    direct = [(a, b, shut) for a, b, shut in regions.doors if a in region_of and b in region_of]
    joined = [-shut for a, b, shut in direct if region_of[a] != region_of[b]]
    if len(regions.parts) == len(regions.cells) and always_divides(regions.panel):
        return joined + [shut for a, b, shut in direct if region_of[a] == region_of[b]]
    return [*joined, *joined_by_corridor(regions, region_of), *split(regions, partition)]


def split(regions: Regions, partition: Sequence[Sequence[int]]) -> Iterator[int]:
    """Yield literals of which one can be true exactly when one of these regions is split.

    A layer is a union of the line's own regions, so it can hold one cell without another only if they are apart.
    """
    bit = regions.layer()
    return (both(regions.sat, bit[first], -bit[cell]) for first, *others in partition for cell in others)


def joined_by_corridor(regions: Regions, region_of: dict[int, int]) -> Iterator[int]:
    """Yield literals of which one can be true exactly when two regions are joined through parts that are no cells.

    Some open doors are chosen, an even number at each such part. If a region then has an odd number, a trail of them
    leaves it, and can only end at another region.
    """
    sat, at_part, at_region = regions.sat, defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for a, b, shut in regions.doors:
        if a not in region_of or b not in region_of:
            sat.add([-(chosen := sat.new()), -shut])
            for part in a, b:
                (at_region[region_of[part]] if part in region_of else at_part[part]).append(chosen)
    for doors in at_part.values():
        sat.add([-reduce(partial(differ, sat), doors, FALSE)])
    return (reduce(partial(differ, sat), doors, FALSE) for doors in at_region.values())
