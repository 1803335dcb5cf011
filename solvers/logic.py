"""A puzzle as clauses, for the common code that proves, blames and explains."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pkgutil import resolve_name
from typing import Protocol, TypeAlias

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.family import teller_for
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .cuts import Legend
from .family import FAMILIES, SolverFault
from .sat import FALSE, Sat

Known: TypeAlias = Mapping[Fact, bool]  # by each fact that could hold, whether it does
Glance: TypeAlias = tuple[tuple[int, ...], list[Fact]]  # clues, and what seems to follow from them


class Logic(Protocol):
    """It is made from a `Sat`, the puzzle, and whether its clues can be `muted`.

    Muting a clue must never rule out an answer, and must mean what `Puzzle._faults_heeding` means.
    """

    sat: Sat
    heeded: Sequence[int]  # for each clue, the literal that puts its rule in force
    atoms: Mapping[Fact, int]  # for each fact that could hold, its literal. Together they fix an answer
    moves: Mapping[Fact, int]  # likewise for what a player may do, though it is no part of the answer

    def model(self, assumptions: Sequence[int]) -> list[int] | None:
        """One that is an answer under the clues that it heeds; None is a proof that there is none."""

    def answer_in(self, model: list[int]) -> Answer: ...

    def forbid(self, answer: Answer) -> None: ...

    def legend(self, kinds: Collection[str]) -> Legend:
        """Return what the variables in cuts of these kinds mean."""

    def by_rules(self, known: Known) -> Iterator[Fact]:
        """What seems to follow at a glance with no clue. It must not depend on turning, names or order."""

    def by_clues(self, known: Known) -> Iterator[Glance]:
        """Likewise from a clue or two, the plainest first."""

    def cost_of(self, clue: int) -> float:
        """The effort of a glance at this clue: 1 at most."""

    def next_moves(self, facts: Sequence[Fact], made: Sequence[Fact]) -> list[Fact]:
        """Those of the facts that a player could add to these moves."""

    def plainest_first(self, facts: Sequence[Fact], clues: Sequence[int]) -> list[Fact]:
        """In the order in which a person would see them follow from these clues."""


def logic_in(sat: Sat, puzzle: Puzzle, *, muted: bool) -> Logic:
    if (name := FAMILIES[puzzle.family].logic) is None:
        raise puzzle._error(f"{puzzle.family} puzzles cannot be explained, graded or reasoned about by their clues")
    logic: Logic = resolve_name(name)(sat, puzzle, muted)
    return logic


@contextmanager
def logic_of(puzzle: Puzzle, budget: Budget) -> Iterator[Logic]:
    with closing(Sat(budget)) as sat:
        yield logic_in(sat, puzzle, muted=True)


def literal_of(logic: Logic, fact: Fact) -> int:
    literal = logic.atoms.get(held := fact._replace(holds=True)) or logic.moves.get(held, FALSE)
    return literal if fact.holds else -literal


def model_of(logic: Logic, puzzle: Puzzle, solution: Answer) -> list[int]:
    held = set(teller_for(puzzle).facts(puzzle, solution))
    given = [literal if fact in held else -literal for fact, literal in logic.atoms.items()]
    if (model := logic.model([*given, *logic.heeded])) is None:
        raise SolverFault("the clauses rule out a solution")
    return model


def needed_clues(logic: Logic, given: Sequence[int], clues: Sequence[int]) -> list[int]:
    """Of clues that cannot hold with the `given` literals, some of which none can be spared."""
    needed, doubtful = list[int](), list(clues)
    while doubtful:
        clue = doubtful.pop()
        if logic.model([*given, *(logic.heeded[each] for each in needed + doubtful)]) is None:
            used = set(logic.sat.core())
            doubtful = [each for each in doubtful if logic.heeded[each] in used]
        else:
            needed.append(clue)
    return sorted(needed)


def blamed_clues(logic: Logic) -> list[int]:
    """After a proof: the clues that it used."""
    used = set(logic.sat.core())
    return [clue for clue, literal in enumerate(logic.heeded) if literal in used]
