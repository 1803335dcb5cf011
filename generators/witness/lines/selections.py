"""A numbered set of lines. A subset of it is a *selection*: an integer with a bit for each line."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from puzzlesmith.puzzles.witness import Panel

from ...stream import Stream

# For each bit of a byte, the table that turns a byte into that bit's digit.
DIGITS = [bytes(48 + (value >> bit & 1) for value in range(256)) for bit in range(8)]


class Selections:
    """`own`, `covered` and `wall` are as in a `Drawing`, but give a selection for each spot. A subclass fills them."""

    def __init__(self, frame: Panel) -> None:
        self.frame, self.geometry = frame, frame.geometry
        self.cells = [cell for cell in self.geometry.cells if cell not in self.geometry.outside]
        self.all = 0
        self.own, self.covered, self.wall = ([0] * len(self.geometry.names) for _ in range(3))
        self.forget()

    def forget(self) -> None:
        """Drop what was worked out from the lines so far."""
        self.rows: dict[int, list[int]] = {}
        self.known: dict[Hashable, int] = {}  # selections of which there are only so many
        self.recent: dict[Hashable, int] = {}  # and of which there is no end

    def random_line(self, among: int, stream: Stream) -> int:
        """Return the number of one of these lines. One that follows a long run of others is the likelier."""
        first = stream.below(among.bit_length())
        rest = among >> first
        return first + (rest & -rest).bit_length() - 1

    def remember(self, key: Hashable, selection: int) -> int:
        """Keep a selection in `known` until lines are added, and return it."""
        self.known[key] = selection
        return selection

    def same_region(self, cell: int) -> list[int]:
        """Return, for each cell, the lines that leave it in one region with this one."""
        if (row := self.rows.get(cell)) is None:
            row = self.rows[cell] = self.reached_from([cell])
        return row

    def apart(self, cell: int, other: int) -> int:
        """Return the lines that leave these two cells in different regions."""
        key = (cell, other) if cell < other else (other, cell)
        if (found := self.known.get(key)) is None:
            found = self.remember(key, self.all ^ self.same_region(key[0])[key[1]])
        return found

    def reached_from(self, seeds: Iterable[int]) -> list[int]:
        """Return, for each cell, the lines that leave it in one region with any of these."""
        row, across, wall, outside = [0] * len(self.wall), self.geometry.across, self.wall, self.geometry.outside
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


def without(selection: int, others: int) -> int:
    """Return `selection & ~others`, which Python is slower to work out in that form."""
    return selection ^ selection & others
