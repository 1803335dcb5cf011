"""Clauses for the line: one path from a start to an end, and its mirror image.

A *station* is a node, or an edge on which the line may start or end. A *link* joins two stations: a
whole edge, or half of one. Degree clauses allow one path plus stray loops, which are cut as they appear.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import has_tips
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Path, equal_paths

from ..sat.gates import any_of, at_most_one, both, exactly_one, less_than
from ..sat.solver import FALSE, TRUE, Assignment, Sat

Clause: TypeAlias = tuple[int, ...]

MAX_LINKS = 8  # of a station whose every three get a clause


class Track(NamedTuple):
    """The variables and clauses that all panels on one board share.

    `links[station]` lists (variable, edge, station).
    """

    variables: int
    own: list[int]
    links: dict[int, list[tuple[int, int, int]]]
    degrees: dict[int, list[Clause]]  # the clauses of each node, if it is no tip
    crowded: frozenset[int]  # the nodes with too many links for that
    loops: list[Clause]  # against the smallest stray loops, which are the likeliest; if no edge is halved


@lru_cache(maxsize=16)
def track_of(geometry: Geometry, first: int) -> Track:
    spots = [spot for spot in geometry.edges if spot not in geometry.missing] + list(geometry.nodes)
    own = [FALSE] * len(geometry.names)
    for variable, spot in enumerate(spots, first):
        own[spot] = variable
    links = {node: [(own[e], e, to) for e, to in steps if own[e] != FALSE] for node, steps in geometry.steps.items()}
    crowded = frozenset(node for node in links if len(links[node]) > MAX_LINKS)
    degrees = {
        node: degree_clauses(own[node], [link[0] for link in links[node]]) for node in links if node not in crowded
    }
    return Track(
        len(spots), own, links, degrees, crowded, [tuple([-own[e] for e in rim]) for rim in small_loops(geometry)]
    )


def small_loops(geometry: Geometry) -> Iterator[list[int]]:
    """Yield the edges round each cell, and round each two that are side by side. Larger loops gain nothing."""
    sides, across = geometry.sides, geometry.across
    pairs = {(min(cell, other), max(cell, other)) for cell in sides for _, other in across[cell][:MAX_LINKS]}
    for cell, other in sorted(pairs.union(zip(sides, sides, strict=True))):
        if rim := set(sides[cell]).symmetric_difference(sides[other] if other != cell else ()):
            yield sorted(rim)


def degree_clauses(used: int, links: Sequence[int]) -> list[Clause]:
    if len(links) == 4:  # nearly every node's, spelled out since each new board needs them all
        a, b, c, d = links
        clauses: list[Clause] = [(-a, used), (-b, used), (-c, used), (-d, used)]
        clauses += (-used, b, c, d), (-used, a, c, d), (-used, a, b, d), (-used, a, b, c)
        return [*clauses, (-a, -b, -c), (-a, -b, -d), (-a, -c, -d), (-b, -c, -d)]
    clauses = [(-link, used) for link in links] if links else [(-used,)]
    clauses += [(-used, *links[:index], *links[index + 1 :]) for index in range(len(links))]
    return clauses + [(-a, -b, -c) for a, b, c in combinations(links if len(links) <= MAX_LINKS else (), 3)]


class Line:
    """The line's literals, by spot: `own` is on the player's line, `covered` is on either, and `wall` separates
    regions.
    """

    def __init__(self, sat: Sat, panel: Panel) -> None:
        self.sat, self.panel = sat, panel
        geometry = self.geometry = panel.geometry
        track = track_of(geometry, sat.variables + 1)
        sat.several(track.variables)
        self.own, self.links = track.own, track.links.copy()
        self.start, self.end = self.one_of(panel.start_spots), self.one_of(panel.end_spots)
        self.whole = self.wall = self.own.copy()
        odd = dict.fromkeys([*self.start, *self.end])
        halved = [tip for tip in odd if tip in geometry.ends]
        for edge in halved:
            self.halve(edge)
            odd.update(dict.fromkeys(geometry.ends[edge]))
        sat.extend(chain.from_iterable(clauses for node, clauses in track.degrees.items() if node not in odd))
        for station in chain(odd, track.crowded.difference(odd)):
            self.require_degree(station)
        self.covered = self.own
        if panel.mirror:
            self.add_twin(panel.mirror)
        if not halved:
            sat.extend(track.loops)

    def one_of(self, spots: Collection[int]) -> dict[int, int]:
        chosen = {spot: self.sat.new() if len(spots) > 1 else TRUE for spot in spots}
        exactly_one(self.sat, list(chosen.values()))
        return chosen

    def halve(self, edge: int) -> None:
        """Make an edge a station, with a link for each of its halves."""
        halves = self.sat.several(2)
        self.links[edge] = [(half, edge, node) for half, node in zip(halves, self.geometry.ends[edge], strict=True)]
        for half, _, node in self.links[edge]:
            self.links[node] = [(half, edge, edge) if link[1] == edge else link for link in self.links[node]]
        self.wall[edge] = both(self.sat, *halves)

    def require_degree(self, station: int) -> None:
        """A station on the line has two links and any other has none, where a chosen tip is one link."""
        links = [variable for variable, _, _ in self.links[station]]
        links += [tips[station] for tips in (self.start, self.end) if station in tips]
        self.sat.extend(degree_clauses(self.own[station], links))
        for index, link in enumerate(links if len(links) > MAX_LINKS else ()):
            self.sat.budget.check()
            at_most_one(self.sat, links[index + 1 :], unless=-link)

    def add_twin(self, mirror: tuple[int, ...]) -> None:
        """The lines share nothing but a start that is its own image, and the twin's edges are all walls."""
        own, sat = self.own, self.sat
        self.covered, self.wall = own.copy(), self.wall.copy()
        for spot, image in enumerate(mirror):
            if spot == image:
                sat.add([-own[spot], self.start.get(spot, FALSE)])
            elif spot < image:
                sat.add([-own[spot], -own[image]])
                self.covered[spot] = self.covered[image] = any_of(sat, (own[spot], own[image]))
        for spot, image in enumerate(mirror):
            halved = self.whole[spot] != own[spot]
            self.wall[spot] = any_of(sat, (self.whole[spot], own[image])) if halved else self.covered[spot]
        for edge in self.geometry.missing:
            sat.add([-self.covered[edge]])

    def walk(self, assignment: Assignment, station: int) -> Path:
        """Return the path that the assignment's links make from this station, to the end or once round a loop."""
        path, first, came_by, links = [station], station, 0, self.links
        while True:
            for link, edge, other in links[station]:  # noqa: B007
                if assignment[link] > 0 and link != came_by:
                    break
            else:
                return path
            if other == first:
                return path if edge in (station, other) else [*path, edge]
            path += (other,) if edge in (station, other) else (edge, other)
            station, came_by = other, link

    def path_in(self, assignment: Assignment) -> Path:
        return self.walk(assignment, next(spot for spot, chosen in self.start.items() if assignment[chosen] > 0))

    def cut_loops(self, assignment: Assignment, path: Path) -> bool:
        """Add cuts against the assignment's stray loops, and many like them. Return False if it has none."""
        own, nodes = self.own, self.geometry.nodes
        used = [node for node, value in zip(nodes, assignment[own[nodes[0]] :], strict=False) if value > 0]
        on_path = set(path)
        if on_path.issuperset(used):
            return False
        stray = [node for node in used if node not in on_path]
        done: set[int] = set()
        pockets: set[int] = set()
        for node in stray:
            if node not in done:
                loop = self.walk(assignment, node)
                done.update(loop)
                edges = [spot for spot in loop if self.geometry.is_edge(spot)]
                self.sat.begin_cut("loop", map(self.geometry.names.__getitem__, edges))
                self.sat.add([-self.whole[edge] for edge in edges])
                stations = {spot for spot in loop if spot in self.links}
                self.require_way_in(stations)
                if node not in pockets:
                    pocket = self.pocket(stations, on_path)
                    pockets |= pocket
                    self.require_way_in(pocket)
        return True

    def pocket(self, stations: Iterable[int], fence: set[int]) -> set[int]:
        """Return the stations that can be reached from these without touching the fence."""
        found = set(stations)
        todo = list(found)
        for station in todo:
            for _, _, other in self.links[station]:
                if other not in found and other not in fence:
                    found.add(other)
                    todo.append(other)
        return found

    def require_way_in(self, stations: set[int]) -> None:
        """A line that uses one of these stations starts among them or crosses their border."""
        add, entered, order = self.sat.add, self.sat.new(), sorted(stations)
        border = [link for at in order for link, _, other in self.links[at] if other not in stations]
        self.sat.begin_cut("way-in", chain([entered], map(self.geometry.names.__getitem__, order)))
        add([-entered, *border, *(chosen for spot, chosen in self.start.items() if spot in stations)])
        for station in order:
            add([-self.own[station], entered])

    def literals_of(self, path: Path) -> list[int]:
        """Return literals that are all true exactly when the player's line is this path."""
        literals = [self.start[path[0]], self.end[path[-1]]]
        edges = self.geometry.ends
        for index, spot in enumerate(path):
            if spot in self.links and spot in edges:
                beside = path[max(index - 1, 0) : index + 2]
                literals += [half for half, _, node in self.links[spot] if node in beside]
            elif spot in edges:
                literals.append(self.own[spot])
        return literals

    def clauses_against(self, path: Path) -> Iterator[list[int]]:
        """Yield clauses that rule out this drawing, in either direction and whichever line the player holds."""
        for way in equal_paths(path, self.panel.mirror):
            if has_tips(self.panel, way):
                yield [-literal for literal in self.literals_of(way)]

    def forbid_all_loops(self) -> None:
        """Rule out every stray loop beforehand, which takes more clauses than cutting the few that appear.

        Each station of the line but its start is linked to one with a lower number, and round a loop that cannot be.
        """
        sat, width = self.sat, len(self.links).bit_length()
        numbers = {station: sat.several(width) for station in self.links}
        for station, links in self.links.items():
            sat.budget.check()
            lower = [both(sat, link, less_than(sat, numbers[other], numbers[station])) for link, _, other in links]
            sat.add([-self.own[station], self.start.get(station, FALSE), *lower])
