"""Squares, whose colors the line must keep apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from puzzlesmith.puzzles.puzzle import Fault

from ..clue import Clue, Frame, Region
from ..palette import rgb


@dataclass(frozen=True, slots=True)
class Square(Clue):
    """All squares in a region have one color."""

    at: str
    color: str

    kind = "square"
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
    def surely_pass(symbols: Iterable[Clue | None]) -> bool:
        return len({symbol.color for symbol in symbols if type(symbol) is Square}) < 2

    def glyph(self) -> str:
        return f'<rect x="-19" y="-19" width="38" height="38" rx="11" fill="{rgb(self.color)}"/>'

    def sign(self) -> str:
        return "■"

    def word(self) -> str:
        return "#"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        return ["All squares in a region must have the same color."]
