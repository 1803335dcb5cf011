"""Techniques for a region that has to reach something: the border, or a star's mate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from puzzlesmith.puzzles.facts import joined

from ...tutor.steps import sentence
from .board import Board, Group
from .colors import Colors, lowest
from .inference import Inference
from .words import Words

OPEN_TO_THE_BORDER = "Every region has an undrawn edge on the border, or else the line would be a loop round it."


@dataclass(eq=False)
class OnlyDoor(Inference):
    """A group's region must reach something, and only one of its open links leads there without a clash."""

    colors: Colors
    group: Group
    fruitless: Group  # the group, with all that its other links lead to

    @cached_property
    def obstacles(self) -> list[Group]:
        beyond = self.board.neighbors(self.fruitless, self.board.open & ~self.crossed)
        return list({other: 0 for _, other in beyond})

    def premises(self) -> int:
        links = self.fruitless.fence | self.group.inner
        for other in self.obstacles:
            links |= other.inner
        return links

    def clashing(self) -> int:
        cells = 0
        for other in self.obstacles:
            cells |= self.colors.clash(self.group.faces | other.faces)
        return cells

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.clashing())

    def blocked(self, say: Words) -> str:
        """Return what stands in the way, to follow "without"."""
        others = self.clashing() & ~self.group.faces
        sizes = {self.colors.clash(self.group.faces | other.faces).bit_count() for other in self.obstacles}
        faults = [words for size, words in ((2, "mix colors of square"), (3, "give a star two mates")) if size in sizes]
        joining = f" or joining the region of {say.symbols(others, 'or')}, which would {joined(faults, 'or')}"
        return "crossing the line" + joining * bool(others)

    def conclusion(self, say: Words) -> str:
        return f"That way must stay open, so {say.links(0, self.crossed)}."

    def areas(self) -> Sequence[int]:
        return self.group.faces, self.fruitless.faces & ~self.group.faces


def doors_to(colors: Colors, board: Board, group: Group, cells: int, links: int = 0) -> tuple[int, Group] | None:
    """Return the one link by which the group can reach a goal, or 0 if none; and what the others lead to.

    Return None if there are several. A goal is one of these cells, or one of these links.
    """
    clash, own, fruitless = colors.clash, group.faces, group
    ways = group.fence & links
    for door, first in board.neighbors(group, board.open):
        if ways & (ways - 1):
            return None
        if first.faces & fruitless.faces or clash(own | first.faces):
            continue
        reached, todo = fruitless.merged(first), [first]
        for each in todo:
            if each.faces & cells or each.fence & links:
                ways |= 1 << door
                break
            for _, other in board.neighbors(each, board.open & reached.fence):
                if not other.faces & reached.faces and not clash(own | other.faces):
                    reached = reached.merged(other)
                    todo.append(other)
        else:
            fruitless = reached
    return None if ways & (ways - 1) else (ways, fruitless)


@dataclass(eq=False)
class WayOut(OnlyDoor):
    technique = "way-out"
    principle = OPEN_TO_THE_BORDER

    def where(self, say: Words) -> str:
        return f"the region of {say.symbols(lowest(self.group.faces & self.colors.cells))}"

    def why(self, say: Words) -> str:
        ways = "no way" if self.fails else "just one way"
        return sentence(f"{self.where(say)} has {ways} to the border without {self.blocked(say)}")


def ways_out(colors: Colors, board: Board, near: int) -> Iterator[Inference]:
    border = board.track.border
    exits = border & ~board.drawn
    for group in board.groups_near(near, colors.cells if border else 0):
        if not group.fence & border & board.crossed and (found := doors_to(colors, board, group, 0, exits)):
            yield WayOut(board, 0, found[0], colors, group, found[1])


@dataclass(eq=False)
class WayToMate(OnlyDoor):
    star: int
    technique = "star-mates"

    def clues(self) -> Iterable[int]:
        return self.symbols_in(self.clashing() | self.star)

    def where(self, say: Words) -> str:
        return say.symbols(self.star)

    def why(self, say: Words) -> str:
        ways = "no way" if self.fails else "just one way"
        return sentence(f"{self.where(say)} needs a mate, and has {ways} to one without {self.blocked(say)}")


def mates(colors: Colors, board: Board, near: int) -> Iterator[Inference]:
    for stars, alike in colors.stars:
        for group in board.groups_near(near, stars):
            if (group.faces & alike).bit_count() == 1 and (found := doors_to(colors, board, group, alike)):
                yield WayToMate(board, 0, found[0], colors, group, found[1], group.faces & stars)
