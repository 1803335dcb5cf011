"""Breaks, which the line cannot cross. A picture shows one as a gap in the track, so it has no glyph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from puzzlesmith.puzzles.bits import mask_of
from puzzlesmith.puzzles.puzzle import Fault

from ..bit_grid import BitGrid
from ..clue import Clue, Frame, MaskTest
from ..guess import Attempt, Guess
from ..line import Drawing


@dataclass(frozen=True, slots=True)
class Break(Clue):
    """A gap in an edge, which the line cannot cross."""

    at: str

    kind = "break"
    in_a_grid = "x is a break"
    in_a_picture = "a gap in an edge is a break"
    rule = "The line cannot cross a break."
    home = "edge"
    color = usual_color = ""
    rank = 1
    uses_region = False

    def __post_init__(self) -> None:
        """Skip the base's check, since a break has no color."""

    @staticmethod
    def mask_test(
        own: Mapping[int, Break], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        breaks = mask_of(own)
        return lambda covered, present, _: not breaks & present & covered

    @property
    def can_be_eliminated(self) -> bool:
        return False

    def sign(self) -> str:
        return "×"

    def word(self) -> str:
        return "x"

    def question_phrase(self) -> str:
        return "break"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        return ["The line cannot use an edge that has a break."]


def check_breaks(panel: Frame, drawing: Drawing, breaks: Mapping[int, Clue]) -> Iterator[Fault]:
    """Neither line uses a broken edge."""
    if broken := drawing.covered.intersection(breaks):
        yield Fault("line-on-break", panel.geometry.places(broken), "the line cannot cross a break")


def heads_for_the_end(attempt: Attempt) -> bool:
    path = attempt.drawing.path
    return all(far > near for far, near in pairwise(attempt.distance(spot, path[-1]) for spot in path))


GUESSES = (Guess("the line never turns away from the end", demands=heads_for_the_end),)
