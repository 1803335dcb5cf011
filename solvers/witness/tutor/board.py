"""A part-solved panel: the links that are drawn or crossed out, and what shows in them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.facts import Fact

from .track import Track


class Group(NamedTuple):
    """Some faces, the links that touch them, and of those the `fence`: the links that lead out."""

    faces: int = 0
    links: int = 0
    fence: int = 0

    def merged(self, other: Group) -> Group:
        return (
            Group(self.faces | other.faces, self.links | other.links, self.fence ^ other.fence) if other.faces else self
        )

    @property
    def inner(self) -> int:
        return self.links ^ self.fence


NOTHING = Group()


class Board:
    """It is never changed. `news` are the links that were open on the board `before` it.

    `groups` gives each cell those that crossed links join it to, which must share its region.
    No technique trusts the clues in the `excusable` cells, which an eliminator may yet reach.
    `sides` gives each face those that are known to be on its side of the line, and those known to be on the other.
    """

    groups: dict[int, Group]
    sides: dict[int, tuple[Group, Group]]

    def __init__(self, track: Track, drawn: int, crossed: int, before: Board | None = None) -> None:
        self.track, self.drawn, self.crossed = track, drawn, crossed
        self.open = track.everything & ~(drawn | crossed)
        self.news = (before.open if before else track.everything) & ~self.open
        if before:
            self.groups, self.sides = before.groups, before.sides
        else:
            alone = {face: Group(1 << face, links, links) for face, links in track.around.items()}
            self.groups = {cell: alone[cell] for cell in track.cells}
            self.sides = {face: (own, Group()) for face, own in alone.items()}
        if joins := self.news & crossed & track.doors:
            self.join_groups(joins)
        if track.has_sides:
            self.join_sides()
        self.excusable = self.reach_of_eliminators() if track.eliminators else NOTHING

    def join_groups(self, joins: int) -> None:
        self.groups = groups = self.groups.copy()
        for link in members(joins):
            a, b = self.track.faces[link]
            if groups[a] is not groups[b]:
                both = groups[a].merged(groups[b])
                groups.update(dict.fromkeys(members(both.faces), both))

    def join_sides(self) -> None:
        self.sides = sides = self.sides.copy()
        for link in members(self.news):
            if faces := self.track.faces[link]:
                (own, other), (theirs, rest) = sides[faces[0]], sides[faces[1]]
                if own is not theirs and own is not rest:
                    if self.drawn >> link & 1:
                        theirs, rest = rest, theirs
                    own, other = own.merged(theirs), other.merged(rest)
                    sides.update(dict.fromkeys(members(own.faces), (own, other)))
                    sides.update(dict.fromkeys(members(other.faces), (other, own)))

    def new_stations(self) -> list[int]:
        """Return the stations that the news touch."""
        stations = self.track.stations
        return list({station: 0 for link in members(self.news) for station in stations[link]})

    def neighbors(self, group: Group, links: int) -> Iterator[tuple[int, Group]]:
        """Yield each of these links that is a door out of the group, with the group beyond it."""
        faces, groups = self.track.faces, self.groups
        for link in members(links & group.fence & self.track.doors):
            a, b = faces[link]
            yield link, groups[b if group.faces >> a & 1 else a]

    def spread(self, group: Group) -> Group:
        """Return the group with all that it can reach through open doors."""
        reached, todo = group, [group]
        for each in todo:
            for _, other in self.neighbors(each, self.open & reached.fence):
                if not other.faces & reached.faces:
                    reached = reached.merged(other)
                    todo.append(other)
        return reached

    def groups_near(self, near: int, cells: int) -> Iterator[Group]:
        """Yield the groups that hold one of these cells and touch one of these links, unless they are excusable."""
        cells &= ~self.excusable.faces
        while cells:
            group = self.groups[(cells & -cells).bit_length() - 1]
            cells &= ~group.faces
            if group.links & near:
                yield group

    def may_excuse_dot(self, dot: int) -> bool:
        """Return whether an eliminator may yet remove the dot at this spot."""
        if not (cells := self.excusable.faces):
            return False
        geometry = self.track.geometry
        edges = [dot] if geometry.is_edge(dot) else geometry.touching[dot]
        return not self.track.has_regions or any(cells >> cell & 1 for edge in edges for cell in geometry.flanks[edge])

    def reach_of_eliminators(self) -> Group:
        if not self.track.has_regions:
            return Group(mask_of(self.track.geometry.cells))
        reached = Group()
        for cell in self.track.eliminators:
            if cell in self.groups and not reached.faces >> cell & 1:
                reached = reached.merged(self.spread(self.groups[cell]))
        return reached


def first_board(track: Track, made: Iterable[Fact] = ()) -> Board:
    """Return the board with these moves, and with what goes without saying."""
    drawn, crossed = track.masks_of(made)
    return Board(track, *completed(track, track.always | drawn, track.never | crossed, track.everything))


def completed(track: Track, drawn: int, crossed: int, news: int) -> tuple[int, int]:
    """Return the drawn and the crossed links with those that go without saying, given that these are new.

    The line does not branch, the other line mirrors it, and an edge is drawn if half of it is.
    """
    if track.images:
        news = track.with_images(news)
        drawn |= track.with_images(drawn & news) & ~crossed
        crossed |= track.with_images(crossed & news) & ~drawn
    for edge, links in track.halved.items():
        if crossed & track.edge[edge]:
            crossed |= links & ~drawn
    plain, stations = track.plain, track.stations
    for link in members(drawn & news):
        for station in stations[link]:
            if ((links := plain.get(station, 0)) & drawn).bit_count() == 2:
                crossed |= links & ~drawn
    for edge, links in track.halved.items():
        if drawn & links:
            drawn |= track.edge[edge] & ~crossed
        elif not links & ~crossed:
            crossed |= track.edge[edge] & ~drawn
    return drawn, crossed


def causes(track: Track, links: int, drawn: int) -> int:
    """Return the links from which `completed` may have added these."""
    found = links = track.with_images(links)
    for edge, parts in track.halved.items():
        if links & (parts | track.edge[edge]):
            links |= parts
            found |= parts | track.edge[edge]
    for link in members(links & ~drawn):
        for station in track.stations[link]:
            if (own := track.plain.get(station, 0) & drawn).bit_count() >= 2:
                found |= own
                break
    return track.with_images(found)
