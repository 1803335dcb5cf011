"""Listing every line of a small board, by Knuth's Simpath: take or leave each edge, and share equal futures."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from .packing import Packing

PASSED = -1  # the mate of a station that has both its links


class Link(NamedTuple):
    """An edge, or half of one that has a start or an end on it. `bits` pack it with its two stations."""

    one: int
    other: int
    bits: int


def every_line(packing: Packing) -> list[int]:
    """Return every line of the frame, packed."""
    links, frame = sorted(links_of(packing)), packing.frame
    lines = (
        tips | line
        for start, end in product(frame.start_spots, frame.end_spots)
        for tips in [packing.tip(start) | packing.tip(end)]
        for line in (paths_between(start, end, links) if start != end else [packing.drawn([start])])
    )
    return list(filter(packing.avoids_twin, lines) if frame.symmetry else lines)


def links_of(packing: Packing) -> Iterator[Link]:
    for edge, (a, b) in packing.geometry.ends.items():
        if edge in packing.halved and edge not in packing.barred:
            yield from (Link(min(node, edge), max(node, edge), packing.drawn([node, edge])) for node in (a, b))
        elif edge not in packing.barred and a != b:
            yield Link(min(a, b), max(a, b), packing.drawn([a, edge, b]))


def paths_between(start: int, end: int, links: list[Link]) -> list[int]:
    """Return the bits of each path. The start and the end count as joined already, so a path closes one loop.

    A station's *mate* is the other end of the stretch that it ends. One that is in no stretch has no entry.
    """
    last_link = {station: index for index, link in enumerate(links) for station in link[:2]}

    @cache
    def endings(index: int, state: frozenset[tuple[int, int]]) -> list[int]:
        if index == len(links):
            return []
        (a, b, bits), mates = links[index], dict(state)
        found, far_a, far_b = onward(index, mates.copy()), mates.get(a, a), mates.get(b, b)
        if far_a == b:
            return [*found, bits] if sum(mate != PASSED for mate in mates.values()) == 2 else found
        if PASSED in (far_a, far_b):
            return found
        mates |= {a: PASSED, b: PASSED} | {far_a: far_b, far_b: far_a}
        return found + [bits | rest for rest in onward(index, mates)]

    def onward(index: int, mates: dict[int, int]) -> list[int]:
        """Return the endings after this link; none if it was the last chance to carry some stretch on."""
        for station in links[index][:2]:
            if last_link[station] == index and mates.pop(station, PASSED) != PASSED:
                return []
        return endings(index + 1, frozenset(mates.items()))

    found = endings(0, frozenset({(start, end), (end, start)}))
    endings.cache_clear()
    return found
