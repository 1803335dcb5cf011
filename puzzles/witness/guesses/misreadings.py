"""Rules as players misread them. Each is a kind of clue, so that an eliminator removes what it takes for a fault."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from puzzlesmith.puzzles.puzzle import Fault
from puzzlesmith.puzzles.shapes import area_of

from ..clue import Region
from ..symbols.squares import Square
from ..symbols.stars import Star
from ..symbols.tiles import Piece
from ..symbols.triangles import Triangle


class SideBySideSquare(Square):
    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        squares, across = region.holding(SideBySideSquare), region.panel.geometry.across
        for cell, square in squares.items():
            if any(other in squares and squares[other].color != square.color for _, other in across[cell]):
                yield region.fault("squares-clash", [cell], "squares of different colors lie side by side")

    @staticmethod
    def surely_pass(symbols: Any) -> bool:
        return False


class SociableStar(Star):
    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        for cell, star in region.holding(SociableStar).items():
            if len(region.colored(star.color)) == 1:
                yield region.fault("star-alone", [cell], "this star has no mate")


class MisreadTriangle(Triangle):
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


class ShapelessPiece(Piece):
    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        pieces = region.holding(ShapelessPiece)
        if sum(area_of(piece.shape) for piece in pieces.values()) != len(region.cells):
            yield region.fault("pieces-area", pieces, "the areas differ")
