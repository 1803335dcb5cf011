"""The literals that say which clues are in force."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from puzzlesmith.puzzles.witness import Break, Dot, Eliminator, Negative, Panel, Piece, Star
from puzzlesmith.puzzles.witness.clues import Clue, Tile

from ..gates import both
from ..sat import FALSE, TRUE, Sat

Kind = TypeVar("Kind", bound=Clue, covariant=True)


class Wired(NamedTuple, Generic[Kind]):
    """A clue with its literals: it is `present` on the panel, and `alive` unless it is eliminated.

    It is `heeded` unless it is muted, and its rule is `binding` if it is both alive and heeded.
    """

    spot: int
    clue: Kind
    present: int
    eliminated: int
    alive: int
    heeded: int
    binding: int


class Switchboard:
    """A panel's clues by kind, without the symbols that are open to the outside and so not judged."""

    def __init__(self, sat: Sat, panel: Panel, present: Sequence[int], heeded: Sequence[int]) -> None:
        self.rules = panel.rules
        outside = panel._geometry.outside
        placed = zip(panel._clue_spots, panel.clues, present, heeded, strict=True)
        judged = [each for each in placed if each[0] not in outside] if outside else placed
        eliminating = any(type(own) is Eliminator for cell, own in panel._marks.symbols.items() if cell not in outside)
        self.all: list[Wired[Clue]] = []
        self.by_kind: dict[type, list[Wired[Any]]] = defaultdict(list)
        for spot, clue, there, heed in judged:
            eliminated, alive = FALSE, there
            if eliminating and can_be_eliminated(clue):
                eliminated = sat.new()
                alive = -eliminated if there == TRUE else sat.new()
                sat.add([-eliminated, there])
                sat.add([-alive, there])
                sat.add([-alive, -eliminated])
                sat.add([alive, eliminated, -there])
            binding = alive if heed == TRUE else both(sat, alive, heed)
            self.all.append(wired := tuple.__new__(Wired, (spot, clue, there, eliminated, alive, heed, binding)))
            self.by_kind[type(clue)].append(wired)

    def of(self, kind: type[Kind]) -> list[Wired[Kind]]:
        return self.by_kind[kind]

    def tiles(self) -> list[Wired[Tile]]:
        """Pieces, then negatives. One with no squares is only a colored symbol."""
        tiles: list[Wired[Tile]] = [*self.of(Piece), *self.of(Negative)]
        return [tile for tile in tiles if tile.clue.shape]

    def colored(self, color: str) -> list[Wired[Clue]]:
        return [each for each in self.all if not isinstance(each.clue, Dot | Break) and each.clue.color == color]

    def counts_as_mate(self, wired: Wired[Clue]) -> int:
        """Whether stars count this symbol, once the eliminators have done their work."""
        if self.rules.eliminated_are_mates and not isinstance(wired.clue, Star):
            return wired.present
        return FALSE if isinstance(wired.clue, Eliminator) else wired.alive


def can_be_eliminated(clue: Clue) -> bool:
    return bool(clue.shape) if isinstance(clue, Piece | Negative) else not isinstance(clue, Break | Eliminator)
