"""A panel's board that is a small Voronoi map."""

from __future__ import annotations

import math
from itertools import pairwise

from puzzlesmith.puzzles.witness import Graph
from puzzlesmith.puzzles.worlds import Site

from ..stream import Stream
from ..voronoi import borders

CANDIDATES = 12  # for each site, of which the loneliest is taken
SHORTEST = 0.3  # of an edge, where a cell is about 1 across. A shorter one could not be traced, nor hold a dot


def street_board(cells: int, stream: Stream) -> Graph:
    while not (board := attempt(cells, stream)):
        pass
    return board


def attempt(cells: int, stream: Stream) -> Graph | None:
    """None if closing up the short edges leaves a cell with under three."""
    side, points = math.sqrt(cells), list[complex]()

    def room(point: complex) -> float:
        to_frame = min(point.real, point.imag, side - point.real, side - point.imag)
        return min([2 * to_frame, *(abs(point - other) for other in points)])

    for _ in range(cells):
        points.append(max((complex(stream.fraction(), stream.fraction()) * side for _ in range(CANDIDATES)), key=room))
    rounded = (
        (snapped(each.start), snapped(each.end), each.sites)
        for each in borders([Site(p.real, p.imag) for p in points], (side, side))
    )
    edges = {frozenset((start, end)): sites for start, end, sites in rounded if start != end}
    corners = [snapped(side * each) for each in (0, 1, 1 + 1j, 1j, 0)]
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
    return graph_of(closed_up(edges, corners[2].real), cells)


def snapped(point: complex) -> complex:
    return complex(round(point.real, 6), round(point.imag, 6))


def closed_up(
    edges: dict[frozenset[complex], tuple[int, ...]], side: float
) -> dict[frozenset[complex], tuple[int, ...]]:
    """Each short edge becomes a node: at its middle, or at the end that is on more of the frame."""

    def ends(edge: frozenset[complex]) -> list[complex]:
        return sorted(edge, key=lambda node: (node.real, node.imag))

    def framed(node: complex) -> int:
        return (node.real in (0, side)) + (node.imag in (0, side))

    while True:
        one, other = min(map(ends, edges), key=lambda pair: abs(pair[0] - pair[1]))
        if abs(one - other) >= SHORTEST:
            return edges
        merged = snapped((one + other) / 2) if framed(one) == framed(other) else max(one, other, key=framed)
        moved = (
            (frozenset(merged if node in (one, other) else node for node in edge), own) for edge, own in edges.items()
        )
        edges = {edge: own for edge, own in moved if len(edge) == 2}


def graph_of(edges: dict[frozenset[complex], tuple[int, ...]], cells: int) -> Graph | None:
    nodes = sorted({node for edge in edges for node in edge}, key=lambda node: (node.imag, node.real))
    number = {node: position for position, node in enumerate(nodes)}
    pairs = sorted((tuple(sorted(map(number.__getitem__, edge))), own) for edge, own in edges.items())
    rings = [[at for at, (_, own) in enumerate(pairs) if site in own] for site in range(cells)]
    is_ring = (len(ring) >= 3 and len({node for at in ring for node in pairs[at][0]}) == len(ring) for ring in rings)
    if not all(is_ring) or len(nodes) - len(pairs) + cells != 1:
        return None
    points = tuple((round(node.real, 2), round(node.imag, 2)) for node in nodes)
    return Graph(points, tuple((a, b) for (a, b), _ in pairs), tuple(map(tuple, sorted(rings))))
