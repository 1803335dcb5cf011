"""Triangles, which count the drawn edges of their cell."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Fault, Tick

from ..bit_grid import BitGrid
from ..clue import Clue, Frame, MaskTest, Region
from ..geometry import Geometry
from ..glyphs import polygon
from ..guess import Attempt, Guess, taking
from ..palette import rgb


@dataclass(frozen=True, slots=True)
class Triangle(Clue):
    """Exactly `count` of its cell's edges are drawn."""

    at: str
    count: int
    color: str = "orange"

    kind = "triangle"
    in_a_grid = "^2 is a triangle of 2"
    in_a_picture = "two small triangles in a cell are a triangle of 2, and so on"
    rule = "The line must run along as many of the cell's edges as it has triangles."
    usual_color = "orange"
    rank = 3
    uses_region = False
    hard_faults = ("triangle-count",)
    word_pattern = r"\^\d+|\^+"

    def __post_init__(self) -> None:
        Clue.__post_init__(self)
        if type(self.count) is not int:
            object.__setattr__(self, "count", Field(self.count).whole())

    def details(self) -> dict[str, Any]:
        return {"count": self.count}

    @classmethod
    def read_details(cls, record: Field) -> dict[str, Any]:
        return {"count": record["count"].whole()}

    def misplacement(self, geometry: Geometry, spot: int) -> str:
        most = len(geometry.sides[spot])
        return "" if 1 <= self.count <= most else f"a triangle counts 1 to {most} edges, not {quote(self.count)}"

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        """A triangle's count is the number of its cell's edges that are drawn."""
        sides, covered = region.panel.geometry.sides, region.drawing.covered
        for cell, triangle in region.holding(Triangle).items():
            drawn = sum(edge in covered for edge in sides[cell])  # one edge is two sides of a pillar one cell round
            if drawn != triangle.count:
                message = f"the line must run along {triangle.count} of this cell's edges, not {drawn}"
                yield region.fault("triangle-count", [cell], message)

    @staticmethod
    def mask_test(
        own: Mapping[int, Triangle], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        counts = [(cell, grid.sides[cell], triangle.count) for cell, triangle in own.items()]

        def test(covered: int, present: int, _: Tick) -> bool:
            return not [
                cell for cell, sides, count in counts if (sides & covered).bit_count() != count and present >> cell & 1
            ]

        return test

    def fingerprint_label(self, panel: Frame) -> str:
        return f"triangle-{self.count}"

    def glyph(self) -> str:
        across = self.count if self.count < 4 else math.ceil(math.sqrt(self.count))
        rows = [min(across, self.count - first) for first in range(0, self.count, across)]
        centers = [
            (23 * (column - (length - 1) / 2), 22 * (row - (len(rows) - 1) / 2))
            for row, length in enumerate(rows)
            for column in range(length)
        ]
        fill = f'fill="{rgb(self.color)}"'
        return "".join(polygon([(x, y - 9), (x + 10, y + 8.5), (x - 10, y + 8.5)], fill) for x, y in centers)

    def sign(self) -> str:
        return "▲" * self.count

    def word(self) -> str:
        return f"^{self.count}"

    @classmethod
    def read_word(cls, word: str) -> dict[str, Any]:
        return {"count": Field(word[1:]).whole() if word[1:].isdigit() else len(word)}

    def qualifier(self) -> str:
        return f" of {self.count}"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        return ["A triangle's number is exactly how many of its cell's edges are on the line."]


class MisreadTriangle(Triangle):
    """A misreading: its count is of something other than the drawn edges."""

    uses_region = True

    def holds(self, region: Region, cell: int) -> bool:
        raise NotImplementedError

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        for cell, clue in region.clues.items():
            if isinstance(clue, MisreadTriangle) and not clue.holds(region, cell):
                yield region.fault("triangle-count", [cell], "the count is wrong")


class CornerTriangle(MisreadTriangle):
    def holds(self, region: Region, cell: int) -> bool:
        return len(region.drawing.covered.intersection(region.panel.geometry.corners[cell])) == self.count


class AreaTriangle(MisreadTriangle):
    def holds(self, region: Region, cell: int) -> bool:
        return len(region.cells) == self.count


class LeastTriangle(MisreadTriangle):
    def holds(self, region: Region, cell: int) -> bool:
        return len(region.drawing.covered.intersection(region.panel.geometry.sides[cell])) >= self.count


def edges_are_joined(attempt: Attempt) -> bool:
    covered, sides = attempt.drawing.covered, attempt.panel.geometry.sides
    rings = ([edge in covered for edge in sides[cell]] for each in attempt.regions for cell in each.holding(Triangle))
    return all(sum(one != other for one, other in pairwise([*ring, ring[0]])) <= 2 for ring in rings)


GUESSES = (
    Guess("triangles count corners", taking(Triangle, CornerTriangle), is_plausible=False),
    Guess("triangles count their region's cells", taking(Triangle, AreaTriangle), is_plausible=False),
    Guess("a triangle's edges must be joined", demands=edges_are_joined),
    Guess("triangles give the least number of edges", taking(Triangle, LeastTriangle), is_lax=True),
)
