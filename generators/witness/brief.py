"""All that is decided about one panel before the design search looks for its clues."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.line import Path

from .planter import Planter
from .random_lines import detour, goes_round
from .sketch import Materials

Counts: TypeAlias = tuple[tuple[str, int, int], ...]  # a kind, and the least and the most clues of it
ALL = "all"  # in place of a kind, for the clues of every kind together


@dataclass(frozen=True)
class Brief:
    """`frame` has the board, its tips and the setter's clues. The panel must need each of the `required` kinds."""

    frame: Panel
    kinds: tuple[Planter, ...]
    required: tuple[Planter, ...]
    materials: Materials
    color_count: int | None = None
    counts: Counts = ()
    pattern: str | None = None  # a name in `patterns_of`
    by_orbits: bool = False  # whether a clue may be spare, so long as its orbit is not
    fill: bool = False
    all_dots: bool = False
    holes: frozenset[int] = frozenset()  # cells that hold nothing
    line: Path | None = None  # that must be the solution
    is_setters: bool = False  # whether the frame is, so that its pillar or symmetry need not matter
    must_wander: bool = False
    grade: str | None = None
    least_tiled: int = 0  # cells that the pieces should cover between them

    @property
    def is_strict(self) -> bool:
        """Whether it has a pattern, and yet no clue may be spare."""
        return bool(self.pattern) and not self.by_orbits

    @property
    def is_only_tiles(self) -> bool:
        """Whether pieces must pin the line by themselves."""
        return [kind.name for kind in self.kinds if not kind.acts_on_others] == ["pieces"]

    def allows(self, path: Path) -> bool:
        """Return whether this line may be the solution."""
        if self.must_wander and detour(self.frame.geometry, path) < 2:
            return False
        return self.is_setters or goes_round(self.frame.board, path)

    def lacks(self, clues: Collection[Clue]) -> dict[str, int]:
        """Return how many more clues it would take to meet each demand that these do not, by the advice to give."""
        kinds = [clue.kind for clue in clues]
        found = {kind.unneeded: 1 for kind in self.required if kind.clue.kind not in kinds}
        for kind, least, _ in self.counts:
            if (number := len(kinds) if kind == ALL else kinds.count(kind)) < least:
                found[f"fewer {plural(kind)} than that were needed; widen --clues"] = least - number
        if self.color_count:
            colors = len({clue.color for clue in clues if clue.usual_color is None})
            if 0 < colors < self.color_count:
                found["fewer colors were needed; try a larger size or fewer colors"] = self.color_count - colors
        return found

    def excess(self, clues: Collection[Clue]) -> dict[str, int]:
        """Return how many of these clues are beyond each count that they exceed, by the advice to give."""
        return {
            f"it took more {plural(kind)} than that; widen --clues": number - most
            for kind, _, most in self.counts
            if (number := sum(kind in (ALL, clue.kind) for clue in clues)) > most
        }


def plural(kind: str) -> str:
    return "clues" if kind == ALL else f"{kind}s"
