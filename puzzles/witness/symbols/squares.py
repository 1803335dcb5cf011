"""Squares, whose colors the line must keep apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from puzzlesmith.puzzles.puzzle import Fault, Tick

from ..bit_grid import BitGrid
from ..clue import Clue, Frame, MaskTest, Region
from ..guess import Guess, in_each_region, one_region_for_each_color, taking
from ..palette import rgb


@dataclass(frozen=True, slots=True)
class Square(Clue):
    """All squares in a region have one color."""

    at: str
    color: str

    kind = "square"
    in_a_grid = "#black is a black square"
    in_a_picture = "a rounded block in a cell is a square"
    rule = "All squares in a region must have one color."
    rank = 4
    word_pattern = "#"

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        """All squares in a region have one color."""
        squares = region.holding(Square)
        if len({square.color for square in squares.values()}) > 1:
            yield region.fault("squares-clash", squares, "squares of different colors share a region")

    @staticmethod
    def mask_test(
        own: Mapping[int, Square], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        """No color spreads to a square of a later one."""
        by_color: dict[str, int] = {}
        for cell, square in own.items():
            by_color[square.color] = by_color.get(square.color, 0) | 1 << cell
        masks = sorted(by_color.values(), key=int.bit_count, reverse=True)
        pairs = [(cells, sum(masks[index + 1 :])) for index, cells in enumerate(masks[:-1])]

        def test(covered: int, present: int, _: Tick) -> bool:
            return not [cells for cells, later in pairs if grid.spread(cells & present, covered) & later & present]

        return test

    def glyph(self) -> str:
        return f'<rect x="-19" y="-19" width="38" height="38" rx="11" fill="{rgb(self.color)}"/>'

    def sign(self) -> str:
        return "■"

    def word(self) -> str:
        return "#"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        return ["All squares in a region must have the same color."]


class SideBySideSquare(Square):
    """A misreading: only two squares that share an edge can clash."""

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        squares, across = region.holding(SideBySideSquare), region.panel.geometry.across
        for cell, square in squares.items():
            if any(other in squares and squares[other].color != square.color for _, other in across[cell]):
                yield region.fault("squares-clash", [cell], "squares of different colors lie side by side")


GUESSES = (
    Guess("squares of one color must all share a region", demands=one_region_for_each_color(Square)),
    Guess("each square needs a region of its own", demands=in_each_region(Square, 0, 1), is_plausible=False),
    Guess("only squares side by side must be parted", taking(Square, SideBySideSquare), is_lax=True),
)
