"""Which of a unique puzzle's clues are needed, and which it could do without."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from pkgutil import resolve_name
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .family import FAMILIES, RivalSearch, SolverFault, quickest_engine

Unit: TypeAlias = tuple[int, ...]  # one clue, or a group that stands or falls together, by position


class Need(NamedTuple):
    """Without the unit the solution breaks; or else the rival is a second answer; or else the unit is `spare`."""

    unit: Unit
    rival: Answer | None = None
    spare: bool = False


def other_answer(puzzle: Puzzle, solution: Answer, budget: Budget) -> Answer | None:
    """None is a proof that there is no other."""
    equals = puzzle._equal_answers(solution)
    with closing(quickest_engine(puzzle.family)(puzzle, budget)) as found:
        other = next((answer for answer in found if answer not in equals), None)
    if other is not None and puzzle._faults(other, tick=budget.spend):
        raise SolverFault("a rival fails the rules")
    return other


def units_of(puzzle: Puzzle, solution: Answer, fixed: Collection[int] = ()) -> list[Unit]:
    loose = (tuple(clue for clue in group if clue not in fixed) for group in puzzle._groups(solution))
    singles: list[Unit] = [(clue,) for clue in range(len(puzzle._clue_texts())) if clue not in fixed]
    return singles + [group for group in dict.fromkeys(loose) if len(group) > 1]


def needs(puzzle: Puzzle, solution: Answer, units: Sequence[Unit], budget: Budget) -> Iterator[Need]:
    """For a puzzle with this one solution."""
    every = range(len(puzzle._clue_texts()))
    if (name := FAMILIES[puzzle.family].spares) is None:
        for unit in units:
            if puzzle._faults(solution, unit, budget.spend):
                yield Need(unit)
            else:
                rival = other_answer(puzzle._keeping([clue for clue in every if clue not in unit]), solution, budget)
                yield Need(unit, rival, rival is None)
        return
    search: RivalSearch = resolve_name(name)(puzzle, solution, budget)
    with closing(search):
        if search.rival(every, ()) is not None:
            raise SolverFault("the engines disagree on whether there is a second answer")
        used = search.blamed()
        for unit in units:
            rival = None if used.isdisjoint(unit) else search.rival([c for c in every if c not in unit], unit)
            if rival is not None and puzzle._faults(rival, unit):
                raise SolverFault("a rival fails the rules")
            yield Need(unit, rival, rival is None)
