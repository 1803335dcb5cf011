"""The two ways to describe a board, and the geometry that each builds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from ..errors import PuzzleError, quote
from ..parsing.fields import Field
from .geometry import Geometry
from .line import read_places

MAX_SIDE = 40
MAX_SPOTS = (2 * MAX_SIDE + 1) ** 2


@dataclass(frozen=True)
class Grid:
    """Width × height cells. A pillar joins the left and right edges; `missing` lists edges left out.

    A place is "x,y" on the doubled lattice, y downward: nodes at (even, even), cells at (odd, odd).
    """

    width: int
    height: int
    pillar: bool = False
    missing: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        for side in "width", "height":
            object.__setattr__(self, side, Field(getattr(self, side), f"board.{side}").whole())
        object.__setattr__(self, "pillar", Field(self.pillar, "board.pillar").flag())
        object.__setattr__(self, "missing", frozenset(read_places(Field(self.missing, "board.missing"))))
        check_size(self.width, self.height)
        if self.pillar and self.width < 1:
            raise PuzzleError("a pillar must be at least 1 cell round", "board")
        for place in sorted(self.missing):
            whole = geometry_of(Grid(self.width, self.height, self.pillar))
            if place not in whole.spot or not whole.is_edge(whole.spot[place]):
                raise PuzzleError(f"{quote(place)} is not an edge of this board", "board.missing")

    @property
    def columns(self) -> int:
        """The width of the doubled lattice. The spot at "x,y" is `y * columns + x`."""
        return 2 * self.width + (not self.pillar)

    @property
    def rows(self) -> int:
        """The height of the doubled lattice."""
        return 2 * self.height + 1

    @property
    def is_plain(self) -> bool:
        """Whether it is flat and whole, and has a cell."""
        return self.width > 0 < self.height and not (self.pillar or self.missing)

    @property
    def cells(self) -> list[str]:
        """The place of every cell, in reading order."""
        return [place_at(x, y) for y in range(1, self.rows, 2) for x in range(1, self.columns, 2)]


@dataclass(frozen=True)
class Graph:
    """Any planar board: nodes as points, edges as pairs of nodes, and cells as their edges.

    Its places are "n0", "e0" and "c0", by position in these lists.
    """

    nodes: tuple[tuple[float, float], ...]
    edges: tuple[tuple[int, int], ...]
    cells: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        for part in "nodes", "edges", "cells":
            object.__setattr__(self, part, tuple(map(tuple, getattr(self, part))))
        if len(self.nodes) + len(self.edges) + len(self.cells) > MAX_SPOTS:
            raise PuzzleError(f"over the limit of {MAX_SPOTS:,} nodes, edges and cells in all", "board")
        geometry_of(self)


Board: TypeAlias = Grid | Graph


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        limit = f"{MAX_SIDE}x{MAX_SIDE}"
        raise PuzzleError(f"{quote(width)}x{quote(height)} cells is over the limit of {limit}", "board")
    if min(width, height) < 0:
        raise PuzzleError("a board's width and height cannot be negative", "board")


def place_at(x: int, y: int) -> str:
    return f"{x},{y}"


def lattice_point(place: str) -> tuple[int, int]:
    x, y = place.split(",")
    return int(x), int(y)


@lru_cache(maxsize=16)
def geometry_of(board: Board) -> Geometry:
    return grid_geometry(board) if isinstance(board, Grid) else graph_geometry(board)


def grid_geometry(grid: Grid) -> Geometry:
    columns = grid.columns
    lattice = [(x, y) for y in range(grid.rows) for x in range(columns)]
    ends: dict[int, tuple[int, int]] = {}
    sides: dict[int, tuple[int, ...]] = {}
    for spot, (x, y) in enumerate(lattice):
        east = y * columns + (x + 1) % columns
        if x % 2 and y % 2:
            sides[spot] = spot - columns, east, spot + columns, spot - 1
        elif x % 2:
            ends[spot] = spot - 1, east
        elif y % 2:
            ends[spot] = spot - columns, spot + columns
    missing = [y * columns + x for x, y in map(lattice_point, grid.missing)]
    return Geometry([place_at(x, y) for x, y in lattice], lattice, ends, sides, missing)


def graph_geometry(graph: Graph) -> Geometry:
    first_edge, first_cell = len(graph.nodes), len(graph.nodes) + len(graph.edges)
    for index, point in enumerate(graph.nodes):
        if len(point) != 2 or not all(abs(value) < 1e12 for value in point):
            raise PuzzleError("a node is two numbers, each under 10^12", f"board.nodes[{index}]")
    points: list[tuple[float, float]] = list(graph.nodes)
    ends: dict[int, tuple[int, int]] = {}
    for index, pair in enumerate(graph.edges):
        if len(pair) != 2 or pair[0] == pair[1] or not all(0 <= node < first_edge for node in pair):
            raise PuzzleError("an edge is the positions of two different nodes", f"board.edges[{index}]")
        ends[first_edge + index] = pair
        points.append(middle([points[node] for node in pair]))
    sides: dict[int, tuple[int, ...]] = {}
    uses = dict.fromkeys(ends, 0)
    for index, own in enumerate(graph.cells):
        edges = [first_edge + edge for edge in own]
        ring = in_ring_order(edges, ends) if all(edge in ends for edge in edges) else None
        if not ring:
            raise PuzzleError("a cell is the positions of edges that form one ring", f"board.cells[{index}]")
        for edge in ring:
            uses[edge] += 1
            if uses[edge] > 2:
                raise PuzzleError(f"edge {edge - first_edge} is in a third cell", f"board.cells[{index}]")
        sides[first_cell + index] = ring
        points.append(middle([points[edge] for edge in ring]))
    parts = ("n", graph.nodes), ("e", graph.edges), ("c", graph.cells)
    names = [f"{letter}{index}" for letter, part in parts for index in range(len(part))]
    return Geometry(names, points, ends, sides, ())


def in_ring_order(edges: list[int], ends: dict[int, tuple[int, int]]) -> tuple[int, ...] | None:
    """Return the edges in order round their ring, or None if they are not one ring."""
    meeting: dict[int, list[int]] = {}
    for edge in edges:
        for node in ends[edge]:
            meeting.setdefault(node, []).append(edge)
    if not edges or any(len(set(two)) != 2 or len(two) != 2 for two in meeting.values()):
        return None
    ring, node = [edges[0]], ends[edges[0]][1]
    while (edge := sum(meeting[node]) - ring[-1]) != ring[0]:
        ring.append(edge)
        node = sum(ends[edge]) - node
    return tuple(ring) if len(ring) == len(edges) else None


def middle(points: list[tuple[float, float]]) -> tuple[float, float]:
    return math.fsum(x for x, _ in points) / len(points), math.fsum(y for _, y in points) / len(points)


def with_runs_filled(line: Sequence[str], board: Board) -> tuple[str, ...]:
    """Return the line with each straight run filled in, since on a flat grid only its corners are needed."""
    places = list(line[:1])
    for before, place in pairwise(line):
        if isinstance(board, Grid) and not board.pillar and {before, place} <= geometry_of(board).spot.keys():
            (left, top), (right, bottom) = sorted(map(lattice_point, (before, place)))
            if left == right or top == bottom:
                run = [place_at(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
                places += (run if run[0] == before else run[::-1])[1:-1]
        places.append(place)
    return tuple(places)
