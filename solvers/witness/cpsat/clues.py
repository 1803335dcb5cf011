"""The variables that say which of a panel's clues are in force."""

from __future__ import annotations

from typing import Any, TypeVar

from puzzlesmith.puzzles.witness.symbols.eliminators import eliminators_among

from .forest import Forest

Kind = TypeVar("Kind")


class ClueModel:
    """By spot: `stays` is true unless the clue is eliminated, and `faulty` if it is a listed fault."""

    def __init__(self, forest: Forest) -> None:
        self.forest, self.circuit, self.model = forest, forest.circuit, forest.model
        panel = self.panel = self.circuit.panel
        self.symbols = {cell: s for cell, s in panel.marks.symbols.items() if cell not in forest.geometry.outside}
        self.clues = {**panel.marks.dots, **self.symbols}
        self.eliminators = eliminators_among(self.symbols)
        self.stays: dict[int, Any] = {spot: self.model.new_bool_var("") for spot in self.clues}
        for spot, clue in self.clues.items():
            if not (self.eliminators and clue.can_be_eliminated):
                self.model.add(self.stays[spot] == (not clue.removes_faults))
        self.faulty: dict[int, Any] = {}

    def of(self, kind: type[Kind]) -> dict[int, Kind]:
        return {spot: clue for spot, clue in self.clues.items() if isinstance(clue, kind)}

    def differs(self, total: Any, value: int) -> Any:
        """Return a literal that is true exactly when the sum is not this value."""
        result = self.model.new_bool_var("")
        self.model.add(total != value).only_enforce_if(result)
        self.model.add(total == value).only_enforce_if(~result)
        return result

    def set_hard_fault(self, spot: int, faulty: Any) -> None:
        """Say that the clue is a fault when this literal is true, and that it then cannot stay."""
        self.faulty[spot] = faulty
        self.model.add_implication(faulty, ~self.stays[spot])
