"""Stars, each of which needs exactly one mate of its color."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from puzzlesmith.puzzles.bits import mask_of
from puzzlesmith.puzzles.puzzle import Fault, Tick

from ..bit_grid import BitGrid
from ..clue import Clue, Frame, MaskTest, Region
from ..glyphs import polygon, ring
from ..guess import Attempt, Guess, in_each_region, one_region_for_each_color, taking
from ..palette import rgb


@dataclass(frozen=True, slots=True)
class Star(Clue):
    """Its region holds exactly two symbols of its color."""

    at: str
    color: str

    kind = "star"
    in_a_grid = "*red is a red star"
    in_a_picture = "an eight-pointed symbol is a star"
    rule = "A star's region must hold exactly one other symbol of its color."
    rank = 5
    is_monotone = False
    pairs_by_color = True
    hard_faults = ("star-alone",)
    word_pattern = r"\*"

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        """A star's region holds exactly two symbols of its color, itself included."""
        stars = region.holding(Star)
        for color in dict.fromkeys(star.color for star in stars.values()):
            own = [cell for cell, star in stars.items() if star.color == color]
            count = len(region.colored(color)) + region.ghosts.count(color)
            if count == 1:
                yield region.fault("star-alone", own, "this star has no mate of its color in its region")
            elif count > 2:
                yield region.fault("star-crowded", own, f"a star's region holds {count} symbols of its color, not 2")

    @staticmethod
    def mask_test(
        own: Mapping[int, Star], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        symbols = [(cell, clue.color) for clues in every_kind for cell, clue in clues.items() if clue.home == "cell"]
        colors = {star.color for star in own.values()}
        stars, alike = mask_of(own), [mask_of(cell for cell, color in symbols if color == each) for each in colors]

        def test(covered: int, present: int, _: Tick) -> bool:
            for region in grid.regions(stars & present, covered):
                for cells in alike:
                    if (here := cells & present & region) & stars and here.bit_count() != 2:
                        return False
            return True

        return test

    def glyph(self) -> str:
        return polygon(ring([24, 17.5] * 8), f'fill="{rgb(self.color)}"')

    def sign(self) -> str:
        return "✦"

    def word(self) -> str:
        return "*"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        return ["A star's region must hold exactly one other symbol of its color, of any kind. Dots are not symbols."]


def pairs_in_region(region: Region) -> list[set[int]]:
    """Return, for each star of the region, the cells of its color there."""
    return [set(region.colored(star.color)) for star in region.holding(Star).values()]


class SociableStar(Star):
    """A misreading: any number of mates will do."""

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        for cell, star in region.holding(SociableStar).items():
            if len(region.colored(star.color)) == 1:
                yield region.fault("star-alone", [cell], "this star has no mate")


def mates_are_stars(attempt: Attempt) -> bool:
    by_region = ([star.color for star in region.holding(Star).values()] for region in attempt.regions)
    return all(colors.count(color) > 1 for colors in by_region for color in colors)


def mates_are_adjacent(attempt: Attempt) -> bool:
    return all(
        any(other in region.colored(star.color) for _, other in attempt.panel.geometry.across[cell])
        for region in attempt.regions
        for cell, star in region.holding(Star).items()
    )


GUESSES = (
    Guess("a star pairs only with a star", demands=mates_are_stars, needs=("squares",)),
    Guess("stars of one color must all share a region", demands=one_region_for_each_color(Star)),
    Guess("a region holds two stars or none", taking(Star, None), in_each_region(Star, 0, 2)),
    Guess("a star's mate must be beside it", demands=mates_are_adjacent),
    Guess("a star needs at least one mate", taking(Star, SociableStar), is_lax=True),
)
