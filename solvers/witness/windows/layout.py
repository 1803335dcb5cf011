"""The variables and clauses of a window that depend on no line, and so serve every panel on its board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from puzzlesmith.puzzles.witness.geometry import Geometry

FRAMED = 2  # the variable that says that the line is as planted outside the window


class Layout:
    """`drawn` has a variable for each edge that only the window's cells flank. Its `rim` nodes have other edges too.

    `spots` are those at which a change in the window can break a clue.
    """

    def __init__(self, geometry: Geometry, cells: Sequence[int]) -> None:
        self.cells, inside = cells, set(cells)
        flanks, sides, touching = geometry.flanks, geometry.sides, geometry.touching
        edges = sorted({edge for cell in cells for edge in sides[cell] if inside.issuperset(flanks[edge])})
        drawn = self.drawn = {edge: variable for variable, edge in enumerate(edges, FRAMED + 1)}
        nodes = sorted({node for edge in edges for node in geometry.ends[edge]})
        self.spots = frozenset((*cells, *edges, *nodes))
        self.degrees = {
            node: degree_clauses([drawn[edge] for edge in touching[node]], is_tip=False)
            for node in nodes
            if all(edge in drawn for edge in touching[node])
        }
        self.rim = [node for node in nodes if node not in self.degrees]
        self.doors = [(drawn[edge], *flanks[edge]) for edge in edges if len(flanks[edge]) == 2]
        self.exits = [(edge, cell) for cell in cells for edge, other in geometry.across[cell] if other not in inside]
        rings = [set(sides[cell]) for cell in cells] + [set(sides[a]) ^ set(sides[b]) for _, a, b in self.doors]
        self.against_small_loops = [[-drawn[edge] for edge in sorted(ring)] for ring in rings if ring <= drawn.keys()]


def degree_clauses(edges: Sequence[int], *, is_tip: bool) -> list[list[int]]:
    """Return clauses that draw just one of a tip's edges; and two or none of any other node's."""
    too_many = [[-edge for edge in some] for some in combinations(edges, 2 if is_tip else 3)]
    if is_tip:
        return [list(edges), *too_many]
    return [[-edge, *edges[:index], *edges[index + 1 :]] for index, edge in enumerate(edges)] + too_many


layout_of = lru_cache(maxsize=64)(Layout)  # the largest board has fifty


@lru_cache(maxsize=64)
def layer_of(layout: Layout, first: int) -> tuple[dict[int, int], list[list[int]]]:
    """Return a variable for each cell, from this one on; and clauses that make them equal across undrawn edges."""
    bit = {cell: variable for variable, cell in enumerate(layout.cells, first)}
    return bit, [[wall, sign * bit[a], -sign * bit[b]] for wall, a, b in layout.doors for sign in (1, -1)]
