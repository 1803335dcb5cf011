"""What never changes as a panel is solved: its links, and the stations and faces that they join.

A *link* is the number of a fact: an edge, half of one, or a tip, which joins a station to the outside. A *station* is a
node, or an edge on which the line may stop. A *face* is a cell, or a stretch of the outside between two possible tips.
Sets of links, and of spots, are bit masks.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import chain
from operator import or_

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.witness.describe import LINE, TIP, halves
from puzzlesmith.puzzles.witness.rims import always_divides
from puzzlesmith.puzzles.witness.symbols.eliminators import eliminators_among

from ...sat.solver import FALSE, TRUE
from ..encoding import PanelEncoding
from ..track_facts import TrackFacts


class Track:
    def __init__(self, encoding: PanelEncoding) -> None:
        self.panel = panel = encoding.puzzle
        self.geometry = geometry = panel.geometry
        self.facts = list(encoding.literals)
        self.link_of = {fact: link for link, fact in enumerate(self.facts)}
        self.everything = (1 << len(self.facts)) - 1
        self.always, self.never = (
            self.links(fact for fact, own in encoding.literals.items() if own == value) for value in (TRUE, FALSE)
        )
        self.spots = [geometry.spot[fact.at.partition(" ")[0]] for fact in self.facts]  # by link
        self.edge = {self.spots[link]: 1 << link for link, fact in enumerate(self.facts) if fact.what == LINE}
        self.tip = {self.spots[link]: 1 << link for link, fact in enumerate(self.facts) if fact.what == TIP}
        self.tips = sum(self.tip.values())
        self.half = {pair: 1 << self.link_of[fact] for pair, fact in halves(panel).items()}
        self.position = {
            (spot, clue.home): n for n, (spot, clue) in enumerate(zip(panel.clue_spots, panel.clues, strict=True))
        }
        self.eliminators = eliminators_among(panel.marks.symbols)
        self.find_stations()
        self.images = self.find_images()
        self.starts, self.ends = (
            self.with_images(sum(map(self.tip.__getitem__, own))) for own in (panel.start_spots, panel.end_spots)
        )
        self.node_dots = {spot for spot in panel.marks.dots if spot not in self.edge and spot in self.plain}
        # Each break and each dot on an edge, as its position, its spot, its link and whether it is a dot.
        self.marked_edges = [
            (clue, spot, self.edge[spot], home == "track")
            for (spot, home), clue in self.position.items()
            if spot in self.edge
        ]
        regions = encoding.regions
        # Whether regions are just cells, which any drawn edge parts. If not, no technique uses them.
        self.has_regions = len(regions.parts) == len(regions.cells) and not any(
            len(geometry.inner_flanks[edge]) > 1 for edge, _ in self.half
        )
        self.cells = regions.cells if self.has_regions else []
        self.rim = regions.rims[0] if self.has_regions and len(regions.rims) == 1 else ()
        # Whether every drawn link has the line's two different sides beside it.
        self.has_sides = bool(self.rim) and always_divides(panel) and self.has_plain_tips()
        self.find_faces()

    def links(self, facts: Iterable[Fact]) -> int:
        return mask_of(self.link_of[fact] for fact in facts)

    def masks_of(self, facts: Iterable[Fact]) -> tuple[int, int]:
        """Return the links that these facts draw, and those that they cross. A move such as `start` is no link."""
        masks = {True: 0, False: 0}
        for fact in facts:
            if (link := self.link_of.get(fact._replace(holds=True))) is not None:
                masks[fact.holds] |= 1 << link
        return masks[True], masks[False]

    def facts_of(self, drawn: int, crossed: int) -> list[Fact]:
        facts = self.facts
        return [*(facts[link] for link in members(drawn)), *(facts[link].denied() for link in members(crossed))]

    def find_stations(self) -> None:
        """Set the links `at` each station, and the `stations` of each link.

        A `plain` station has two drawn links or none. That leaves out those where a line may both start and end.
        """
        panel, mirror = self.panel, self.panel.mirror
        self.at = {spot: self.links(own) for spot, own in TrackFacts(panel, self.link_of).links.items()}
        self.stations: list[tuple[int, ...]] = [()] * len(self.facts)
        for station, links in self.at.items():
            for link in members(links):
                self.stations[link] += (station,)
        odd = {*panel.start_spots} & {*panel.end_spots}
        odd |= {mirror[spot] for spot in odd} | {s for s in panel.start_spots if mirror[s] == s} if mirror else set()
        odd |= {a for a, b in self.geometry.ends.values() if a == b}
        self.plain = {station: links for station, links in self.at.items() if station not in odd}
        self.halved = {edge: links for edge, links in self.at.items() if edge in self.edge}

    def find_images(self) -> list[int]:
        """Return the mirror image of each link, or nothing if there is one line."""
        if not (mirror := self.panel.mirror):
            return []
        names, spot = self.geometry.names, self.geometry.spot
        images = (Fact(what, " ".join(names[mirror[spot[each]]] for each in at.split())) for what, at, _ in self.facts)
        return [1 << self.link_of[image] for image in images]

    def with_images(self, links: int) -> int:
        for link in members(links if self.images else 0):
            links |= self.images[link]
        return links

    def has_plain_tips(self) -> bool:
        return all(spot in self.plain for spot in self.tip)

    def find_faces(self) -> None:
        """Set the links `around` each face, and the two `faces` of each link. A `door` is a link between two cells."""
        flanks = self.geometry.inner_flanks
        self.faces: list[tuple[int, ...]] = [()] * len(self.facts)
        self.doors = self.border = 0
        for edge, link in self.edge.items() if self.has_regions else ():
            if len(cells := flanks[edge]) == 2 and cells[0] != cells[1]:
                self.faces[link.bit_length() - 1] = cells
                self.doors |= link
        self.outside = outside = len(self.geometry.names)  # the first of its faces
        self.along_rim: list[int] = []  # the links of the border in order, with the tips between them
        for before, edge, cell in self.rim:
            after = sum(self.geometry.ends[edge]) - before
            is_halved = edge in self.halved
            parts = (
                [self.half[edge, before], self.tip[edge], self.half[edge, after]] if is_halved else [self.edge[edge]]
            )
            for link in chain([self.tip[before]] if before in self.tip else [], parts):
                self.along_rim.append(number := link.bit_length() - 1)
                if link & self.tips:
                    following = self.outside + (outside - self.outside + 1) % len(self.tip)
                    self.faces[number], outside = (outside, following), following
                else:
                    self.faces[number] = cell, outside
                    self.border |= link
        # By link of the border: the inner links by which the line could touch the border just before it and turn back.
        self.touches: dict[int, int] = {}
        for before, edge, _ in self.rim:
            if (inner := self.at[before] & ~self.border & ~self.tips & ~self.never).bit_count() > 1:
                self.touches[self.half.get((edge, before), self.edge[edge]).bit_length() - 1] = inner
        self.around: dict[int, int] = dict.fromkeys(self.cells, 0)
        for link, faces in enumerate(self.faces):
            for face in faces:
                self.around[face] = self.around.get(face, 0) ^ 1 << link

    def sides_of(self, cell: int) -> int:
        """Return the links of the cell's edges."""
        return sum(self.edge[edge] for edge in set(self.geometry.sides[cell]))

    def beside(self, links: int) -> int:
        """Return these links, and those that share a station or a cell with one."""
        for link in members(links):
            links |= self.next_to[link]
        return links

    @cached_property
    def next_to(self) -> list[int]:
        return [
            reduce(or_, [*map(self.at.__getitem__, stations), *(self.around[f] for f in faces if f < self.outside)], 0)
            for stations, faces in zip(self.stations, self.faces, strict=True)
        ]

    def beyond(self, link: int, station: int) -> int | None:
        """Return the station at the link's other end, or None if it is a tip."""
        return sum(ends) - station if len(ends := self.stations[link]) == 2 else None
