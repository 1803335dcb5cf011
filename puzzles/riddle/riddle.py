"""A pressure-pad riddle."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ..puzzle import Answer
from . import fingerprints, svg, terminal
from .data import RiddleData


@dataclass(frozen=True)
class Riddle(RiddleData):
    """Each pad takes one block from each set, so that every clue holds.

    One set makes a temple riddle, and several a zebra puzzle. An answer lists each set in pad order.
    Raises `PuzzleError` if the parts do not fit together.
    """

    @cached_property
    def fingerprint(self) -> str:
        return fingerprints.of(self, self.clues)

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self, self.drawable(answer))

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self, self.drawable(answer), color)

    def drawable(self, answer: Answer | None) -> Answer | None:
        read = None if answer is None else self.read_answer(answer)
        for fault in self._placement_faults(read) if read is not None else ():
            raise self.input_error(f"the placement cannot be drawn: {fault}")
        return read
