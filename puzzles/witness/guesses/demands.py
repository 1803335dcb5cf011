"""What players wrongly think that a line must do, beside keeping the true rules."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import pairwise, product

from puzzlesmith.puzzles.puzzle import Answer, no_limit
from puzzlesmith.puzzles.shapes import orientations

from ..boards import Grid
from ..clue import Clue, Region
from ..panel import Panel
from ..placements import cell_at, covering
from ..regions import cells_by_region
from ..symbols.stars import Star
from ..symbols.tiles import Negative, Piece
from ..symbols.triangles import Triangle


class Attempt:
    """A line on a panel, and the regions that it makes."""

    def __init__(self, panel: Panel, answer: Answer) -> None:
        drawing, symbols = panel.drawing_of(answer), panel.marks.symbols
        assert drawing
        self.panel, self.answer, self.drawing, self.geometry = panel, answer, drawing, panel.geometry
        self.regions = [
            Region(panel, drawing, cells, {cell: symbols[cell] for cell in cells if cell in symbols}, no_limit)
            for cells in cells_by_region(panel, drawing, panel.marks.dots)
        ]

    def steps_between(self, spot: int, other: int) -> float:
        (x, y), (other_x, other_y) = self.geometry.points[spot], self.geometry.points[other]
        return abs(x - other_x) + abs(y - other_y)


def heads_for_the_end(attempt: Attempt) -> bool:
    path = attempt.drawing.path
    return all(a > b for a, b in pairwise(attempt.steps_between(spot, path[-1]) for spot in path))


def avoids_dots(attempt: Attempt) -> bool:
    return attempt.drawing.covered.isdisjoint(attempt.panel.marks.dots)


def covers_every_node(attempt: Attempt) -> bool:
    return attempt.drawing.covered.issuperset(attempt.geometry.joined_nodes)


def takes_nearest_dot_first(attempt: Attempt) -> bool:
    path = attempt.drawing.path
    stops = [path[0], *(spot for spot in path if spot in attempt.panel.marks.dots)]
    return all(
        attempt.steps_between(here, stops[index]) == min(attempt.steps_between(here, dot) for dot in stops[index:])
        for index, here in enumerate(stops[:-1], 1)
    )


def one_region_for_each_color(kind: type[Clue]) -> Callable[[Attempt], bool]:
    def demands(attempt: Attempt) -> bool:
        colors = [color for each in attempt.regions for color in {clue.color for clue in each.holding(kind).values()}]
        return len(colors) == len(set(colors))

    return demands


def in_each_region(kind: type[Clue], *counts: int) -> Callable[[Attempt], bool]:
    """Return the demand that each region hold one of these numbers of the kind."""
    return lambda attempt: all(len(each.holding(kind)) in counts for each in attempt.regions)


def mates_are_stars(attempt: Attempt) -> bool:
    stars = [(each, star) for each in attempt.regions for star in each.holding(Star).values()]
    return all(sum(other.color == star.color for other in each.holding(Star).values()) > 1 for each, star in stars)


def mates_are_adjacent(attempt: Attempt) -> bool:
    return all(
        any(other in region.colored(star.color) for _, other in attempt.geometry.across[cell])
        for region in attempt.regions
        for cell, star in region.holding(Star).items()
    )


def triangles_edges_join(attempt: Attempt) -> bool:
    covered, sides = attempt.drawing.covered, attempt.geometry.sides
    drawn = ([edge in covered for edge in sides[cell]] for each in attempt.regions for cell in each.holding(Triangle))
    return all(sum(a != b for a, b in pairwise([*ring, ring[0]])) <= 2 for ring in drawn)


def pieces_cover_their_cells(attempt: Attempt) -> bool:
    def can_be_laid(region: Region, grid: Grid) -> bool:
        pieces = region.holding(Piece).items()
        ways = (covering(grid, orientations(piece.shape, piece.turn), cell_at(grid, cell)) for cell, piece in pieces)
        inside = ([way.cells for way in own if not way.overhang and {*way.cells} <= {*region.cells}] for own in ways)
        return not pieces or any(sorted(sum(laid, ())) == region.cells for laid in product(*inside))

    board = attempt.panel.board
    return not isinstance(board, Grid) or all(can_be_laid(region, board) for region in attempt.regions)


def negatives_have_twins(attempt: Attempt) -> bool:
    return all(
        any(piece.shape == negative.shape for piece in region.holding(Piece).values())
        for region in attempt.regions
        for negative in region.holding(Negative).values()
    )


def victims_are_adjacent(attempt: Attempt) -> bool:
    panel, points = attempt.panel, attempt.geometry.points
    spots: Sequence[int] = panel.clue_spots
    eliminators = [position for position, clue in enumerate(panel.clues) if clue.removes_faults]
    beside = (
        [other for other, spot in enumerate(spots) if 0 < math.dist(points[spot], points[spots[own]]) <= 2]
        for own in eliminators
    )
    return any(not panel.find_faults(attempt.answer, [*eliminators, *victims]) for victims in product(*beside))


def one_line_has_the_dots(attempt: Attempt) -> bool:
    return any(line.issuperset(attempt.panel.marks.dots) for line in (attempt.drawing.own, attempt.drawing.twin))


def keeps_off_the_join(attempt: Attempt) -> bool:
    points = attempt.geometry.points
    return all(math.dist(points[a], points[b]) == 1 for a, b in pairwise(attempt.drawing.path))
