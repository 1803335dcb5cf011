"""Taking clues away until none is spare, and keeping the rivals that show it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import closing
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import RequestError, SolverFault
from puzzlesmith.puzzles.parsing.json_text import listed
from puzzlesmith.puzzles.puzzle import Answer, Tick, no_limit
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.registry import family_of
from puzzlesmith.solvers.rivals import RivalSearch
from puzzlesmith.solvers.spare_clues import Unit

from .item import Item
from .stream import Stream


class Pruning:
    """Prunes an over-clued puzzle. Throughout, the clues in `kept` are proved to allow no rival.

    `wanted` lists the clues that may go, those to keep most first. Any other clue is fixed.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        solution: Answer,
        search: RivalSearch,
        wanted: Sequence[int],
        fixed: Collection[int],
        tick: Tick = no_limit,
    ):
        self.puzzle, self.solution, self.search = puzzle, solution, search
        self.tick = tick
        self.equals = puzzle.equal_answers(solution)
        self.fixed = sorted(fixed)
        self.kept = dict.fromkeys(wanted)
        self.open = dict(self.kept)  # those of `kept` that the solver has not been told are there for good
        self.gone: set[int] = set()
        self.rivals: dict[Unit, Answer | None] = {}  # None where the solution needs the unit
        self.groups: list[Unit] = []
        self.tied: set[int] = set()
        search.settle(self.fixed, present=True)

    def rival_without(self, clues: Collection[int]) -> Answer | None:
        return self.search.rival([clue for clue in self.open if clue not in clues], clues)

    def prune(self) -> bool:
        """False if even all the clues leave a second answer."""
        if self.rival_without(()) is not None:
            return False
        self.regroup()
        self.remove(())
        self.try_each()
        return True

    def certify(self) -> Item:
        """Where rules are not monotone a removal can spoil an earlier rival, so this may prune some more."""
        before = -1
        while True:
            positions = sorted([*self.fixed, *self.kept])
            pruned, now_at = self.puzzle.keeping_clues(positions), {old: new for new, old in enumerate(positions)}
            if self.certified(pruned, now_at):
                break
            if len(self.gone) == before:
                raise SolverFault("a rival fails the rules")
            before = len(self.gone)
            self.try_each()
        if pruned.find_faults(self.solution) or self.rival_without(()) is not None:
            raise SolverFault("pruning lost the solution or its uniqueness")
        return Item(pruned, self.solution, self.certificate(now_at))

    def regroup(self) -> None:
        whole = self.puzzle.clue_groups(self.solution, self.gone)
        self.tied = {clue for group in whole for clue in group}
        loose = (tuple(clue for clue in group if clue in self.kept) for group in whole)
        self.groups = [group for group in dict.fromkeys(loose) if len(group) > 1]

    def units(self) -> list[Unit]:
        """The least wanted first. A group comes after the most wanted of its clues."""
        if not self.groups:
            return [(clue,) for clue in reversed(self.kept)]
        rank = {clue: place for place, clue in enumerate(reversed(self.kept))}
        units = [(clue,) for clue in self.kept] + self.groups
        return sorted(units, key=lambda unit: (max(map(rank.__getitem__, unit)), len(unit)))

    def breaks_solution(self, unit: Unit) -> bool:
        return not self.tied.isdisjoint(unit) and bool(
            self.puzzle.find_faults(self.solution, self.gone.union(unit), self.tick)
        )

    def try_each(self) -> None:
        for unit in self.units():
            if unit not in self.rivals and self.gone.isdisjoint(unit):
                self.try_without(unit)

    def try_without(self, unit: Unit) -> None:
        if self.breaks_solution(unit):
            self.rivals[unit] = None
        elif (rival := self.rival_without(unit)) is None:
            self.remove(unit)
        else:
            self.rivals[unit] = rival
            if self.search.is_monotone and len(unit) == 1:
                self.search.settle(unit, present=True)
                del self.open[unit[0]]

    def remove(self, unit: Unit) -> None:
        """After a proof without the unit: remove it, and each loose clue that the proof did not use."""
        needed = self.search.clues_in_core() | self.tied.difference(unit)
        self.search.settle(spare := [clue for clue in self.open if clue not in needed], present=False)
        self.gone.update(spare)
        for clue in spare:
            del self.kept[clue], self.open[clue]
        if not self.tied.isdisjoint(unit):
            self.regroup()

    def certified(self, pruned: Puzzle, now_at: dict[int, int]) -> bool:
        """Check each unit's entry with the plain checker, and forget those that later removals spoiled."""
        self.regroup()

        def holds(unit: Unit, rival: Answer | None) -> bool:
            without = [now_at[clue] for clue in unit]
            if rival is None:
                return bool(pruned.find_faults(self.solution, without, self.tick))
            return rival not in self.equals and not pruned.find_faults(rival, without, self.tick)

        units, old = self.units(), self.rivals
        self.rivals = {unit: old[unit] for unit in units if unit in old and holds(unit, old[unit])}
        return len(self.rivals) == len(units)

    def unproved(self) -> set[int]:
        """The clues that the solution needs, but that no rival shows to be of any other use."""
        return self.kept.keys() - {clue for unit, rival in self.rivals.items() if rival for clue in unit}

    def certificate(self, now_at: dict[int, int]) -> dict[str, Any]:
        entries = rival_entries({tuple(now_at[clue] for clue in unit): rival for unit, rival in self.rivals.items()})
        if not self.fixed:
            return {"engine": self.search.engine, "minimal": "irredundant", "rivals": entries}
        fixed = [now_at[clue] for clue in self.fixed]
        return {
            "engine": self.search.engine,
            "minimal": "irredundant-but-fixed",
            "fixed": fixed,
            "rivals": entries,
        }


def prune_planted(puzzle: Puzzle, solution: Answer, stream: Stream) -> Item:
    """Return the puzzle, certified, with clues taken away in random order until none is spare.

    It is for a family's generator, and has no time limit. Raises `RequestError` if the puzzle is not unique.
    """
    order = stream.shuffled(range(puzzle.clue_count()))
    with closing(family_of(puzzle).rival_search(puzzle, solution, Budget())) as search:
        pruning = Pruning(puzzle, solution, search, order, ())
        if not pruning.prune():
            raise RequestError("even all its clues do not make the puzzle unique")
        return pruning.certify()


def rival_entries(rivals: dict[Unit, Answer | None]) -> list[dict[str, Any]]:
    return [
        {"without": list(unit), "answer": listed(rival) if rival else None}
        for unit, rival in sorted(rivals.items(), key=lambda entry: (len(entry[0]), entry[0]))
        if rival or len(unit) == 1
    ]
