"""The lines against which a panel is designed: all that its frame has, or a pool that grows."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.rims import always_divides

from ..draft import Route
from .listing import every_line
from .packing import OWN, TIPS, TWIN, Packing
from .selections import DIGITS, Selections, without


class LineSet(Selections):
    """Some lines of one frame, each packed in `lines`.

    It only advises the search. A solver proves each panel, and the rules checker passes each line that is shown.
    """

    def __init__(self, frame: Panel, *, is_complete: bool = False) -> None:
        super().__init__(frame)
        self.packing, self.divides, self.is_complete = Packing(frame), always_divides(frame), is_complete
        self.doors = [(edge, *cells) for edge, cells in self.geometry.inner_flanks.items() if len(cells) == 2]
        geometry = self.geometry
        self.track = [*geometry.nodes, *geometry.edges]
        # A mark on a tip is hard to see, and a dot at the fringe of a hole would change the regions.
        taken = *frame.start_spots, *frame.end_spots, *geometry.missing, *geometry.fringe, *geometry.outside
        self.open_spots = frozenset(range(len(geometry.names))).difference(taken)
        self.lines: list[int] = []
        self.add(every_line(self.packing) if is_complete else ())

    def add(self, lines: Iterable[int]) -> None:
        """Add those of these packed lines that are new. The others keep their numbers."""
        old, first = set(self.lines), len(self.lines)
        fresh = [line for line in dict.fromkeys(lines) if line not in old]
        if not fresh:
            return
        self.lines += fresh
        self.all = (1 << len(self.lines)) - 1
        size = self.packing.size
        width = 3 * size // 8 + 1
        table = b"".join([line.to_bytes(width, "little") for line in reversed(fresh)])

        def column(field: int, spot: int) -> int:
            byte, bit = divmod(field * size + spot, 8)
            return int(table[byte::width].translate(DIGITS[bit]), 2) << first

        for spot in *self.geometry.nodes, *self.geometry.edges:
            own, twin = column(OWN, spot), column(TWIN, spot) if self.frame.symmetry else 0
            self.own[spot] |= own
            self.covered[spot] |= own | twin
            self.wall[spot] |= twin | (without(own, column(TIPS, spot)) if spot in self.packing.halved else own)
        self.forget()

    def number_of(self, line: int) -> int:
        return self.lines.index(line)

    def route(self, number: int) -> Route:
        return Route(self.frame, self.packing.unpack(self.lines[number]))

    def with_area(self, cell: int, area: int) -> int:
        """Return the lines that leave so many cells in this one's region."""
        if (found := self.known.get(("area", cell, area))) is None:
            found = self.all if 0 < area <= len(self.cells) else 0
            for digit, plane in enumerate(self.area_digits(cell)):
                found = found & plane if area >> digit & 1 else without(found, plane)
            self.remember(("area", cell, area), found)
        return found

    def area_digits(self, cell: int) -> list[int]:
        """Return, for each binary digit of the size of the cell's region, the lines in which it is 1."""
        if (planes := self.rows.get(~cell)) is None:
            planes = self.rows[~cell] = [0] * len(self.cells).bit_length()
            for carry in map(self.same_region(cell).__getitem__, self.cells):
                digit = 0
                while carry:
                    planes[digit], carry, digit = planes[digit] ^ carry, planes[digit] & carry, digit + 1
        return planes

    def first_region(self, cell: int, among: int) -> tuple[int, int]:
        """Return the cell's region in the first of these lines, as a mask; and the lines in which it is the same."""
        first, region, row = among & -among, 0, self.same_region(cell)
        for other in self.cells:
            if row[other] & first:
                region |= 1 << other
                among &= row[other]
        return region, among & self.with_area(cell, region.bit_count())

    def equal_to(self, number: int) -> int:
        """Return the lines that count as the same solution as this one."""
        if not self.frame.unique_up_to and not self.frame.symmetry:
            return 1 << number
        if not self.frame.unique_up_to:
            columns = [self.covered[edge] for edge in self.geometry.edges]
        else:
            columns = [self.wall[edge] if self.divides else self.same_region(a)[b] for edge, a, b in self.doors]
        found, bit = self.all, 1 << number
        for column in columns:
            found = found & column if column & bit else without(found, column)
        return found


@lru_cache(maxsize=16)
def complete_set(frame: Panel) -> LineSet:
    """Return all the lines of a small frame."""
    return LineSet(frame, is_complete=True)
