"""A board as a graph of numbered spots, computed once.

A *spot* is the number of a node, an edge or a cell, and a *place* is its name in a record.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property


class Geometry:
    """Which spots touch which. Nothing here knows of grids."""

    def __init__(
        self,
        names: Sequence[str],
        points: Sequence[tuple[float, float]],
        ends: Mapping[int, tuple[int, int]],
        sides: Mapping[int, tuple[int, ...]],
        missing: Iterable[int],
    ) -> None:
        self.names = tuple(names)
        self.spot = {name: spot for spot, name in enumerate(names)}
        self.points = tuple(points)
        self.ends = ends  # an edge's two nodes
        self.sides = sides  # a cell's edges, in order round it
        self.missing = frozenset(missing)
        self.edges, self.cells = tuple(ends), tuple(sides)
        self.nodes = tuple(spot for spot in range(len(names)) if spot not in ends and spot not in sides)
        self.flanks: dict[int, tuple[int, ...]] = dict.fromkeys(ends, ())  # an edge's cells
        for cell, edges in sides.items():
            for edge in edges:
                self.flanks[edge] += (cell,)
        # From a node: each (edge, node at its other end).
        self.steps: dict[int, tuple[tuple[int, int], ...]] = dict.fromkeys(self.nodes, ())
        for edge, (a, b) in ends.items():
            self.steps[a] += ((edge, b),)
            self.steps[b] += ((edge, a),)

    def is_edge(self, spot: int) -> bool:
        return spot in self.ends

    def is_cell(self, spot: int) -> bool:
        return spot in self.sides

    def kind_of(self, spot: int) -> str:
        return "an edge" if spot in self.ends else "a cell" if spot in self.sides else "a node"

    @cached_property
    def touching(self) -> tuple[tuple[int, ...], ...]:
        """The spots that each spot touches: an edge's nodes and cells, and a node's or cell's edges."""
        table = {node: tuple(edge for edge, _ in steps) for node, steps in self.steps.items()}
        table |= {edge: self.flanks[edge] + nodes for edge, nodes in self.ends.items()}
        table |= self.sides
        return tuple(table[spot] for spot in range(len(self.names)))

    @cached_property
    def is_simple(self) -> bool:
        """Whether regions spread only from cell to cell through edges.

        That is so if no edge is missing, each edge has a cell, and the cells round each node are one fan.
        """
        if self.missing or not all(self.flanks.values()):
            return False
        for steps in self.steps.values():
            fan = [edge for edge, _ in steps[:1]]
            for edge in fan:
                fan += [e for e, _ in steps if e not in fan and not set(self.flanks[e]).isdisjoint(self.flanks[edge])]
            if not steps or len(fan) < len(steps):
                return False
        return True

    @cached_property
    def across(self) -> dict[int, tuple[tuple[int, int], ...]]:
        """For each cell: each (edge, cell on its other side)."""
        flanks = self.flanks
        return {
            cell: tuple((edge, sum(flanks[edge]) - cell) for edge in edges if len(flanks[edge]) == 2)
            for cell, edges in self.sides.items()
        }

    @cached_property
    def edge_between(self) -> dict[tuple[str, str], tuple[int, int]]:
        """For the names of two nodes: the first edge from one to the other, and that other."""
        names = self.names
        return {(names[a], names[b]): (edge, b) for a, steps in self.steps.items() for edge, b in reversed(steps)}

    @cached_property
    def doubled(self) -> frozenset[int]:
        """Edges whose two nodes an earlier edge joins too, as on a pillar two cells round."""
        first: dict[frozenset[int], int] = {}
        return frozenset(e for e, nodes in self.ends.items() if first.setdefault(frozenset(nodes), e) != e)

    @cached_property
    def corners(self) -> dict[int, tuple[int, ...]]:
        """A cell's nodes: side i runs from corner i to the next."""
        table = {}
        for cell, edges in self.sides.items():
            a, b = self.ends[edges[0]]
            ring = [a if b in self.ends[edges[1]] else b]
            for edge in edges[:-1]:
                ring.append(sum(self.ends[edge]) - ring[-1])
            table[cell] = tuple(ring)
        return table

    @cached_property
    def outside(self) -> frozenset[int]:
        """The missing edges that lead to the outside, and the cells that they open."""
        found = {edge for edge in self.missing if len(self.flanks[edge]) < 2}
        todo = list(found)
        while todo:
            for cell in self.flanks[todo.pop()]:
                opened = self.missing.intersection(self.sides[cell]) - found
                found |= {cell, *opened}
                todo += opened
        return frozenset(found)

    @cached_property
    def fringe(self) -> frozenset[int]:
        """The end nodes of the outside's edges, which are in no region unless dotted."""
        return frozenset(node for edge in self.outside if edge in self.ends for node in self.ends[edge])

    @cached_property
    def inner_flanks(self) -> dict[int, tuple[int, ...]]:
        """An edge's cells, without those that are open to the outside."""
        if not self.outside:
            return self.flanks
        return {edge: tuple(c for c in cells if c not in self.outside) for edge, cells in self.flanks.items()}

    @cached_property
    def joined_nodes(self) -> tuple[int, ...]:
        """The nodes that have an edge which is not missing."""
        return tuple(node for node, steps in self.steps.items() if any(edge not in self.missing for edge, _ in steps))

    @cached_property
    def border(self) -> tuple[int, ...]:
        """The nodes that a line can reach and that lie against the outside."""
        exposed = (edge for edge in self.edges if len(self.inner_flanks[edge]) < 2 and edge not in self.missing)
        return tuple(sorted({node for edge in exposed for node in self.ends[edge]}))

    def spots_within(self, spots: Iterable[int], steps: int) -> set[int]:
        """Return these spots, and all that are at most so many steps from one, each step to a spot that it touches."""
        near = rim = set(spots)
        for _ in range(steps):
            rim = {other for spot in rim for other in self.touching[spot]} - near
            near = near | rim
        return near

    def places(self, spots: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.names[spot] for spot in sorted(spots))
