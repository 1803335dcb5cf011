"""Squares: no region holds two of their colors."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness import Square
from puzzlesmith.solvers.propagation import Glance, Known
from puzzlesmith.solvers.sat.gates import Count, any_of, at_most_one

from ..regions import Regions
from ..selectors import Selectors
from ..symbol_encoding import EliminatorsRegion, PlainEncoding
from ..track_facts import TrackFacts, forced_by_count
from ..windows.window import Window

if TYPE_CHECKING:
    from ..cpsat.clues import ClueModel


class SquareEncoding(PlainEncoding):
    clue = Square

    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        """For each color but one, a layer holds that color's squares and no others. So no region mixes two."""
        squares = clues.of(Square)
        for color in sorted({square.clue.color for square in squares})[1:]:
            bit = regions.layer()
            for cell, square, *_, binding in squares:
                regions.sat.add([-binding, bit[cell] if square.color == color else -bit[cell]])

    def eliminate_soft_faults(self, region: EliminatorsRegion, clues: Selectors) -> None:
        """Every square of a region is a fault if two colors are there."""
        sat, squares = region.regions.sat, clues.of(Square)
        colors = dict.fromkeys(square.clue.color for square in squares)
        shown = [any_of(sat, [region.has(s.spot, s.present) for s in squares if s.clue.color == c]) for c in colors]
        clash = Count(sat, shown, 2).at_least(2)
        for square in squares:
            elsewhere = -region.holds(square.spot)
            sat.add([-region.present, elsewhere, -square.eliminated, clash])
            sat.add([-region.cancelling, elsewhere, -square.alive, -clash])

    def selectors_in(self, window: Window, clues: Mapping[int, Square]) -> dict[int, int]:
        """Each color has a layer, no cell is in two, and a square's cell is in its color's. Two colors share one.

        A window with no square needs the layers too, or it could join two regions that have squares outside it.
        """
        colors = sorted(set(window.line.colors.values()))
        if len(colors) in (1, 2):
            bit = window.layer(colors[0])
            return {cell: bit[cell] if square.color == colors[0] else -bit[cell] for cell, square in clues.items()}
        layers = {color: window.layer(color) for color in colors}
        for cell in window.layout.cells:
            at_most_one(window.sat, [bit[cell] for bit in layers.values()])
        return {cell: layers[square.color][cell] for cell, square in clues.items()}

    def add_constraints(self, clues: ClueModel) -> None:
        """Each region has one color, which is that of each square that stays in it."""
        squares = {cell: square.color for cell, square in clues.of(Square).items()}
        colors = sorted(set(squares.values()))
        tint = clues.forest.spread(len(colors)) if len(colors) > 1 else {}
        for cell, color in squares.items():
            if tint:
                clues.model.add(tint[cell] == colors.index(color)).only_enforce_if(clues.stays[cell])
            if clues.eliminators:
                foes = [clues.forest.same(cell, other) for other in squares if squares[other] != color]
                clues.faulty[cell] = clues.circuit.any_of(foes)

    def glances(self, track: TrackFacts, known: Known) -> Iterator[Glance]:
        """Yield the edge between each two neighbors of different colors, which the line must take."""
        squares = {cell: (position, square.color) for position, cell, square in track.placed(Square)}
        for edge, cells in track.panel.geometry.flanks.items() if squares else ():
            pair = [squares[cell] for cell in cells if cell in squares]
            if len({color for _, color in pair}) == 2:
                yield tuple(sorted(position for position, _ in pair)), forced_by_count(1, [track.line[edge]], known)
