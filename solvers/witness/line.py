"""Clauses for the line: one path from a start to an end, and its mirror image.

A *station* is a node, or an edge on which the line may start or end. A *link* joins two stations: a
whole edge, or half of one. Degree clauses allow one path plus stray loops, which are cut as they appear.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import combinations

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import has_tips
from puzzlesmith.puzzles.witness.line import Path, equal_paths

from ..gates import at_most_one, both, either, exactly_one
from ..sat import FALSE, TRUE, Sat


class Line:
    """By spot: `own` is on the player's line, `covered` on either line, and `wall` parts regions."""

    def __init__(self, sat: Sat, panel: Panel) -> None:
        self.sat, self.panel = sat, panel
        geometry = self.geometry = panel._geometry
        self.own = [FALSE] * len(geometry.names)
        track = [spot for spot in geometry.edges if spot not in geometry.missing] + list(geometry.nodes)
        for spot, variable in zip(track, sat.several(len(track)), strict=True):
            self.own[spot] = variable
        self.start, self.end = self.one_of(panel._start_spots), self.one_of(panel._end_spots)
        self.wall = self.own.copy()
        self.links: dict[int, list[tuple[int, int, int]]] = {node: [] for node in geometry.nodes}
        self.lay_links()
        for station in self.links:
            self.require_degree(station)
        self.covered = self.own
        if panel._mirror:
            self.add_twin(panel._mirror)
        for sides in geometry.sides.values():  # the smallest stray loops are the likeliest
            sat.add([-self.whole[edge] for edge in sides])

    def one_of(self, spots: Collection[int]) -> dict[int, int]:
        chosen = {spot: self.sat.new() if len(spots) > 1 else TRUE for spot in spots}
        exactly_one(self.sat, list(chosen.values()))
        return chosen

    def lay_links(self) -> None:
        """`links[station]` lists (variable, edge, other station)."""
        for edge, (a, b) in self.geometry.ends.items():
            if edge in self.start or edge in self.end:
                halves = self.sat.several(2)
                self.links[edge] = [(half, edge, node) for half, node in zip(halves, (a, b), strict=True)]
                for half, _, node in self.links[edge]:
                    self.links[node].append((half, edge, edge))
                self.wall[edge] = both(self.sat, *halves)
            elif self.own[edge] != FALSE:
                self.links[a].append((self.own[edge], edge, b))
                self.links[b].append((self.own[edge], edge, a))
        self.whole = self.wall

    def require_degree(self, station: int) -> None:
        """A station on the line has two links and any other has none, where a chosen tip is one link."""
        add, used = self.sat.add, self.own[station]
        links = [variable for variable, _, _ in self.links[station]]
        links += [tips[station] for tips in (self.start, self.end) if station in tips]
        for index, link in enumerate(links):
            add([-link, used])
            add([-used, *links[:index], *links[index + 1 :]])
        if not links:
            add([-used])
        if len(links) <= 8:
            for a, b, c in combinations(links, 3):
                add([-a, -b, -c])
        else:
            for index, link in enumerate(links):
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
                self.covered[spot] = self.covered[image] = either(sat, (own[spot], own[image]))
        for spot, image in enumerate(mirror):
            halved = self.whole[spot] != own[spot]
            self.wall[spot] = either(sat, (self.whole[spot], own[image])) if halved else self.covered[spot]
        for edge in self.geometry.missing:
            sat.add([-self.covered[edge]])

    def walk(self, model: list[int], station: int) -> Path:
        """Follow the model's links from a start to the end, or once round a loop."""
        path, first, came_by, links = [station], station, 0, self.links
        while True:
            for link in links[station]:
                if model[link[0]] > 0 and link[0] != came_by:
                    break
            else:
                return path
            came_by, edge, other = link
            if edge != station and edge != other:
                path.append(edge)
            if other == first:
                return path
            path.append(other)
            station = other

    def path_in(self, model: list[int]) -> Path:
        return self.walk(model, next(spot for spot, chosen in self.start.items() if model[chosen] > 0))

    def cut_loops(self, model: list[int], path: Path) -> bool:
        """Rule out the model's stray loops, and many like them. False if it has none."""
        on_path, own = set(path), self.own
        stray = [node for node in self.geometry.nodes if model[own[node]] > 0 and node not in on_path]
        done: set[int] = set()
        pockets: set[int] = set()
        for node in stray:
            if node not in done:
                loop = self.walk(model, node)
                done.update(loop)
                self.sat.add([-self.whole[spot] for spot in loop if self.geometry.is_edge(spot)])
                stations = {spot for spot in loop if spot in self.links}
                self.require_way_in(stations)
                if node not in pockets:
                    pocket = self.pocket(stations, on_path)
                    pockets |= pocket
                    self.require_way_in(pocket)
        return bool(stray)

    def pocket(self, stations: Iterable[int], fence: set[int]) -> set[int]:
        """The stations that can be reached from these without touching the fence."""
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
        add([-entered, *border, *(chosen for spot, chosen in self.start.items() if spot in stations)])
        for station in order:
            add([-self.own[station], entered])

    def literals_of(self, path: Path) -> list[int]:
        """True together exactly when the player's line is this path."""
        literals = [self.start[path[0]], self.end[path[-1]]]
        for index, spot in enumerate(path):
            if spot in self.links and self.geometry.is_edge(spot):
                beside = path[max(index - 1, 0) : index + 2]
                literals += [half for half, _, node in self.links[spot] if node in beside]
            elif self.geometry.is_edge(spot):
                literals.append(self.own[spot])
        return literals

    def forbid(self, path: Path) -> None:
        """Rule out this drawing, in either direction and whichever line the player holds."""
        for way in equal_paths(path, self.panel._mirror):
            if has_tips(self.panel, way):
                self.sat.add([-literal for literal in self.literals_of(way)])
