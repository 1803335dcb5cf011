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
from puzzlesmith.solvers.enumeration import other_answer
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
        self.fixed = sorted(fixed)
        self.kept = dict.fromkeys(wanted)
        self.unsettled = dict(self.kept)  # those of `kept` that are not yet permanent in the solver
        self.removed: set[int] = set()
        self.rivals: dict[Unit, Answer | None] = {}  # None where the solution needs the unit
        self.groups: list[Unit] = []
        self.grouped: set[int] = set()
        search.settle(self.fixed, present=True)

    def rival_without(self, clues: Collection[int]) -> Answer | None:
        """Return a rival under the kept clues other than these, or None if there is none."""
        return self.search.rival([clue for clue in self.unsettled if clue not in clues], clues)

    def prune(self) -> bool:
        """Remove spare clues. Return False if even all the clues leave a second answer."""
        if self.rival_without(()) is not None:
            return False
        self.regroup()
        self.remove(())
        self.try_each()
        return True

    def certify(self) -> Item:
        """Return the pruned puzzle with its certificate.

        Where rules are not monotone a removal can spoil an earlier rival, so this may prune some more.
        """
        before = -1
        while True:
            positions = sorted([*self.fixed, *self.kept])
            pruned, new_position = self.puzzle.keeping_clues(positions), {old: new for new, old in enumerate(positions)}
            if self.recheck_rivals(pruned, new_position):
                break
            if len(self.removed) == before:
                raise SolverFault("a rival fails the rules")
            before = len(self.removed)
            self.try_each()
        if pruned.find_faults(self.solution) or self.rival_without(()) is not None:
            raise SolverFault("pruning lost the solution or its uniqueness")
        return Item(pruned, self.solution, self.certificate(new_position))

    def regroup(self) -> None:
        """Recompute the groups of kept clues, and the set of clues that belong to any group."""
        all_groups = self.puzzle.clue_groups(self.solution, self.removed)
        self.grouped = {clue for group in all_groups for clue in group}
        kept_parts = (tuple(clue for clue in group if clue in self.kept) for group in all_groups)
        self.groups = [group for group in dict.fromkeys(kept_parts) if len(group) > 1]

    def units(self) -> list[Unit]:
        """Return the units to try removing, least wanted first. A group follows the most wanted of its clues."""
        if not self.groups:
            return [(clue,) for clue in reversed(self.kept)]
        rank = {clue: place for place, clue in enumerate(reversed(self.kept))}
        units = [(clue,) for clue in self.kept] + self.groups
        return sorted(units, key=lambda unit: (max(map(rank.__getitem__, unit)), len(unit)))

    def breaks_solution(self, unit: Unit) -> bool:
        """Return whether the solution would break a rule if the unit were removed."""
        return not self.grouped.isdisjoint(unit) and not self.puzzle.keeps_rules(
            self.solution, self.removed.union(unit), self.tick
        )

    def try_each(self) -> None:
        """Try removing each remaining unit that is not yet known to be needed."""
        for unit in self.units():
            if unit not in self.rivals and self.removed.isdisjoint(unit):
                self.try_without(unit)

    def try_without(self, unit: Unit) -> None:
        """Remove the unit if it is spare, and otherwise record why it is needed."""
        if self.breaks_solution(unit):
            self.rivals[unit] = None
        elif (rival := self.rival_without(unit)) is None:
            self.remove(unit)
        else:
            self.rivals[unit] = rival
            if self.search.is_monotone and len(unit) == 1:
                self.search.settle(unit, present=True)
                del self.unsettled[unit[0]]

    def remove(self, unit: Unit) -> None:
        """Remove a unit that was just proved spare, and each ungrouped clue outside that proof's core."""
        needed = self.search.clues_in_core() | self.grouped.difference(unit)
        spare = [clue for clue in self.unsettled if clue not in needed]
        self.search.settle(spare, present=False)
        self.removed.update(spare)
        for clue in spare:
            del self.kept[clue], self.unsettled[clue]
        if not self.grouped.isdisjoint(unit):
            self.regroup()

    def recheck_rivals(self, pruned: Puzzle, new_position: dict[int, int]) -> bool:
        """Drop the rivals that the rules checker now rejects, and return whether every unit is still proved."""
        self.regroup()

        def holds(unit: Unit, rival: Answer | None) -> bool:
            without = [new_position[clue] for clue in unit]
            if rival is None:
                return not pruned.keeps_rules(self.solution, without, self.tick)
            is_answer = not pruned.find_faults(rival, without, self.tick)
            return is_answer and not pruned.is_same_solution(self.solution, rival, without)

        units, old = self.units(), self.rivals
        self.rivals = {unit: old[unit] for unit in units if unit in old and holds(unit, old[unit])}
        return len(self.rivals) == len(units)

    def unproved(self) -> set[int]:
        """Return the clues that the solution needs, but that no rival shows to be of any other use."""
        return self.kept.keys() - {clue for unit, rival in self.rivals.items() if rival for clue in unit}

    def certificate(self, new_position: dict[int, int]) -> dict[str, Any]:
        """Return the certificate, with clues numbered by their positions in the pruned puzzle."""
        entries = rival_entries(
            {tuple(new_position[clue] for clue in unit): rival for unit, rival in self.rivals.items()}
        )
        if not self.fixed:
            return {"engine": self.search.engine, "minimal": "irredundant", "rivals": entries}
        fixed = [new_position[clue] for clue in self.fixed]
        return {
            "engine": self.search.engine,
            "minimal": "irredundant-but-fixed",
            "fixed": fixed,
            "rivals": entries,
        }


def certified(puzzle: Puzzle, solution: Answer, rivals: Sequence[Answer], engine: str) -> Item:
    """Return the puzzle with its certificate, once the rules checker has passed each clue's rival.

    The engine must have proved the puzzle unique. No clue may belong to a group, and no answer have two spellings.
    """
    if puzzle.find_faults(solution):
        raise SolverFault("pruning lost the solution")
    for clue, rival in enumerate(rivals):
        if rival == solution or puzzle.find_faults(rival, (clue,)):
            raise SolverFault("a rival fails the rules")
    entries = [{"without": [clue], "answer": list(rival)} for clue, rival in enumerate(rivals)]
    return Item(puzzle, solution, {"engine": engine, "minimal": "irredundant", "rivals": entries})


def prune_planted(puzzle: Puzzle, solution: Answer, stream: Stream) -> Item:
    """Return the puzzle, certified, with clues taken away in random order until none is spare.

    It is for a family's generator, and has no time limit. Raises `RequestError` if the puzzle is not unique.
    """
    order = stream.shuffled(range(puzzle.clue_count()))
    with closing(family_of(puzzle).rival_search(puzzle, solution, Budget())) as search:
        pruning = Pruning(puzzle, solution, search, order, ())
        if not pruning.prune():
            raise RequestError("even all its clues do not make the puzzle unique")
        return confirmed(pruning.certify(), Budget())


def confirmed(item: Item, budget: Budget) -> Item:
    """Return the pruned item once a fresh search finds it unique, which trusts no family's use of its selectors."""
    if other_answer(item.puzzle, item.solution, budget) is not None:
        raise SolverFault("the pruned puzzle is not unique: each clause of a clue must hold `-selector`")
    return item


def rival_entries(rivals: dict[Unit, Answer | None], *, keeps_groups: bool = False) -> list[dict[str, Any]]:
    """Return a certificate's `rivals`, the smallest units first. Groups without a rival are left out, unless kept."""
    return [
        {"without": list(unit), "answer": listed(rival) if rival else None}
        for unit, rival in sorted(rivals.items(), key=lambda entry: (len(entry[0]), entry[0]))
        if rival or len(unit) == 1 or keeps_groups
    ]
