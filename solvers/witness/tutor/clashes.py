"""Techniques that part symbols which cannot share a region."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.facts import joined

from ...tutor.steps import sentence
from .board import Board, Group
from .colors import Colors
from .inference import Inference
from .words import Words


@dataclass(eq=False)
class SideBySide(Inference):
    """Each of its doors is between squares of two colors."""

    technique = "separate-colors"

    @property
    def squares(self) -> int:
        return mask_of(cell for door in members(self.drawn) for cell in self.board.track.faces[door])

    def premises(self) -> int:
        return 0

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.squares)

    def where(self, say: Words) -> str:
        return say.symbols(self.squares) if self.drawn.bit_count() == 1 else "the squares that are side by side"

    def why(self, say: Words) -> str:
        if self.drawn.bit_count() == 1:
            return sentence(f"{self.where(say)} cannot share a region")
        return "Squares of two colors cannot share a region."

    def conclusion(self, say: Words) -> str:
        pairs = "them" if self.drawn.bit_count() == 1 else "those that are side by side"
        return f"So the line runs between {pairs} ({say.places(self.drawn)})."

    def merged(self, later: Inference) -> Inference | None:
        return SideBySide(self.board, self.drawn | later.drawn, 0) if isinstance(later, SideBySide) else None


def side_by_side(colors: Colors, board: Board, near: int) -> Iterator[Inference]:
    for door in members(board.open & near & board.track.doors if colors.all_squares else 0):
        if colors.clash(mask_of(board.track.faces[door]) & ~board.excusable.faces):
            yield SideBySide(board, 1 << door, 0)


@dataclass(eq=False)
class Apart(Inference):
    """The groups on the two sides of a door would clash. If it is crossed already, they do."""

    colors: Colors
    door: int

    @cached_property
    def clash(self) -> tuple[int, int]:
        cells, groups = self.board.track.faces[self.door], self.board.groups
        return self.colors.nearest_clash(self.board, groups[cells[0]].faces | groups[cells[1]].faces, cells)

    @property
    def technique(self) -> str:
        return "separate-colors" if self.clash[0].bit_count() == 2 else "star-mates"

    def premises(self) -> int:
        return self.clash[1] | 1 << self.door

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.clash[0])

    def where(self, say: Words) -> str:
        return say.symbols(self.clash[0])

    def why(self, say: Words) -> str:
        symbols, is_of_squares = self.where(say), self.technique == "separate-colors"
        if self.fails:
            ways = f" through the undrawn edges {say.places(self.premises() & self.board.crossed)}"
            return sentence(
                f"{symbols} would share a region{ways}{', and a star has just one mate' * (not is_of_squares)}"
            )
        rule = "cannot share a region" if is_of_squares else "cannot all share a region, as a star has just one mate"
        cells = joined(say.geometry.places(self.board.track.faces[self.door]))
        return sentence(f"{symbols} {rule}. Their regions already reach the cells {cells}, which are side by side")

    def conclusion(self, say: Words) -> str:
        return f"So the line runs between those cells ({say.places(self.drawn)})."

    def areas(self) -> Sequence[int]:
        cells = self.board.track.faces[self.door]
        return list({self.board.groups[cell].faces: 0 for cell in cells})


def clashes(colors: Colors, board: Board, near: int) -> Iterator[Inference]:
    done = 0
    joins = near if near == board.track.everything else near & board.crossed & board.track.doors
    for group in board.groups_near(joins, colors.cells):
        if colors.clash(group.faces):
            yield Apart(board, 0, 0, colors, (group.inner & joins & board.crossed).bit_length() - 1)
            continue
        for door, other in board.neighbors(group, board.open & ~done):
            if colors.clash(group.faces | other.faces):
                yield Apart(board, 1 << door, 0, colors, door)
        done |= group.fence


@dataclass(eq=False)
class AlongTheBorder(Inference):
    """Two groups on the border clash, so the line must take some link of the border from the one to the other."""

    colors: Colors
    ends: tuple[Group, Group]
    stretch: int
    technique = "border-colors"
    principle = (
        "To part two regions that reach the board's border, the line must run along that border somewhere from the one"
        " to the other, whichever way round you go."
    )

    @property
    def clash(self) -> int:
        return self.colors.clash(self.ends[0].faces | self.ends[1].faces)

    def premises(self) -> int:
        return self.stretch | self.ends[0].inner | self.ends[1].inner

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.clash)

    def where(self, say: Words) -> str:
        return f"the border beside {say.symbols(self.clash)}"

    def why(self, say: Words) -> str:
        rule = f"cannot {'all ' * (self.clash.bit_count() > 2)}share a region"
        left = "ruled out" if self.fails else "ruled out but one"
        return (
            f"{sentence(f'{say.symbols(self.clash)} {rule}, and their two regions both reach the border')}"
            f" Along it from the one to the other ({say.places(self.stretch)}), every edge is {left}."
        )

    def areas(self) -> Sequence[int]:
        return [group.faces for group in self.ends]


def along_the_border(colors: Colors, board: Board, near: int) -> Iterator[Inference]:
    """Yield the stretches of the border between two groups that clash, where one link at most is not crossed."""
    track, last, stretch = board.track, None, 0
    for link in track.along_rim * 2 if near & board.crossed else ():
        stretch |= 1 << link | track.touches.get(link, 0)
        if (group := board.groups.get(track.faces[link][0])) and group.faces & colors.cells & ~board.excusable.faces:
            ways = stretch & ~board.crossed
            is_forced = ways.bit_count() <= 1 and not ways & board.drawn
            if last and last is not group and is_forced and colors.clash(last.faces | group.faces):
                yield AlongTheBorder(board, ways, 0, colors, (last, group), stretch)
            last, stretch = group, 1 << link
