"""The size, margins and type of each paper, in points."""

from __future__ import annotations

from typing import NamedTuple

from puzzlesmith.puzzles.render.printouts import Space

from .options import Paper

MM, INCH = 72 / 25.4, 72
HEADINGS = 130  # the height that a figure leaves for a chapter's heading, its own number and a caption


class Sheet(NamedTuple):
    """The `inside` margin is at the binding. `per_page` is how many small puzzles it usually takes."""

    width: float
    height: float
    inside: float
    outside: float
    top: float
    bottom: float
    type_size: float
    per_page: int
    answers_across: int

    @property
    def space(self) -> Space:
        """The room for one figure."""
        return Space(self.width - self.inside - self.outside, self.height - self.top - self.bottom - HEADINGS)


SHEETS = {
    Paper.A4: Sheet(210 * MM, 297 * MM, 20 * MM, 16 * MM, 22 * MM, 21 * MM, 11, 6, 4),
    Paper.A5: Sheet(148 * MM, 210 * MM, 17 * MM, 13 * MM, 18 * MM, 18 * MM, 10, 4, 3),
    Paper.LETTER: Sheet(8.5 * INCH, 11 * INCH, 0.85 * INCH, 0.65 * INCH, 0.8 * INCH, 0.8 * INCH, 11, 6, 4),
    Paper.TRADE: Sheet(6 * INCH, 9 * INCH, 0.75 * INCH, 0.5 * INCH, 0.75 * INCH, 0.75 * INCH, 10, 4, 3),
}
