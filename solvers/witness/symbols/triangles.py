"""Triangles: exactly so many of the cell's edges are drawn."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness.symbols.triangles import Triangle
from puzzlesmith.solvers.propagation import Glance, Known
from puzzlesmith.solvers.sat.gates import Count, equal
from puzzlesmith.solvers.sat.solver import TRUE

from ..regions import Regions
from ..selectors import Selectors
from ..symbol_encoding import PlainEncoding
from ..track_facts import TrackFacts, forced_by_count
from ..windows.window import Window

if TYPE_CHECKING:
    from ..cpsat.clues import ClueModel

MAX_SIDES = 6  # of a cell whose subsets of sides each get a clause


@lru_cache(maxsize=2048)
def count_clauses(sides: tuple[int, ...], count: int) -> list[tuple[int, ...]]:
    """Exactly k of n edges are drawn: of any k + 1, one is not, and of any n - k + 1, one is."""
    return [*combinations([-side for side in sides], count + 1), *combinations(sides, len(sides) - count + 1)]


class TriangleEncoding(PlainEncoding):
    clue = Triangle

    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        sat, line, add = regions.sat, regions.line, regions.sat.add
        for cell, triangle, *_, binding in clues.of(Triangle):
            sides = [line.covered[edge] for edge in line.geometry.sides[cell]]
            if len(sides) > MAX_SIDES:
                drawn = Count(sat, sides, triangle.count + 1)
                equal(sat, drawn, Count(sat, [[TRUE] * triangle.count], triangle.count), [-binding])
                continue
            for clause in count_clauses(tuple(sides), triangle.count):
                add([-binding, *clause])

    def eliminate_only_faults(self, regions: Regions, clues: Selectors) -> None:
        sat, line = regions.sat, regions.line
        for cell, triangle, _, eliminated, *_ in clues.of(Triangle):
            drawn = Count(sat, [line.covered[edge] for edge in line.geometry.sides[cell]], triangle.count + 1)
            sat.add([-eliminated, *drawn.other_than(triangle.count)])

    def selectors_in(self, window: Window, clues: Mapping[int, Triangle]) -> dict[int, int]:
        sides = window.geometry.sides
        return {
            cell: window.selector(sides[cell], count_clauses(window.literals_of(sides[cell]), triangle.count))
            for cell, triangle in clues.items()
        }

    def add_constraints(self, clues: ClueModel) -> None:
        for cell, triangle in clues.of(Triangle).items():
            drawn = sum(clues.circuit.covered[edge] for edge in clues.panel.geometry.sides[cell])
            clues.set_hard_fault(cell, clues.differs(drawn, triangle.count))

    def glances(self, track: TrackFacts, known: Known) -> Iterator[Glance]:
        for position, cell, triangle in track.placed(Triangle):
            sides = [track.line[edge] for edge in track.panel.geometry.sides[cell]]
            yield (position,), forced_by_count(triangle.count, sides, known)
