"""A panel's board that is a small Voronoi map."""

from __future__ import annotations

import math
from itertools import pairwise

from puzzlesmith.puzzles.witness import Graph
from puzzlesmith.puzzles.worlds import Site

from ..stream import Stream
from ..voronoi import borders

CANDIDATES = 12  # for each site, of which the farthest from the others is taken
SHORTEST = 0.3  # of an edge, where a cell is about 1 across. A shorter one could not be traced, nor hold a dot


def street_board(cells: int, stream: Stream) -> Graph:
    """Return a random Voronoi board with so many cells."""
    while not (board := attempt_board(cells, stream)):
        pass
    return board


def attempt_board(cells: int, stream: Stream) -> Graph | None:
    """Return a random board, or None if contracting its short edges leaves a cell with under three."""
    side, points = math.sqrt(cells), list[complex]()

    def clearance(point: complex) -> float:
        """Return the distance to the nearest site, or twice that to the frame if it is less."""
        to_frame = min(point.real, point.imag, side - point.real, side - point.imag)
        return min([2 * to_frame, *(abs(point - other) for other in points)])

    for _ in range(cells):
        points.append(
            max((complex(stream.fraction(), stream.fraction()) * side for _ in range(CANDIDATES)), key=clearance)
        )
    rounded = (
        (snap(each.start), snap(each.end), each.sites)
        for each in borders([Site(p.real, p.imag) for p in points], (side, side))
    )
    edges = {frozenset((start, end)): sites for start, end, sites in rounded if start != end}
    corners = [snap(side * each) for each in (0, 1, 1 + 1j, 1j, 0)]
    nodes = {*corners, *(node for edge in edges for node in edge)}
    for first, last in pairwise(corners):
        stops = sorted(
            (node for node in nodes if abs(((node - first) / (last - first)).imag) < 1e-9),
            key=lambda node: abs(node - first),
        )
        for one, other in pairwise(stops):
            edges[frozenset((one, other))] = (
                min(range(cells), key=lambda site: abs(points[site] - (one + other) / 2)),
            )
    return graph_of(contract_short_edges(edges, corners[2].real), cells)


def snap(point: complex) -> complex:
    """Round the point, so that the ends of borders that meet compare equal."""
    return complex(round(point.real, 6), round(point.imag, 6))


def contract_short_edges(
    edges: dict[frozenset[complex], tuple[int, ...]], side: float
) -> dict[frozenset[complex], tuple[int, ...]]:
    """Contract each short edge to a node: at its middle, or at the end that is on more sides of the frame."""

    def ends(edge: frozenset[complex]) -> list[complex]:
        return sorted(edge, key=lambda node: (node.real, node.imag))

    def frame_sides(node: complex) -> int:
        """Return how many sides of the frame the node is on."""
        return (node.real in (0, side)) + (node.imag in (0, side))

    while True:
        one, other = min(map(ends, edges), key=lambda pair: abs(pair[0] - pair[1]))
        if abs(one - other) >= SHORTEST:
            return edges
        merged = snap((one + other) / 2) if frame_sides(one) == frame_sides(other) else max(one, other, key=frame_sides)
        moved = (
            (frozenset(merged if node in (one, other) else node for node in edge), sites)
            for edge, sites in edges.items()
        )
        edges = {edge: sites for edge, sites in moved if len(edge) == 2}


def graph_of(edges: dict[frozenset[complex], tuple[int, ...]], cells: int) -> Graph | None:
    """Return the board with these edges, or None unless they make one ring of three or more for each cell."""
    nodes = sorted({node for edge in edges for node in edge}, key=lambda node: (node.imag, node.real))
    number = {node: position for position, node in enumerate(nodes)}
    pairs = sorted((tuple(sorted(map(number.__getitem__, edge))), sites) for edge, sites in edges.items())
    rings = [[at for at, (_, sites) in enumerate(pairs) if site in sites] for site in range(cells)]
    is_ring = (len(ring) >= 3 and len({node for at in ring for node in pairs[at][0]}) == len(ring) for ring in rings)
    if not all(is_ring) or len(nodes) - len(pairs) + cells != 1:
        return None
    points = tuple((round(node.real, 2), round(node.imag, 2)) for node in nodes)
    return Graph(points, tuple((a, b) for (a, b), _ in pairs), tuple(map(tuple, sorted(rings))))
