"""The `Tutor` of families that have named techniques.

It solves by the easiest technique each time, keeps only the steps on which the answer rests, and has the solver prove
each of those. Scores are those of `ClueTutor`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget, OutOfBudget
from ..encoding import Encoding, disabling
from ..sat.solver import Assignment
from .clue_tutor import MAX_FACTS, ClueTutor, first_wrong, free_choice, is_only_solution
from .deducer import Clues, Deducer
from .steps import Step

LONGEST_ARGUMENT = 8  # by cases, in steps
FOR_TELLING = 0.1  # the share of the time that is kept back to tell the steps, should solving use up the rest


class HasTechnique(Protocol):
    @property
    def technique(self) -> str: ...


Inference = TypeVar("Inference", bound=HasTechnique)


class Solving(ABC, Generic[Inference]):
    """One attempt at a puzzle. `solution` is an assignment that satisfies every clue and has the `made` moves.

    A *chain* is some of its inferences, in order.
    """

    may_argue = True  # whether it goes on by cases and search where no named technique applies

    def __init__(self, encoding: Encoding[Any], solution: Assignment, made: Sequence[Fact]) -> None:
        self.encoding, self.solution, self.made = encoding, solution, made
        self.budget, self.encodings = encoding.sat.budget, ExitStack()
        encoding.sat.extend([encoding.literal_of(fact)] for fact in made)

    @abstractmethod
    def to_the_answer(self) -> Sequence[Inference] | None:
        """Solve, and return the chain on which the answer rests; or None, if not all of it is forced."""

    @abstractmethod
    def to_a_move(self, wrong: Fact | None) -> Sequence[Inference] | None:
        """Return the chain that denies the wrong move, or else gives the next; or None, if that is not forced."""

    @abstractmethod
    def so_far(self) -> Sequence[Inference]:
        """Return every inference that has been made."""

    @abstractmethod
    def told(self, chain: Sequence[Inference], *, is_whole: bool = False) -> Iterator[Step]:
        """Yield the chain as steps, each once it is proved. If it `is_whole`, the last has the rest of the answer."""

    def open_moves(self, *, only_the_next: bool = False) -> list[Fact]:
        """Return the moves that finish a puzzle which is unique up to something, once no more is forced."""
        return []

    @cached_property
    def deducer(self) -> Deducer:
        """It learns what is not told too, so it has an encoding of its own."""
        own = self.encodings.enter_context(disabling(type(self.encoding), self.encoding.puzzle, self.budget))
        own.sat.extend([own.literal_of(fact)] for fact in self.made)
        return Deducer(own, self.solution)

    def searched(self, known: Iterable[Fact]) -> tuple[Clues, list[Fact]] | None:
        """Return the fewest clues from which anything follows, and a few such facts; or None, if nothing does."""
        self.deducer.learn(known)
        if (clues := self.deducer.fewest_clues()) is None:
            return None
        facts = self.deducer.propagator.plainest_first(self.deducer.all_from(clues), clues)
        return clues, sorted(facts, key=lambda fact: not fact.holds)[:MAX_FACTS]

    def prove(self, facts: Sequence[Fact], clues: Iterable[int], supposed: Iterable[Fact] | None = None) -> None:
        """Raise `SolverFault` unless the facts follow from these clues, those proved before, and any `supposed`."""
        if facts:
            encoding, sat = self.encoding, self.encoding.sat
            literals, denial = list(map(encoding.literal_of, facts)), sat.new()
            sat.add([-denial, *(-literal for literal in literals)])
            self.refute([denial, *map(encoding.literal_of, supposed or ())], clues)
            sat.extend([literal] for literal in (-denial, *(literals if supposed is None else ())))

    def prove_impossible(self, facts: Iterable[Fact], clues: Iterable[int]) -> None:
        self.refute(list(map(self.encoding.literal_of, facts)), clues)

    def refute(self, literals: list[int], clues: Iterable[int]) -> None:
        if self.encoding.solve([*literals, *(self.encoding.selectors[clue] for clue in clues)]) is not None:
            raise SolverFault("a step of an explanation does not follow")


class TechniqueTutor(ClueTutor):
    techniques: Sequence[str]  # easiest first
    solving: type[Solving[Any]]

    def steps(self, puzzle: Puzzle, solution: Answer, budget: Budget) -> Iterator[Step]:
        with disabling(self.kind, puzzle, budget) as encoding:
            solving = self.solving(encoding, encoding.assignment_of(solution), ())
            try:
                with solving.encodings, budget.keeping_back(FOR_TELLING):
                    chain = solving.to_the_answer()
            except OutOfBudget:
                yield from solving.told(solving.so_far())
                raise
            known = list[Fact]()
            for step in solving.told(solving.so_far() if chain is None else chain, is_whole=chain is not None):
                known += (*step.facts, *step.consequences)
                yield step
            if chain is None and puzzle.unique_up_to and is_only_solution(encoding, solution):
                yield free_choice(puzzle, solving.open_moves(), known)

    def techniques_used(self, puzzle: Puzzle, solution: Answer, budget: Budget, *, may_argue: bool) -> set[str]:
        """Return the techniques of a unique puzzle's steps, more quickly than by telling them.

        Unless it `may_argue`, it stops where the named techniques do, and returns only "cases".
        """
        with disabling(self.kind, puzzle, budget) as encoding:
            solving = self.solving(encoding, encoding.assignment_of(solution), ())
            solving.may_argue = may_argue or bool(puzzle.unique_up_to)
            with solving.encodings:
                chain = solving.to_the_answer()
        if chain is None and not solving.may_argue:
            return {"cases"}
        return {each.technique for each in (solving.so_far() if chain is None else chain)}

    def hint(self, puzzle: Puzzle, moves: Sequence[Fact], budget: Budget) -> tuple[Fact | None, list[Step]]:
        with disabling(self.kind, puzzle, budget) as encoding:
            good, solution = first_wrong(encoding, moves)
            solving, wrong = self.solving(encoding, solution, moves[:good]), moves[good] if good < len(moves) else None
            with solving.encodings:
                chain = solving.to_a_move(wrong)
            if chain is None and not wrong and puzzle.unique_up_to:
                choice = solving.open_moves(only_the_next=True)
                return None, [free_choice(puzzle, choice, moves)] if choice else []
            return wrong, list(solving.told(chain or ()))
