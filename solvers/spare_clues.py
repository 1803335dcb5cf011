"""Which of a unique puzzle's clues are needed, and which it could do without."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .enumeration import other_answer
from .registry import family_of

Unit: TypeAlias = tuple[int, ...]  # one clue, or a group that stands or falls together, by position


class Need(NamedTuple):
    """Whether a unit is needed: it is `spare`, or without it there is a `rival`, or without it the solution fails."""

    unit: Unit
    rival: Answer | None = None
    spare: bool = False


def units_of(puzzle: Puzzle, solution: Answer, fixed: Collection[int] = (), orbits: Sequence[Unit] = ()) -> list[Unit]:
    """Return each clue alone, and each group, without the `fixed` clues.

    With `orbits`, each of those takes the place of its clues, and groups grow until they are made of whole orbits.
    """
    if orbits:
        groups = puzzle.clue_groups(solution)
        closed = (closure(group, [*orbits, *groups]) for group in groups)
        return [unit for unit in dict.fromkeys((*orbits, *closed)) if set(unit).isdisjoint(fixed)]
    loose = (tuple(clue for clue in group if clue not in fixed) for group in puzzle.clue_groups(solution))
    singles: list[Unit] = [(clue,) for clue in range(puzzle.clue_count()) if clue not in fixed]
    return singles + [group for group in dict.fromkeys(loose) if len(group) > 1]


def closure(unit: Unit, others: Sequence[Unit]) -> Unit:
    """Return the unit with every other that it overlaps, and so on."""
    clues = set(unit)
    while grown := [other for other in others if not clues.isdisjoint(other) and not clues.issuperset(other)]:
        clues.update(*grown)
    return tuple(sorted(clues))


def needs(puzzle: Puzzle, solution: Answer, units: Sequence[Unit], budget: Budget) -> Iterator[Need]:
    """Yield whether each unit is needed, in a puzzle whose only solution is this one."""
    every = range(puzzle.clue_count())
    if not puzzle.has_independent_clues:
        for unit in units:
            if puzzle.find_faults(solution, unit, budget.spend):
                yield Need(unit)
            else:
                rival = other_answer(
                    puzzle.keeping_clues([clue for clue in every if clue not in unit]), solution, budget
                )
                yield Need(unit, rival, rival is None)
        return
    with closing(family_of(puzzle).rival_search(puzzle, solution, budget)) as search:
        if search.rival(every, ()) is not None:
            raise SolverFault("the engines disagree on whether there is a second answer")
        used = search.clues_in_core()
        for unit in units:
            rival = None if used.isdisjoint(unit) else search.rival([c for c in every if c not in unit], unit)
            if rival is not None and puzzle.find_faults(rival, unit):
                raise SolverFault("a rival fails the rules")
            yield Need(unit, rival, rival is None)
