"""A panel's known line, and reading any other drawing between its tips."""

from __future__ import annotations

from collections.abc import Mapping

from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Path


class PlantedLine:
    """A line from a node to a node. Unless there are no squares, `colors` has the color of each cell's region."""

    def __init__(self, geometry: Geometry, path: Path, colors: Mapping[int, str]) -> None:
        self.geometry, self.colors = geometry, colors
        self.nodes, self.edges = path[::2], set(path[1::2])
        self.position = {node: index for index, node in enumerate(self.nodes)}

    def trail(self, edges: set[int], node: int) -> list[int]:
        """Return the nodes that these edges lead through from this one, and take out the edges that it follows."""
        nodes, steps = [node], self.geometry.steps
        while True:
            for edge, other in steps[node]:
                if edge in edges:
                    edges.remove(edge)
                    nodes.append(node := other)
                    break
            else:
                return nodes

    def flipped(self, cell: int) -> list[int]:
        """Return the nodes of the line that goes the other way round this cell, which must be possible."""
        passed = [self.position[node] for node in self.geometry.corners[cell] if node in self.position]
        other_way = self.trail(set(self.geometry.sides[cell]) - self.edges, self.nodes[min(passed)])
        return self.nodes[: min(passed)] + other_way + self.nodes[max(passed) + 1 :]
