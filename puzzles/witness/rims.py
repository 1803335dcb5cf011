"""A board's rims: the rings of edges that bound its cells."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from .data import PanelData
from .geometry import Geometry
from .regions import flood


class RimEdge(NamedTuple):
    before: int  # the node from which the rim comes to this edge
    edge: int
    cell: int


@lru_cache(maxsize=16)
def rims_of(geometry: Geometry) -> tuple[tuple[RimEdge, ...], ...]:
    """Return the rings of edges that bound the cells: one for a flat board, two for a pillar.

    Empty unless the cells are one planar piece with clean rims, that a line cannot leave and re-enter.
    """
    flanks, cells = geometry.inner_flanks, [c for c in geometry.cells if c not in geometry.outside]
    edges = {edge for cell in cells for edge in geometry.sides[cell]}
    nodes = {node for edge in edges for node in geometry.ends[edge]}
    if len(list(flood(geometry, {*geometry.nodes, *geometry.outside}, cells))) != 1:
        return ()
    corridors = [edge for edge in geometry.edges if edge not in edges and edge not in geometry.missing]
    for spots in flood(geometry, {*nodes, *geometry.cells, *geometry.missing}, corridors):
        if len(nodes.intersection(n for spot in spots for n in geometry.ends.get(spot, ()))) > 1:
            return ()
    loose, rims = {edge for edge in edges if len(flanks[edge]) == 1}, []
    if len({node for edge in loose for node in geometry.ends[edge]}) != len(loose):
        return ()
    while loose:
        node, rim = geometry.ends[min(loose)][0], []
        while step := next(((edge, other) for edge, other in geometry.steps[node] if edge in loose), None):
            rim.append(RimEdge(node, step[0], flanks[step[0]][0]))
            loose.remove(step[0])
            node = step[1]
        rims.append(tuple(rim))
    return tuple(rims) if len(nodes) - len(edges) + len(cells) == 2 - len(rims) else ()


def rim_spots(geometry: Geometry) -> set[int]:
    """Return the nodes and edges of a board's one rim, or none if it does not have just one."""
    rims = rims_of(geometry)
    return {spot for before, edge, _ in rims[0] for spot in (before, edge)} if len(rims) == 1 else set()


def always_divides(panel: PanelData) -> bool:
    """Return whether every drawn inner edge has different regions on its two sides, whatever the line.

    That is so for one line from rim to rim, and for two as long as neither stops half-way along an edge.
    """
    rim, tips = rim_spots(panel.geometry), panel.start_spots + panel.end_spots
    if mirror := panel.mirror:
        return all(tip in rim and mirror[tip] in rim and not panel.geometry.is_edge(tip) for tip in tips)
    return rim.issuperset(tips)
