"""The branches of a line's regions. Most stray loops near that line go round one of them."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import NamedTuple

from puzzlesmith.puzzles.witness.geometry import Geometry


class Branch(NamedTuple):
    """Joined cells that are all at least so many steps from the outside. `doors` are the undrawn edges that lead in.

    The rest of its border is among its own `walls` and those of its `parts`: the deeper branches in it, by number.
    """

    doors: list[int]
    walls: list[int]
    parts: set[int]


def levels_of(geometry: Geometry, drawn: Container[int]) -> Iterator[dict[int, list[int]]]:
    """Yield the cells that are one step from the outside, then two, and so on; each with the doors that lead to it."""
    steps = [(edge, cells[0]) for edge, cells in geometry.flanks.items() if len(cells) == 1]
    seen: set[int] = set()
    while steps:
        level: dict[int, list[int]] = {}
        for edge, cell in steps:
            if edge not in drawn and cell not in seen:
                level.setdefault(cell, []).append(edge)
        yield level
        seen.update(level)
        steps = [step for cell in level for step in geometry.across[cell]]


def branches_of(geometry: Geometry, drawn: Container[int]) -> list[Branch]:
    """Return the branches, each after its parts."""
    branches, leader, number_of = list[Branch](), dict[int, int](), dict[int, int]()

    def root(cell: int) -> int:
        while leader[cell] != cell:
            leader[cell] = leader[leader[cell]]
            cell = leader[cell]
        return cell

    for level in reversed(list(levels_of(geometry, drawn))):
        leader.update(zip(level, level, strict=True))
        beside = {
            cell: [to for edge, to in geometry.across[cell] if edge not in drawn and to in leader] for cell in level
        }
        for cell, others in beside.items():
            for other in others:
                leader[root(other)] = root(cell)
        number_by_root: dict[int, int] = {}
        for cell, doors in level.items():
            number = number_of[cell] = number_by_root.setdefault(root(cell), len(branches))
            if number == len(branches):
                branches.append(Branch([], [], set()))
            branches[number].doors.extend(doors)
            branches[number].walls.extend(edge for edge in geometry.sides[cell] if edge in drawn)
            branches[number].parts.update(number_of[other] for other in beside[cell] if other not in level)
    return branches
