"""A line packed into one integer, and the lines that can be made from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import Path

OWN, TWIN, TIPS = range(3)  # the fields of a packed line, each with a bit for every spot
MAX_PAIRED = 64  # cells, up to which flips that lie apart are paired too


class Packing:
    """Packs the lines of one frame, and derives others from them. No line uses a missing edge or a setter's break."""

    def __init__(self, frame: Panel) -> None:
        self.frame, self.geometry, self.mirror = frame, frame.geometry, frame.mirror
        self.size = len(self.geometry.names)
        self.barred = self.with_images([*self.geometry.missing, *frame.marks.breaks])
        self.halved = set(filter(self.geometry.is_edge, self.with_images(frame.start_spots + frame.end_spots)))
        sides, corners = self.geometry.sides, self.geometry.corners
        self.rings = {cell: mask_of(sides[cell] + corners[cell]) for cell in self.geometry.cells}
        on_axis = [start for start in frame.start_spots if self.mirror and self.mirror[start] == start]
        self.unshared = (1 << self.size) - 1 - mask_of(on_axis)
        self.flip_of = cache(self.flip_of)  # type: ignore[method-assign]

    def with_images(self, spots: Iterable[int]) -> set[int]:
        return {each for spot in spots for each in (spot, self.mirror[spot] if self.mirror else spot)}

    def drawn(self, spots: Iterable[int]) -> int:
        """Return the bits that say that the player's line covers these spots, and its twin their images."""
        own, mirror = list(spots), self.mirror
        return mask_of(own) | (mask_of(mirror[spot] for spot in own) << self.size if mirror else 0)

    def tip(self, spot: int) -> int:
        return 1 << TIPS * self.size + spot

    def pack(self, path: Path) -> int:
        return self.drawn(path) | self.tip(path[0]) | self.tip(path[-1])

    def unpack(self, line: int) -> Path:
        """Return the line's path, from a start."""
        own, tips = set(members(line & (1 << self.size) - 1)), list(members(line >> TIPS * self.size))
        is_forward = tips[0] in self.frame.start_spots and tips[-1] in self.frame.end_spots
        first, last = (tips[0], tips[-1]) if is_forward else (tips[-1], tips[0])
        touching = self.geometry.touching
        # There are two, if it starts on an edge and passes its far node.
        for second in own.intersection(touching[first]) - {last}:
            path, left = [first, second], own - {first, second, last}
            while len(step := left.intersection(touching[path[-1]])) == 1:
                path += step
                left -= step
            if not left and last in touching[path[-1]]:
                return [*path, last]
        return [first, last][: len(own)]

    def differences(self, line: int, other: int) -> list[int]:
        """Return the spots that one of two lines covers, alone or with its twin, and the other does not."""
        one, two = (each | each >> self.size if self.mirror else each for each in (line, other))
        return list(members((one ^ two) & (1 << self.size) - 1))

    def flip_of(self, cell: int, covered: int) -> int:
        """Return the bits that take a line the other way round a cell, of whose ring it covers so much; or 0."""
        sides, corners = self.geometry.sides[cell], self.geometry.corners[cell]
        drawn = [edge for edge in sides if covered >> edge & 1]
        if not drawn or sum(covered >> node & 1 for node in corners) != len(drawn) + 1:
            return 0
        pivots = [node for at, node in enumerate(corners) if (sides[at - 1] in drawn) != (sides[at] in drawn)]
        return self.drawn({*sides, *corners}.difference(pivots)) if self.barred.isdisjoint(sides) else 0

    def flips(self, line: int, cells: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Yield each of these cells that the line can go round the other way, with the line that does so."""
        rings, flip_of, tips = self.rings, self.flip_of, line >> TIPS * self.size
        half_drawn = mask_of(edge for edge in self.halved if tips >> edge & 1)
        for cell in cells:
            change = not rings[cell] & half_drawn and flip_of(cell, line & rings[cell])
            if change and (not self.mirror or self.avoids_twin(line ^ change)):
                yield cell, line ^ change

    def avoids_twin(self, line: int) -> bool:
        """Return whether the line shares nothing with its twin, unless a start."""
        return not line & line >> self.size & self.unshared

    def near(self, line: int) -> list[int]:
        """Return the lines that one or two flips make of this one, and those that three make of adjoining cells."""
        across, single = self.geometry.across, dict(self.flips(line, self.geometry.cells))
        found = list(single.values())
        for cell, once in single.items():
            beside = [other for _, other in across[cell]]
            for second, twice in self.flips(once, beside):
                onward = (third for _, third in across[second] if third != cell)
                found += [twice, *(each for _, each in self.flips(twice, [*beside, *onward]))]
        for one, other in combinations(single, 2) if len(self.rings) <= MAX_PAIRED else ():
            found += (each for _, each in self.flips(single[one], [other]))
        return found
