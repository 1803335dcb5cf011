"""Small edits that make a puzzle unique, for users."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.facts import Overlay
from puzzlesmith.puzzles.family import teller_for
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.puzzle import require_puzzle
from puzzlesmith.puzzles.records import to_record
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.family import SolverFault
from puzzlesmith.solvers.verdicts import DEFAULT_TIMEOUT

from .family import FAMILIES
from .options import RequestError


@dataclass(frozen=True)
class Repair:
    """`puzzle` is the repaired one, proved to have just its `solution`. `edits` say what changed, in words.

    `removed` are positions among the old puzzle's clues, and `added` among the new one's. `changed` are cells.
    """

    puzzle: Puzzle
    edits: tuple[str, ...]
    removed: tuple[int, ...] = ()
    added: tuple[int, ...] = ()
    changed: tuple[str, ...] = ()
    _cost: float = field(default=0, repr=False, compare=False)  # to choose between repairs of as many edits

    def to_json(self) -> dict[str, Any]:
        lists = {key: list(getattr(self, key)) for key in ("edits", "removed", "added", "changed")}
        return lists | {"puzzle": to_record(self.puzzle)}

    def _overlay(self) -> Overlay:
        return Overlay(self.added, teller_for(self.puzzle).facts(self.puzzle, self.puzzle.solution or ()))


def repair(
    puzzle: Puzzle,
    *,
    answer: Any = None,
    locked: Collection[int | str] = (),
    count: int = 3,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Repair]:
    """Up to `count` ways to make the puzzle unique, the fewest edits first. One that is needs a repair of no edits.

    Each keeps `answer`, or else the puzzle's own solution if it has one; and the clues or cells in `locked` and
    in its record's "locked". The list is empty if none was found. Raises `TimeoutError` if the time ran out first.
    """
    require_puzzle(puzzle)
    if type(count) is not int or count < 1:
        raise RequestError(f"count: expected a whole number from 1, not {quote(count)}")
    if (name := FAMILIES[puzzle.family].repairs) is None:
        raise puzzle._error(f"{puzzle.family} puzzles cannot be repaired")
    with Field(answer, "answer").blamed():
        intended = puzzle._stated_answer() if answer is None else puzzle._read_answer(answer)
    locks = [*Field(dict(puzzle.extras))["locked"].items(optional=True), *Field(list(locked), "locked").items()]
    found: dict[Puzzle, Repair] = {}
    finished = False
    with suppress(OutOfBudget):
        for each in resolve_name(name)(puzzle, intended, locks, count, Budget(seconds=timeout)):
            if each.puzzle._faults(each.puzzle.solution):
                raise SolverFault("a repair breaks its own solution")
            if not each.edits:
                return [replace(each, puzzle=puzzle._labeled(solution=each.puzzle.solution))]
            found.setdefault(each.puzzle, each)
        finished = True
    if not (found or finished):
        raise TimeoutError("the time ran out before a repair was found")
    return sorted(found.values(), key=lambda each: (len(each.edits), each._cost))[:count]
