"""A line from border to border has two sides, and each link that it takes is a change of side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.facts import joined

from .board import Board
from .colors import Colors
from .inference import Inference
from .words import Words, counted, times

SIDES = (
    "The line runs from border to border, so it cuts the board, and the outside too, into two sides. You change sides"
    " whenever you cross it, or pass outside its start or its end."
)


def way_between(board: Board, first: int, goals: int, changes: int | None = None) -> tuple[list[int], int]:
    """Return the faces of the shortest way over settled links from one face to any of the goals, and its links.

    If `changes` is 0, the way must cross an even number of drawn links; and if it is 1, an odd number.
    """
    track = board.track
    ways, todo = {(first, 0): ([first], 0)}, [(first, 0)]
    for face, parity in todo:
        faces, links = ways[face, parity]
        if goals >> face & 1 and changes in (parity, None):
            break
        for link in members(track.around[face] & ~board.open):
            if (state := (sum(track.faces[link]) - face, parity ^ board.drawn >> link & 1)) not in ways:
                ways[state] = [*faces, state[0]], links ^ 1 << link
                todo.append(state)
    return faces, links


def shading(board: Board, face: int) -> list[int]:
    """Return the cells that are known to be on this face's side, and those on the other."""
    cells = (1 << board.track.outside) - 1
    return [side.faces & cells for side in board.sides[face]]


@dataclass(eq=False)
class TwoSides(Inference):
    """The two faces of a link are joined another way, over settled links."""

    link: int
    technique = "two-sides"
    principle = SIDES

    @cached_property
    def way(self) -> tuple[list[int], int]:
        first, last = sorted(self.board.track.faces[self.link])
        differ = self.board.crossed >> self.link & 1 if self.fails else bool(self.drawn)
        return way_between(self.board, first, 1 << last, differ)

    def premises(self) -> int:
        return self.way[1] | 1 << self.link

    def where(self, say: Words) -> str:
        return f"which side of the line {say.face(self.way[0][0])} is on"

    def why(self, say: Words) -> str:
        (first, *between, last), links = self.way
        track, names = self.board.track, say.geometry.names
        route = [name for name, _ in groupby(names[face] if face < track.outside else "outside" for face in between)]
        if first >= track.outside:
            trip = f"Go from the outside on one side of {say.spot(track.spots[self.link])} to the outside on its other"
        elif last >= track.outside:
            trip = f"Go from {say.spot(first)} to the outside just beyond {say.places(1 << self.link)}"
            route = route[: -1 if route[-1:] == ["outside"] else None]
        else:
            trip = f"Go from {say.spot(first)} to {say.spot(last)}"
        trip += f", by way of {' → '.join(route)}" if route else ""
        changes = [
            link
            for a, b in pairwise(self.way[0])
            for link in members(track.around[a] & track.around[b] & links & self.board.drawn)
        ]
        changes, crossings = list(dict.fromkeys(changes)), (links & self.board.drawn).bit_count()
        edges = [track.spots[link] for link in changes if not track.tips >> link & 1]
        parts = [f"cross the line {times(len(edges))} ({say.coordinates(edges)})"] if edges else []
        parts += [f"pass outside {say.spot(track.spots[link])}" for link in changes if track.tips >> link & 1]
        sides = "different sides" if crossings % 2 else "the same side"
        text = f"{trip}. You {', and '.join(parts) or 'never cross the line'}. So the two are on {sides}."
        if self.fails:
            text += f" Yet the line would {'not ' * (crossings % 2)}part them, at {say.places(1 << self.link)}."
        return text

    def conclusion(self, say: Words) -> str:
        if 1 << self.link & self.board.track.tips:
            return super().conclusion(say)
        return f"The line {'takes' if self.drawn else 'avoids'} the edge between them ({say.places(1 << self.link)})."

    def focus(self) -> Iterable[int]:
        return [face for face in self.way[0] if face < self.board.track.outside][:1]

    def areas(self) -> Sequence[int]:
        return shading(self.board, self.way[0][0])


def two_sides(board: Board, near: int) -> Iterator[Inference]:
    if not board.track.has_sides:
        return
    faces, done = board.track.faces, 0
    for link in members(near):
        if faces[link] and not done >> faces[link][0] & 1:
            own, other = board.sides[faces[link][0]]
            done |= own.faces | other.faces
            between, within = own.fence & other.fence, own.inner | other.inner
            for each in members(between & board.crossed | within & board.drawn):
                yield TwoSides(board, 0, 0, each)
            for each in members((between | within) & board.open):
                yield TwoSides(board, between & 1 << each, within & 1 << each, each)


@dataclass(eq=False)
class StarParity(Inference):
    """Stars pair off within regions, so each side has an even number of them. One patch has no side as yet."""

    stars: int
    anchor: int  # a face whose side is known
    loose: int  # a face of the patch, or the anchor if every star has a side
    technique = "parity"
    principle = SIDES

    def premises(self) -> int:
        links, reached = 0, 1 << self.anchor | 1 << self.loose
        sides = self.board.sides
        for star in members(self.stars):
            links |= way_between(self.board, star, reached & (sides[star][0].faces | sides[star][1].faces))[1]
            reached |= 1 << star
        for link in members(self.drawn | self.crossed):
            for face in self.board.track.faces[link]:
                links |= way_between(self.board, face, reached)[1]
        return (
            links
            | way_between(self.board, self.anchor, self.stars)[1]
            | way_between(self.board, self.loose, self.stars)[1]
        )

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.stars)

    def where(self, say: Words) -> str:
        return f"how many {say.color(self.stars)} stars are on each side of the line"

    def why(self, say: Words) -> str:
        own, other = (side.faces & self.stars for side in self.board.sides[self.anchor])
        text = f"The {say.color(self.stars)} stars pair off, so each side of the line has an even number of them."
        some, rest = sorted((own, other), key=lambda stars: -stars.bit_count())
        text += f" One side has {counted(some.bit_count(), 'star')} ({say.cells(some)})"
        text += f", and the other has {rest.bit_count()} ({say.cells(rest)})" if rest else ", and the other has none"
        if self.fails:
            return f"{text}, and no other can make both even."
        anchor, loose = say.symbols(1 << self.anchor), say.symbols(1 << self.loose)
        if (left := self.stars & ~own & ~other) != 1 << self.loose:
            odd = self.board.sides[self.loose][0].faces & left
            text += f". Of the rest, {say.cells(odd)} {'are on one side' if odd & (odd - 1) else 'is on one side'}"
            text += f" and {say.cells(left & ~odd)} on the other" * (left != odd)
        return f"{text}. To make both even, {loose} must be on the same side as {anchor}."

    def conclusion(self, say: Words) -> str:
        links, move = self.drawn | self.crossed, say.links(self.drawn, self.crossed)
        faces = self.board.track.faces[links.bit_length() - 1]
        if links.bit_count() > 1 or links & self.board.track.tips:
            return f"Counting sides outward from those two stars, {move}."
        sides = "different sides" if self.drawn else "the same side"
        return f"Counting from those two stars, {joined(list(map(say.face, faces)))} are then on {sides}. So {move}."

    def areas(self) -> Sequence[int]:
        return shading(self.board, self.anchor)


def star_parity(colors: Colors, board: Board, near: int) -> Iterator[Inference]:
    for stars in colors.paired_off if board.track.has_sides else ():
        if stars & board.excusable.faces:
            continue
        patches = list({frozenset(board.sides[star]): board.sides[star] for star in members(stars)}.values())
        # A patch with an even number on each side makes no difference.
        uneven = [p for p in patches if any((side.faces & stars).bit_count() % 2 for side in p)]
        if len(patches) == 1 and uneven:
            star = stars.bit_length() - 1
            yield StarParity(board, 0, 0, stars, star, star)
        elif len(patches) == 2 and len(uneven) == 2:
            # Each has one side with an odd number, and those two are the same side.
            patches.sort(key=lambda patch: -((patch[0].faces | patch[1].faces) & stars).bit_count())
            odd = [[side for side in patch if (side.faces & stars).bit_count() % 2] for patch in patches]
            if len(odd[0]) == len(odd[1]) == 1:
                (a, b), (c, d) = (
                    patch if patch[0] is own[0] else patch[::-1] for patch, own in zip(patches, odd, strict=True)
                )
                drawn, crossed = a.fence & d.fence | b.fence & c.fence, a.fence & c.fence | b.fence & d.fence
                if drawn | crossed:
                    anchor, loose = ((side.faces & stars).bit_length() - 1 for side in (a, c))
                    yield StarParity(board, drawn, crossed, stars, anchor, loose)
