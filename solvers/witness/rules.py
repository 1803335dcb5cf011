"""Clauses for the simpler rules. Each has the name of its check in `puzzles`."""

from __future__ import annotations

from itertools import combinations

from puzzlesmith.puzzles.witness import Break, Dot, Square, Star, Triangle

from ..gates import Count, both, equal, exactly_one
from ..sat import FALSE, TRUE
from .line import Line
from .regions import Regions
from .switchboard import Switchboard


def check_breaks(line: Line, clues: Switchboard) -> None:
    """Neither line uses a broken edge."""
    for gap in clues.of(Break):
        line.sat.add([-gap.binding, -line.covered[gap.spot]])


def check_dots(line: Line, clues: Switchboard) -> None:
    """A dot is covered, unless it is eliminated; and never by the line of the other color."""
    mirror = line.panel._mirror if clues.rules.dot_colors else None
    for dot in clues.of(Dot):
        line.sat.add([-dot.binding, line.covered[dot.spot]])
        if mirror and dot.clue.color in ("blue", "yellow"):
            wrong_line = line.own[mirror[dot.spot] if dot.clue.color == "blue" else dot.spot]
            line.sat.add([-dot.present, -dot.heeded, -wrong_line])


def check_triangles(line: Line, clues: Switchboard) -> None:
    """Exactly k of n edges are drawn: of any k + 1, one is not, and of any n - k + 1, one is."""
    add = line.sat.add
    for cell, triangle, *_, binding in clues.of(Triangle):
        sides = [line.covered[edge] for edge in line.geometry.sides[cell]]
        if len(sides) > 6:
            drawn = Count(line.sat, sides, triangle.count + 1)
            equal(line.sat, drawn, Count(line.sat, [[TRUE] * triangle.count], triangle.count), [-binding])
            continue
        for some in combinations([-side for side in sides], triangle.count + 1):
            add([-binding, *some])
        for some in combinations(sides, len(sides) - triangle.count + 1):
            add([-binding, *some])


def check_squares(regions: Regions, clues: Switchboard) -> None:
    """For each color but one, a layer holds that color's squares and no others. So no region mixes two."""
    squares = clues.of(Square)
    for color in sorted({square.clue.color for square in squares})[1:]:
        bit = regions.layer()
        for cell, square, *_, binding in squares:
            regions.sat.add([-binding, bit[cell] if square.color == color else -bit[cell]])


def check_stars(regions: Regions, clues: Switchboard) -> None:
    """Exactly one other symbol of a star's color is in its region."""
    for star in clues.of(Star):
        regions.sat.budget.check()
        counted = [(other.spot, clues.counts_as_mate(other)) for other in clues.colored(star.clue.color)]
        mates = [
            both(regions.sat, counts, regions.same(star.spot, cell))
            for cell, counts in counted
            if cell != star.spot and counts != FALSE
        ]
        exactly_one(regions.sat, mates, unless=-star.binding)
