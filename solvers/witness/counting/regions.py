"""Regions, with more of what is known of them before the search."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product

from puzzlesmith.solvers.sat.counting import CountingSat
from puzzlesmith.solvers.sat.solver import FALSE, TRUE

from ..line import Line
from ..regions import Layer, Regions
from .sides import sides_of


class CountingRegions(Regions):
    """Holes can part a board into *rooms*, which no region leaves. Broken and missing edges join parts into *blocks*,
    which no line divides, so that a block needs only one layer and one bit. Each goes by its first part.
    """

    sat: CountingSat

    def __init__(self, line: Line, broken: Iterable[int]) -> None:
        super().__init__(line)
        self.room_of = self.joined_by({shut for *_, shut in self.doors})
        self.block_of = self.joined_by({FALSE, *(line.wall[edge] for edge in broken)})
        self.reaches: dict[int, list[int]] = {}  # by block

    def joined_by(self, literals: set[int]) -> dict[int, int]:
        """Return, for each part, the first of those that it is joined to by doors with these literals."""
        first_of: dict[int, int] = {}
        for first in self.parts:
            reached = [first]
            for part in reached:
                if part not in first_of:
                    first_of[part] = first
                    reached += [other for other, shut in self.doors_of[part] if shut in literals]
        return first_of

    def rings_round(self, first: int) -> list[list[int]]:
        """Return the parts of its room, by how many doors away they are."""
        rings, seen = [[first]], {first}
        while ring := [*dict.fromkeys(to for part in rings[-1] for to, _ in self.doors_of[part] if to not in seen)]:
            rings.append(ring)
            seen.update(ring)
        return rings

    def same(self, cell: int, spot: int) -> int:
        return super().same(cell, spot) if self.room_of[cell] == self.room_of[self.part_of(spot)] else FALSE

    def region(self, cell: int) -> Layer:
        if (cell := self.block_of[cell]) not in self.of_cell:
            sat, room = self.sat, self.room_of[cell]
            sat.budget.check()
            known = {part: FALSE for part in self.parts if self.room_of[part] != room} | {cell: TRUE}
            known |= {other: theirs[cell] for other, theirs in self.of_cell.items()}
            fresh = [part for part, block in self.block_of.items() if part == block and part not in known]
            bits = dict(zip(fresh, sat.several(len(fresh)), strict=True)) | known
            inside = self.of_cell[cell] = {part: bits[block] for part, block in self.block_of.items()}
            doors = [(shut, inside[a], inside[b]) for a, b, shut in self.doors if self.room_of[a] == room]
            sat.extend([(shut, -a, b) for shut, a, b in doors])
            sat.extend([(shut, a, -b) for shut, a, b in doors])
            for arcs in self.arcs_of(inside):
                sat.at_most(arcs, [TRUE])
        return self.of_cell[cell]

    def guess_together(self, cells: Sequence[int]) -> None:
        """Have a hard search try these cells in one region, which spares it all the ways to share them out."""
        if len(cells) > 1:
            self.sat.guesses.append([self.same(cells[0], other) for other in cells[1:]])

    @cached_property
    def sides(self) -> list[Layer]:
        return sides_of(self)

    def keep_to_one_side(self) -> None:
        """Add that a region's cells are all on one side of the line."""
        for side, (cell, inside) in product(self.sides, self.of_cell.items()):
            self.sat.budget.check()
            cells = [(-inside[other], side[other]) for other in self.cells if inside[other] != FALSE]
            self.sat.extend([(outside, -side[cell], own) for outside, own in cells])
            self.sat.extend([(outside, side[cell], -own) for outside, own in cells])

    def require_joined(self) -> None:
        """Add what follows from a region being in one piece. A layer alone shows that only once the line is whole."""
        sat, wall, flanks = self.sat, self.line.wall, self.geometry.inner_flanks
        tips = self.panel.start_spots + self.panel.end_spots
        may_enclose = self.panel.symmetry and any(map(self.geometry.is_edge, tips))
        exits = [(cells[0], wall[edge]) for edge, cells in flanks.items() if len(cells) == 1]
        for cell, inside in self.of_cell.items():
            sat.budget.check()
            rings = self.rings_round(cell)
            reaches = self.reaches[cell] = [TRUE, *sat.unary(len(rings) - 1)]
            for reached, ring in zip(reaches[1:], rings[1:], strict=True):
                sat.add([-reached, *[inside[part] for part in ring]])
                sat.extend([(-inside[part], reached) for part in ring])
                sat.extend([(-inside[part], *[-shut for _, shut in self.doors_of[part]]) for part in ring])
            if exits and not may_enclose:
                sat.add([sat.both(inside[inner], -shut) for inner, shut in exits])
