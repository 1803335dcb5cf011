"""The literals that say which clues are in force."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue

from ..sat.gates import both
from ..sat.solver import FALSE, TRUE, Sat

Kind = TypeVar("Kind", bound=Clue, covariant=True)


class ClueLiterals(NamedTuple, Generic[Kind]):
    """A clue with its literals: it is `present` on the panel, and `alive` unless it is eliminated.

    Its rule is `binding` if it is both alive and enabled.
    """

    spot: int
    clue: Kind
    present: int
    eliminated: int
    alive: int
    enabled: int
    binding: int


class Selectors:
    """A panel's clues by kind, without the symbols that are open to the outside and so not judged."""

    def __init__(self, sat: Sat, panel: Panel, present: Sequence[int], enabled: Sequence[int]) -> None:
        self.rules = panel.rules
        outside = panel.geometry.outside
        placed = zip(panel.clue_spots, panel.clues, present, enabled, strict=True)
        judged = [each for each in placed if each[0] not in outside] if outside else placed
        eliminating = any(own.removes_faults for cell, own in panel.marks.symbols.items() if cell not in outside)
        self.all: list[ClueLiterals[Clue]] = []
        self.by_kind: dict[type, list[ClueLiterals[Any]]] = defaultdict(list)
        for spot, clue, there, on in judged:
            eliminated, alive = FALSE, there
            if eliminating and clue.can_be_eliminated:
                eliminated = sat.new()
                alive = -eliminated if there == TRUE else sat.new()
                sat.add([-eliminated, there])
                sat.add([-alive, there])
                sat.add([-alive, -eliminated])
                sat.add([alive, eliminated, -there])
            binding = alive if on == TRUE else both(sat, alive, on)
            self.all.append(
                literals := tuple.__new__(ClueLiterals, (spot, clue, there, eliminated, alive, on, binding))
            )
            self.by_kind[type(clue)].append(literals)

    def of(self, kind: type[Kind]) -> list[ClueLiterals[Kind]]:
        return self.by_kind[kind]

    def colored(self, color: str) -> list[ClueLiterals[Clue]]:
        return [each for each in self.all if each.clue.home == "cell" and each.clue.color == color]
