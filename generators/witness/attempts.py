"""How an attempt at a panel fails, and the checks that every attempt must pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.line import Path
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.encoding import sat_solutions
from puzzlesmith.solvers.witness.encoding import PanelEncoding

from .planter import Planter

NOT_UNIQUE = "no choice of those clues ruled out every other line; add dots, breaks or triangles"
NO_WANDERING = "no line could wander on that board; try a larger size"
UNSETTLED = "the solver could not settle it; add dots, breaks or triangles, or try a smaller size"


class FailedAttempt(Exception):
    """One attempt failed. The message is the reason to report if they all do."""


class UnneededKinds(FailedAttempt):
    """The attempt failed because the panel does not need these requested kinds."""

    def __init__(self, kinds: list[Planter]) -> None:
        super().__init__(kinds[0].unneeded)
        self.kinds = kinds


class Failures(Counter[str]):
    """How often each reason made an attempt fail."""

    def summary(self, what: str) -> str:
        return f"found no {what} in {self.total()} attempts. Most often {self.most_common(1)[0][0]}"


def absent_kinds(kinds: Sequence[Planter], clues: Iterable[Clue]) -> list[Planter]:
    present = {clue.kind for clue in clues}
    return [kind for kind in kinds if kind.clue.kind not in present]


def require_each_kind(kinds: Sequence[Planter], clues: Iterable[Clue]) -> None:
    """Raise `UnneededKinds` unless the clues have one of each kind."""
    if absent := absent_kinds(kinds, clues):
        raise UnneededKinds(absent)


def require_symmetry(panel: Panel, path: Path, budget: Budget) -> None:
    """Raise `FailedAttempt` unless the second line matters: without it, this one is wrong or not the only one."""
    if panel.symmetry:
        unmirrored = replace(panel, symmetry=None)
        if not faults_as_held(unmirrored, path, unmirrored.marks):
            with closing(sat_solutions(PanelEncoding, unmirrored, budget)) as found:
                if next(found, None) and next(found, None) is None:
                    raise FailedAttempt("the second line made no difference; try a larger size")
