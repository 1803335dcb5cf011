"""Links, cells and symbols in words, for the sentences of a step."""

from __future__ import annotations

from itertools import groupby

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.facts import joined
from puzzlesmith.puzzles.witness.place_names import WAYS, PlaceNames, sort_of
from puzzlesmith.puzzles.witness.placements import cell_at

from .track import Track

MOST_NAMED = 4  # of a list. A longer one has only its coordinates, and is better seen in the picture


def counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count} {noun}s"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


class Words(PlaceNames):
    """Sets of links and of cells are bit masks here."""

    def __init__(self, track: Track) -> None:
        super().__init__(track.panel)
        self.track = track

    def places(self, links: int) -> str:
        """Return just the coordinates of these links."""
        return self.coordinates(sorted({self.track.spots[link] for link in members(links)}))

    def cells(self, cells: int) -> str:
        """Return just the coordinates of these cells."""
        return self.coordinates(list(members(cells)))

    def face(self, face: int) -> str:
        return "the outside" if face >= self.track.outside else self.spot(face)

    def color(self, cells: int) -> str:
        return self.panel.marks.symbols[cells.bit_length() - 1].color

    def symbols(self, cells: int, last: str = "and") -> str:
        """Return the symbols in these cells. Of more than two, those of one sort are named together."""
        if cells.bit_count() <= 2:
            return joined([self.clue(self.track.position[cell, "cell"]) for cell in members(cells)], last)
        sorts: dict[str, list[int]] = {}
        for cell in members(cells):
            sorts.setdefault(sort_of(self.panel.marks.symbols[cell]), []).append(cell)
        phrases = []
        for sort, own in sorts.items():
            kind = self.panel.marks.symbols[own[0]].kind
            several = f"the {sort.replace(kind, f'{kind}s')} at {joined(self.geometry.places(own), last)}"
            phrases.append(several if len(own) > 1 else self.symbols(1 << own[0]))
        return joined(phrases, last)

    def region(self, cells: int) -> str:
        """Return some cells row by row, such as "columns 1 to 2 of row 3"."""
        assert self.grid
        phrases, points = [], [cell_at(self.grid, cell) for cell in members(cells)]
        for row, own in groupby(points, lambda point: point[1] + 1):
            columns = [x + 1 for x, _ in own]
            is_a_run = len(columns) > 2 and columns[-1] - columns[0] == len(columns) - 1
            listed = f"{columns[0]} to {columns[-1]}" if is_a_run else joined(list(map(str, columns)))
            phrases.append(f"column{'s' * (len(columns) > 1)} {listed} of row {row}")
        return f"{', '.join(phrases)} ({self.cells(cells)})"

    def links(self, drawn: int, crossed: int, subject: int | None = None) -> str:
        """Return that the line takes some links and avoids others. The `subject` is a cell that may be called "it"."""
        tips, phrases = self.track.tips, list[str]()
        for links, verb, holds in (drawn, "takes", True), (crossed, "avoids", False):
            if links & ~tips:
                phrases.append(f"{verb} {self.track_parts(links & ~tips, subject)}")
            if links & tips:
                spots = [self.spot(self.track.spots[link]) for link in members(links & tips)]
                phrases.append(f"uses {joined(spots)}" if holds else f"does not stop at {joined(spots, 'or')}")
        return f"the line {', and '.join(phrases)}"

    def track_parts(self, links: int, subject: int | None) -> str:
        edges = [edge for edge, link in self.track.edge.items() if links & link]
        parts = [self.half(*pair) for pair, link in self.track.half.items() if links & link and pair[0] not in edges]
        if len(edges) > MOST_NAMED:
            return joined([f"the {len(edges)} edges at {self.coordinates(edges)}", *parts])
        return joined([self.edges(edges, subject), *parts] if edges else parts)

    def half(self, edge: int, node: int) -> str:
        way = WAYS[self.heading(edge, node)] if self.grid else f"to {self.geometry.names[node]}"
        return f"the half edge that leads {way} from {self.spot(edge)}"

    def walk(self, station: int, run: int) -> str:
        """Return how the line follows a run of links from this station, such as "goes up 2 and right"."""
        track, spots, ways = self.track, list[int](), list[str]()
        while link := track.at[station] & run & ~track.tips:
            run &= ~link
            beyond, spot = track.beyond(link.bit_length() - 1, station), track.spots[link.bit_length() - 1]
            assert beyond is not None
            ways += [WAYS[self.heading(station, beyond if spot == station else spot)]] if self.grid else []
            spots.append(spot)
            station = beyond
        if not spots:
            return "stops there"
        moves = [(way, len(list(same))) for way, same in groupby(ways)]
        route = joined([f"{way} {count}" if count > 1 else way for way, count in moves], "and then")
        along = self.coordinates(list(dict.fromkeys(spots)))
        goes = f"goes {route} ({along})" if ways else f"goes along {along}"
        return f"{goes}, to {self.spot(station)}" if run or (track.tip.get(station, 0) & track.always) else goes
