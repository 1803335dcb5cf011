"""A polyomino number puzzle."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..puzzle import Answer
from . import svg, terminal
from .answers import NOTHING, arranged, in_letters, read_patches
from .data import NumberPuzzleData


@dataclass(frozen=True)
class NumberPuzzle(NumberPuzzleData):
    """Lay pieces on the board without overlap, for the highest total. Any may be left out.

    A piece scores the larger of the sum and the product of the numbers under it. None is a hole. A piece may
    be turned if `turn`, and mirrored from left to right if `flip`. Raises `PuzzleError` for a bad part.
    """

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self, None if answer is None else self._legal(answer, "drawn"))

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self, None if answer is None else self._legal(answer, "drawn"), color)

    def read_answer(self, value: Any) -> Answer:
        return arranged(self, read_patches(value, self))

    def answer_text(self, answer: Answer) -> str:
        if self.find_faults(answer):
            return "; ".join(" ".join(cells) for cells in answer if cells)
        return in_letters(self, answer) if any(answer) else NOTHING
