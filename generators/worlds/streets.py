"""From borders to a street map: junctions, a ring road, blocks, and lanes that join whatever is cut off."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import networkx as nx
import numpy as np
import shapely

from puzzlesmith.puzzles.worlds import Block, Site, Street, World
from puzzlesmith.puzzles.worlds.arcs import along, polyline
from puzzlesmith.puzzles.worlds.data import junction_name

from ..evolution.rasters import Raster
from ..voronoi import Border, borders
from .costs import COSTLY, owners, traced

ROUNDING = 1e-7  # how far apart two workings of one point may be
NEGLIGIBLE = 1e-3  # the length of a street that is taken to be a junction


def street_map(sites: Sequence[Site], size: tuple[int, int], costs: Raster | None = None) -> World:
    if costs is None:
        xs, ys, weights = np.array(sites).T
        found: Iterable[Border] = borders(sites, size)

        def owner_at(point: complex) -> int:
            return int(np.argmin(weights * np.hypot(xs - point.real, ys - point.imag)))
    else:
        grid = owners(sites, size, costs)
        found = traced(grid, size)

        def owner_at(point: complex) -> int:
            spots = zip((point.imag / size[1], point.real / size[0]), grid.shape, strict=True)
            return int(grid[tuple(min(int(share * count), count - 1) for share, count in spots)])

    network = Network(size, found, owner_at)
    blocks, lanes = tuple(network.blocks()), network.mend()
    note = f"{lanes} {'part' if lanes == 1 else 'parts'} of the streets had no way to the rest; a lane now joins each"
    return World(
        kind="streets",
        size=size,
        sites=tuple(sites),
        junctions=tuple((round(point.real, 6), round(point.imag, 6)) for point in network.points),
        streets=tuple(street._replace(turn=round(street.turn, 9) + 0.0) for street in network.streets()),
        blocks=blocks,
        terrain=()
        if costs is None
        else tuple("".join(".#"[cell] for cell in row) for row in (costs >= COSTLY).tolist()),
        start=junction_name(0),
        notes=(note,) * bool(lanes),
    )


class Snapper:
    """Maps each point to the first one seen within the tolerance."""

    def __init__(self, tolerance: float) -> None:
        self.tolerance, self.seen = tolerance, dict[tuple[int, int], complex]()

    def __call__(self, point: complex) -> complex:
        x, y = round(point.real / self.tolerance), round(point.imag / self.tolerance)
        around = ((x + dx, y + dy) for dx in (0, -1, 1) for dy in (0, -1, 1))
        return self.seen.setdefault(next((key for key in around if key in self.seen), (x, y)), point)


class Network:
    """A simple graph, whose nodes are positions in `points` and whose edges each have their `street`."""

    def __init__(self, size: tuple[int, int], found: Iterable[Border], owner_at: Callable[[complex], int]) -> None:
        self.size = size
        self.graph: nx.Graph[int] = nx.Graph()
        self.points: list[complex] = []
        self.positions: dict[complex, int] = {}
        # In two steps, so that both workings of a point surely go the same way in the second.
        self.snappers = Snapper(ROUNDING), Snapper(NEGLIGIBLE)
        corners = [0j, complex(size[0], 0), complex(*size), complex(0, size[1]), 0j]
        for corner in corners:
            self.junction(corner)
        for start, end, turn, sites in found:
            self.add(Street(self.junction(start), self.junction(end), turn, "street", sites))
        for first, last in pairwise(corners):
            shares = ((point - first) / (last - first) for point in self.points)
            stops = sorted((share.real, at) for at, share in enumerate(shares) if abs(share.imag) < 1e-12)
            for (_, one), (_, other) in pairwise(stops):
                self.add(Street(one, other, 0, "ring", (owner_at((self.points[one] + self.points[other]) / 2),)))

    def junction(self, point: complex) -> int:
        spots = zip((point.real, point.imag), self.size, strict=True)
        on_frame = (0 if own < NEGLIGIBLE else side if own > side - NEGLIGIBLE else own for own, side in spots)
        point = self.snappers[1](self.snappers[0](complex(*on_frame)))
        if self.positions.setdefault(point, len(self.points)) == len(self.points):
            self.points.append(point)
        return self.positions[point]

    def arc(self, street: Street) -> tuple[complex, complex, float]:
        return self.points[street.start], self.points[street.end], street.turn

    def add(self, street: Street) -> None:
        """Add a street. If another joins the same junctions, the more curved one is cut in half."""
        if street.start == street.end:
            return
        rival = self.graph.edges[street[:2]]["street"] if self.graph.has_edge(*street[:2]) else None
        flat, bent = sorted((street, rival), key=lambda each: abs(each.turn)) if rival else (street, None)
        self.graph.add_edge(*flat[:2], street=flat)
        if bent:
            self.points.append(along(*self.arc(bent), 0.5))
            self.join(bent, len(self.points) - 1, 0.5)

    def join(self, street: Street, junction: int, share: float) -> None:
        for part in (
            street._replace(end=junction, turn=street.turn * share),
            street._replace(start=junction, turn=street.turn * (1 - share)),
        ):
            self.graph.add_edge(*part[:2], street=part)

    def streets(self) -> list[Street]:
        return [edge["street"] for edge in self.graph.edges.values()]

    def line(self, street: Street, tolerance: float = 0.02) -> shapely.LineString:
        return shapely.LineString([(point.real, point.imag) for point in polyline(*self.arc(street), tolerance)])

    def blocks(self) -> Iterator[Block]:
        """Yield each site's land, which is what lies within its own streets by the even-odd rule."""
        lines: dict[int, list[shapely.LineString]] = {}
        for street in self.streets():
            for site, line in zip(street.sites, [self.line(street)] * 2, strict=False):
                lines.setdefault(site, []).append(line)
        for site in sorted(lines):
            land = shapely.build_area(shapely.node(shapely.MultiLineString(lines[site])))
            for part in sorted(shapely.get_parts(shapely.normalize(land)), key=lambda part: -part.area):
                rings = (tuple(map(tuple, np.round(ring.coords[:-1], 3).tolist())) for ring in shapely.get_rings(part))
                yield from [Block(site, tuple(rings))] * bool(part.area > 0)

    def mend(self) -> int:
        """Join each island to its nearest neighbor by the shortest lane, which can cross nothing. Return how many."""
        lanes = 0
        while len(parts := sorted(nx.connected_components(self.graph), key=len)) > 1:
            streets = self.streets()
            lines = np.array([self.line(street, NEGLIGIBLE) for street in streets])
            tree, changed = shapely.STRtree(lines), set[int]()
            laid: list[shapely.Geometry] = []
            for part in parts[:-1]:
                own = self.indexes(part, streets, tree)
                island, reach, others = shapely.MultiLineString(list(lines[own])), 0.5, list[int]()
                while not others:
                    others = sorted(set(tree.query(island, "dwithin", reach := 2 * reach).tolist()).difference(own))
                far = others[int(shapely.distance(island, lines[others]).argmin())]
                near = own[int(shapely.distance(lines[far], lines[own]).argmin())]
                lane = shapely.shortest_line(lines[near], lines[far])
                # Whatever a lane of this round has cut or joined waits for the next.
                if changed.isdisjoint([*own, far]) and not shapely.intersects(lane, laid).any():
                    start, end = (
                        self.cut(streets[at], lines[at], tip) for at, tip in zip((near, far), lane.coords, strict=True)
                    )
                    self.add(Street(start, end, kind="lane"))
                    changed.update([*own, far])
                    laid.append(lane)
            lanes += len(laid)
        return lanes

    def indexes(self, part: set[int], streets: list[Street], tree: shapely.STRtree) -> list[int]:
        touching = tree.query(shapely.points([(self.points[at].real, self.points[at].imag) for at in part]))[1]
        return sorted({index for index in touching.tolist() if streets[index].start in part})

    def cut(self, street: Street, line: shapely.LineString, tip: tuple[float, ...]) -> int:
        """Return a junction at the street's nearest point."""
        share = line.project(shapely.Point(tip), normalized=True)
        if min(share, 1 - share) * line.length < NEGLIGIBLE:
            return street.end if share > 0.5 else street.start
        self.graph.remove_edge(*street[:2])
        self.points.append(along(*self.arc(street), share))
        self.join(street, len(self.points) - 1, share)
        return len(self.points) - 1
