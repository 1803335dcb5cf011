"""Techniques for triangles: counting one cell's sides, its corners, and two cells that touch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, product
from operator import and_, or_

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.witness.symbols.triangles import Triangle

from ...tutor.steps import sentence
from .board import Board
from .inference import Inference
from .track import Track
from .words import Words, counted

MOST_SIDES = 6  # of a cell whose ways are listed


@dataclass(eq=False)
class Count(Inference):
    cell: int
    count: int
    technique = "triangle-count"

    def premises(self) -> int:
        sides, board = self.board.track.sides_of(self.cell), self.board
        return sides & (board.drawn if (sides & board.drawn).bit_count() >= self.count else board.crossed)

    def clues(self) -> Iterable[int]:
        return self.symbols_in(1 << self.cell)

    def where(self, say: Words) -> str:
        return say.symbols(1 << self.cell)

    def why(self, say: Words) -> str:
        sides = self.board.track.sides_of(self.cell)
        drawn, left = (sides & self.board.drawn).bit_count(), (sides & ~self.board.crossed).bit_count()
        if drawn > self.count:
            return sentence(f"{self.where(say)} would have {drawn} sides drawn")
        if drawn == self.count:
            return sentence(f"{self.where(say)} already has its {counted(drawn, 'side')}")
        if self.fails:
            return sentence(f"{self.where(say)} could have {f'only {left}' if left else 'none'} of its sides drawn")
        return sentence(f"{self.where(say)} has just {counted(left, 'side')} that the line can take")

    def conclusion(self, say: Words) -> str:
        return f"So {say.links(self.drawn, self.crossed, self.cell)}."


class Pattern:
    """One or two triangles and some of their corners, with every way to draw the links there."""

    def __init__(self, track: Track, counts: dict[int, int], corners: Sequence[int]) -> None:
        self.track, self.counts, self.corners = track, counts, corners
        self.cells = mask_of(counts)
        self.links = reduce(or_, [*map(track.sides_of, counts), *(track.at[corner] for corner in corners)])

    @cached_property
    def ways(self) -> list[int]:
        """The drawn links of each way that suits the counts, passes or misses each corner, and closes no loop."""
        track, ways, done = self.track, [0], 0
        rules = [(track.sides_of(cell), [count]) for cell, count in self.counts.items()]
        for links, counts in rules + [(track.at[corner], [0, 2]) for corner in self.corners]:
            new = [1 << link for link in members(links & ~done)]
            ways = [
                way | sum(more)
                for way, count in product(ways, counts)
                if (missing := count - (way & links).bit_count()) >= 0
                for more in combinations(new, missing)
            ]
            done |= links
        loop = reduce(int.__xor__, map(track.sides_of, self.counts))
        return [way for way in ways if loop & ~way]

    def left_on(self, board: Board) -> list[int]:
        drawn, settled = board.drawn & self.links, self.links & ~board.open
        return [way for way in self.ways if way & settled == drawn]


@dataclass(eq=False)
class Ways(Inference):
    """What every way that is left to draw a pattern has in common."""

    pattern: Pattern

    @property
    def technique(self) -> str:
        return "corner-triangles" if len(self.pattern.counts) == 1 else "neighbor-triangles"

    def premises(self) -> int:
        """Return few of the settled links, which still rule out every way that denies the conclusion."""
        board, pattern = self.board, self.pattern
        against = [way for way in pattern.ways if self.fails or self.drawn & ~way or self.crossed & way]
        premises = pattern.links & ~board.open
        for link in members(premises):
            if all((way ^ board.drawn) & premises & ~(1 << link) for way in against):
                premises &= ~(1 << link)
        return premises

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.pattern.cells)

    def where(self, say: Words) -> str:
        return say.symbols(self.pattern.cells)

    def why(self, say: Words) -> str:
        pattern = self.pattern
        if len(pattern.counts) == 1:
            return self.at_a_corner(say)
        ways = self.count_ways()
        touch = "share a side" if len(pattern.corners) > 1 else "meet at a corner"
        number = f"just {counted(ways, 'way')}" if ways else "no way"
        return sentence(
            f"{self.where(say)} {touch}. There {'are' if ways > 1 else 'is'} {number} to give both their counts without"
            f" the line branching, stopping or closing a loop there"
        )

    def at_a_corner(self, say: Words) -> str:
        (cell, count), corner = *self.pattern.counts.items(), self.pattern.corners[0]
        track, board = self.board.track, self.board
        outer = track.at[corner] & ~track.sides_of(cell)
        near = track.at[corner] & track.sides_of(cell)
        far = track.sides_of(cell) & ~near
        least = max(count - (far & ~board.crossed).bit_count(), (near & board.drawn).bit_count())
        most = min(count - (far & board.drawn).bit_count(), (near & ~board.crossed).bit_count())
        share = {(0, 0): "neither", (0, 1): "at most one", (1, 1): "just one", (1, 2): "at least one", (2, 2): "both"}
        pair = f"the two sides at {say.corner(corner, cell).replace('the', 'its', 1)} ({say.geometry.names[corner]})"
        if (least, most) in share:
            text = f"For its count, {self.where(say)} must have {share[least, most]} of {pair}."
        else:
            text = sentence(f"{self.where(say)} needs {counted(count, 'side')}, so look at {pair}")
        if not outer & ~board.crossed:
            there = "no other way leads there, so the line takes both or neither"
        elif outer & board.drawn and not outer & board.open:
            there = "the line comes there from outside the cell, and must go on along just one of them"
        elif outer & board.drawn:
            there = "the line comes there from outside the cell and cannot branch, so it takes at most one of them"
        else:
            there = "the line cannot stop or branch there"
        return f"{text} {sentence('but ' * self.fails + there)}"

    def conclusion(self, say: Words) -> str:
        cells = list(self.pattern.counts)
        if len(cells) == 1:
            return f"So {say.links(self.drawn, self.crossed, cells[0])}."
        return (
            f"Whichever is right, {say.links(self.drawn, self.crossed)}."
            if self.count_ways() > 1
            else super().conclusion(say)
        )

    def count_ways(self) -> int:
        """Return in how many ways the sides of its cells can still be drawn."""
        sides = reduce(or_, map(self.board.track.sides_of, self.pattern.counts))
        return len({way & sides for way in self.pattern.left_on(self.board)})


class TriangleTechniques:
    def __init__(self, track: Track) -> None:
        geometry, symbols = track.geometry, track.panel.marks.symbols
        counts = {
            cell: symbol.count
            for cell, symbol in symbols.items()
            if isinstance(symbol, Triangle)
            and cell not in geometry.outside
            and len(set(geometry.sides[cell])) == len(geometry.sides[cell])
        }
        self.triangles = [(cell, count, track.sides_of(cell)) for cell, count in counts.items()]
        # A corner is left out if a half edge meets there, since that is not the link that the triangle counts.
        halves = sum(track.half.values())
        corners = {
            cell: [each for each in geometry.corners[cell] if each in track.plain and not track.at[each] & halves]
            for cell in counts
            if len(geometry.sides[cell]) <= MOST_SIDES
            and not any(edge in track.halved for edge in geometry.sides[cell])
        }
        self.singles = [Pattern(track, {cell: counts[cell]}, [each]) for cell in corners for each in corners[cell]]
        self.pairs = [
            Pattern(track, {a: counts[a], b: counts[b]}, shared)
            for a, b in combinations(corners, 2)
            if (shared := [each for each in corners[a] if each in corners[b]])
        ]
        self.seen: dict[tuple[Pattern, int, int], tuple[int, int] | None] = {}

    def counts(self, board: Board, near: int) -> Iterator[Inference]:
        for cell, count, sides in self.triangles:
            if sides & near and not board.excusable.faces >> cell & 1:
                drawn, ways = (sides & board.drawn).bit_count(), sides & board.open
                if not drawn <= count <= drawn + ways.bit_count():
                    yield Count(board, 0, 0, cell, count)
                elif ways and drawn == count:
                    yield Count(board, 0, ways, cell, count)
                elif ways and drawn + ways.bit_count() == count:
                    yield Count(board, ways, 0, cell, count)

    def corners(self, board: Board, near: int) -> Iterator[Inference]:
        return self.matches(self.singles, board, near)

    def neighbors(self, board: Board, near: int) -> Iterator[Inference]:
        return self.matches(self.pairs, board, near)

    def matches(self, patterns: list[Pattern], board: Board, near: int) -> Iterator[Inference]:
        for pattern in patterns:
            if (links := pattern.links) & near and links & board.open and not pattern.cells & board.excusable.faces:
                if (key := (pattern, links & board.drawn, links & board.crossed)) not in self.seen:
                    self.seen[key] = forced_by(pattern, board)
                if forced := self.seen[key]:
                    yield Ways(board, *forced, pattern)


def forced_by(pattern: Pattern, board: Board) -> tuple[int, int] | None:
    """Return the open links that all the ways left draw and that none does; two zeros if no way is left; or None."""
    if not (ways := pattern.left_on(board)):
        return 0, 0
    drawn, crossed = reduce(and_, ways) & board.open, pattern.links & ~reduce(or_, ways) & board.open
    return (drawn, crossed) if drawn | crossed else None
