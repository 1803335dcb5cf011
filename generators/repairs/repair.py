"""One way to make a puzzle unique."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from puzzlesmith.puzzles.facts import Overlay
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Puzzle
from puzzlesmith.puzzles.records import to_record
from puzzlesmith.puzzles.registry import family_of


@dataclass(frozen=True)
class Repair:
    """One repair. `puzzle` is the result, proved to have just its `solution`. `edits` say what changed, in words.

    `removed` are positions among the old puzzle's clues, and `added` among the new one's. `changed` are cells.
    """

    puzzle: Puzzle
    edits: tuple[str, ...]
    removed: tuple[int, ...] = ()
    added: tuple[int, ...] = ()
    changed: tuple[str, ...] = ()
    cost: float = field(default=0, repr=False, compare=False)  # to choose between repairs of as many edits

    def to_json(self) -> dict[str, Any]:
        lists = {key: list(getattr(self, key)) for key in ("edits", "removed", "added", "changed")}
        return lists | {"puzzle": to_record(self.puzzle)}

    def overlay(self) -> Overlay:
        """Return the overlay that marks the added clues and the solution on a picture."""
        return Overlay(self.added, family_of(self.puzzle).facts(self.puzzle, self.puzzle.solution or ()))


def locks_of(puzzle: Puzzle, locked: Collection[int | str]) -> list[Field]:
    """Return what the puzzle's record locks, and then what the caller does."""
    return [*Field(dict(puzzle.extras))["locked"].items(optional=True), *Field(list(locked), "locked").items()]
