"""A numbered set of lines. A subset of it is a *selection*: an integer with a bit for each line."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.rims import always_divides

from ...stream import Stream
from ..draft import Route
from .listing import every_line
from .packing import OWN, TIPS, TWIN, Packing

# For each bit of a byte, the table that turns a byte into that bit's digit.
DIGITS = [bytes(48 + (value >> bit & 1) for value in range(256)) for bit in range(8)]


class LineSet:
    """Some lines of one frame. `own`, `covered` and `wall` are as in a `Drawing`, but give a selection for each spot.

    It only advises the search. A solver proves each panel, and the rules checker passes each line that is shown.
    """

    def __init__(self, frame: Panel, *, is_complete: bool = False) -> None:
        self.frame, self.geometry, self.packing = frame, frame.geometry, Packing(frame)
        self.divides, self.is_complete = always_divides(frame), is_complete
        self.cells = [cell for cell in self.geometry.cells if cell not in self.geometry.outside]
        self.doors = [(edge, *cells) for edge, cells in self.geometry.inner_flanks.items() if len(cells) == 2]
        geometry = self.geometry
        self.track = [*geometry.nodes, *geometry.edges]
        # A mark on a tip is hard to see, and a dot at the fringe of a hole would change the regions.
        taken = *frame.start_spots, *frame.end_spots, *geometry.missing, *geometry.fringe, *geometry.outside
        self.open_spots = frozenset(range(len(geometry.names))).difference(taken)
        self.lines: list[int] = []
        self.all = 0
        self.own, self.covered, self.wall = ([0] * self.packing.size for _ in range(3))
        self.forget()
        self.add(every_line(self.packing) if is_complete else ())

    def forget(self) -> None:
        """Drop what was worked out from the lines so far."""
        self.rows: dict[int, list[int]] = {}
        self.known: dict[Hashable, int] = {}  # selections of which there are only so many
        self.recent: dict[Hashable, int] = {}  # and of which there is no end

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

    def random_line(self, among: int, stream: Stream) -> int:
        """Return the number of one of these lines. One that follows a long run of others is the likelier."""
        first = stream.below(among.bit_length())
        rest = among >> first
        return first + (rest & -rest).bit_length() - 1

    def route(self, number: int) -> Route:
        return Route(self.frame, self.packing.unpack(self.lines[number]))

    def remember(self, key: Hashable, selection: int) -> int:
        """Keep a selection in `known` until lines are added, and return it."""
        self.known[key] = selection
        return selection

    def same_region(self, cell: int) -> list[int]:
        """Return, for each cell, the lines that leave it in one region with this one."""
        if (row := self.rows.get(cell)) is None:
            row = self.rows[cell] = self.reached_from([cell])
        return row

    def reached_from(self, seeds: Iterable[int]) -> list[int]:
        """Return, for each cell, the lines that leave it in one region with any of these."""
        row, across, wall, outside = [0] * self.packing.size, self.geometry.across, self.wall, self.geometry.outside
        waiting = dict.fromkeys(seeds)
        for seed in waiting:
            row[seed] = self.all
        while waiting:
            wave, waiting = waiting, {}
            for here in wave:
                reached = row[here]
                for edge, other in across[here]:
                    grown = row[other] | (reached ^ reached & wall[edge])
                    if grown != row[other] and other not in outside:
                        row[other], waiting[other] = grown, None
        return row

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


def without(selection: int, others: int) -> int:
    """Return `selection & ~others`, which Python is slower to work out in that form."""
    return selection ^ selection & others


@lru_cache(maxsize=16)
def complete_set(frame: Panel) -> LineSet:
    """Return all the lines of a small frame."""
    return LineSet(frame, is_complete=True)
