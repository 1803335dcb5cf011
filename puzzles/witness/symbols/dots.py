"""Dots, which the line must cover."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from puzzlesmith.puzzles.bits import mask_of
from puzzlesmith.puzzles.errors import PuzzleError, quote
from puzzlesmith.puzzles.puzzle import Fault

from ..bit_grid import BitGrid
from ..clue import Clue, Frame, MaskTest, Region
from ..glyphs import polygon, ring
from ..guess import Attempt, Guess, taking
from ..line import Drawing
from ..palette import BLUE_LINE, YELLOW_LINE

DOT_COLORS = ("black", "blue", "yellow", "invisible")
LINE_COLORS = ("blue", "yellow")  # of the player's line and its twin
DOT_LETTERS = {"o": "black", "b": "blue", "y": "yellow", "i": "invisible"}
DOT_TINTS = {"black": "#101214", "blue": BLUE_LINE, "yellow": YELLOW_LINE, "invisible": "#dfeef0"}
FILLS = {"black": "#101214", "blue": "#27b8f5", "yellow": "#ffd21f", "invisible": "none"}
SIGNS = {"black": "●", "blue": "b", "yellow": "y", "invisible": "○"}


@dataclass(frozen=True, slots=True)
class Dot(Clue):
    """A dot on a node or edge, which the line must cover. Blue and yellow matter only with symmetry."""

    at: str
    color: str = "black"

    kind = "dot"
    in_a_grid = "o is a dot, as are i, b (blue) and y (yellow)"
    in_a_picture = "a small hexagon on the track is a dot"
    rule = "The line must cover every dot."
    home = "track"
    usual_color = "black"
    rank = 2
    uses_region = False
    hard_faults = ("dot-missed",)

    def __post_init__(self) -> None:
        Clue.__post_init__(self)
        if self.color not in DOT_COLORS:
            raise PuzzleError(f"a dot is {', '.join(DOT_COLORS[:-1])} or invisible, not {quote(self.color)}")

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        """Every dot is covered, so none is left in a region."""
        for spot in region.holding(Dot):
            yield region.fault("dot-missed", [spot], "the line must cover this dot")

    @staticmethod
    def mask_test(
        own: Mapping[int, Dot], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        dots = mask_of(own)
        return lambda covered, present, _: not dots & present & ~covered

    def bars_a_line(self, panel: Frame) -> bool:
        """Return whether only one of the panel's two lines may cover it."""
        return bool(panel.symmetry) and panel.rules.dot_colors and self.color in LINE_COLORS

    def fingerprint_label(self, panel: Frame) -> str:
        return f"dot-{self.color}" if self.bars_a_line(panel) else "dot"

    def glyph(self) -> str:
        # An invisible dot is outlined faintly: whoever looks at our pictures has to know that it is there.
        edges = {"black": 'stroke="#dfeef0"', "invisible": 'stroke="#7fa3a8" stroke-dasharray="3 3"'}
        edge = edges.get(self.color, 'stroke="#101214"')
        return polygon(ring([9.5] * 6), f'fill="{FILLS[self.color]}" {edge} stroke-width="1.8"')

    def sign(self) -> str:
        return SIGNS[self.color]

    def word(self) -> str:
        return next(letter for letter, color in DOT_LETTERS.items() if color == self.color)

    def question_phrase(self) -> str:
        return f"{self.color} dot" if self.color in LINE_COLORS else "dot"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        if any(dot.bars_a_line(panel) for dot in clues):
            return [f"{cls.rule} Your line may not cover a yellow dot, nor the second line a blue one."]
        return [cls.rule]


def check_dot_colors(panel: Frame, drawing: Drawing, dots: Mapping[int, Clue]) -> Iterator[Fault]:
    """A blue or yellow dot is never covered by the line of the other color."""
    for spot, dot in dots.items() if panel.rules.dot_colors else ():
        if spot in {"blue": drawing.twin, "yellow": drawing.own}.get(dot.color, ()):
            yield Fault("dot-color", panel.geometry.places([spot]), f"only the {dot.color} line may cover this dot")


def avoids_the_dots(attempt: Attempt) -> bool:
    return attempt.drawing.covered.isdisjoint(attempt.dots)


def covers_every_node(attempt: Attempt) -> bool:
    return attempt.drawing.covered.issuperset(attempt.panel.geometry.joined_nodes)


def takes_the_nearest_dot_first(attempt: Attempt) -> bool:
    path = attempt.drawing.path
    stops = [path[0], *(spot for spot in path if spot in attempt.dots)]
    return all(
        attempt.distance(here, stops[index]) == min(attempt.distance(here, dot) for dot in stops[index:])
        for index, here in enumerate(stops[:-1], 1)
    )


GUESSES = (
    Guess("the line must keep off the dots", taking(Dot, None), avoids_the_dots, is_plausible=False),
    Guess("the line must cover every node", demands=covers_every_node, is_plausible=False),
    Guess("the nearest dot comes first", demands=takes_the_nearest_dot_first),
)
