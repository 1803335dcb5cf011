"""A family's one model: its puzzle as clauses.

Verifying, pruning, repairing, explaining and proving all ask an `Encoding` the same question: is there an answer with
these clues on, these facts assumed and those answers forbidden?
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from enum import Enum, auto
from types import MappingProxyType
from typing import ClassVar, Generic, TypeVar

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer, Puzzle, Tick
from puzzlesmith.puzzles.registry import family_of

from .budget import Budget
from .propagation import Propagator, UnitPropagator
from .sat.cuts import Legend, cuts_in
from .sat.recorder import Recorder
from .sat.solver import FALSE, TRUE, Assignment, Sat, is_true

P = TypeVar("P", bound=Puzzle)


class Selection(Enum):
    """What it means for a clue's selector to be false. The last two differ only where clues affect each other."""

    NONE = auto()  # it never is: every selector is TRUE
    REMOVE = auto()  # the clue is taken away, as by `Puzzle.keeping_clues`
    DISABLE = auto()  # only its own rule is off, as in `Puzzle.faults_of_enabled`. That never rules out an answer


class Encoding(ABC, Generic[P]):
    """A subclass must give `add_rules`, `add_clues` and `answer_in`. Everything else has a default."""

    solver: ClassVar[type[Sat]] = Sat  # that its clauses are written for
    literals: Mapping[Fact, int]  # of each fact that could hold. Together they fix an answer
    moves: Mapping[Fact, int] = MappingProxyType({})  # of what a player may do that is no part of the answer
    is_monotone = True  # whether taking a clue away can only let more answers pass

    def __init__(self, sat: Sat, puzzle: P, selection: Selection = Selection.NONE) -> None:
        self.sat, self.puzzle, self.selection = sat, puzzle, selection
        self.add_rules()
        count = puzzle.clue_count()
        self.selectors: list[int] = [TRUE] * count if selection is Selection.NONE else list(sat.several(count))
        self.add_clues()

    @abstractmethod
    def add_rules(self) -> None:
        """Set `literals`, and add the clauses that hold whatever the clues are."""

    @abstractmethod
    def add_clues(self) -> None:
        """Add each clue's clauses. Each must hold `-selector`, the opposite of that clue's entry in `selectors`."""

    @abstractmethod
    def answer_in(self, assignment: Assignment, /) -> Answer:
        """Return the answer that a satisfying assignment stands for."""

    def solve(self, assumptions: Sequence[int] = ()) -> Assignment | None:
        """Return an assignment that is an answer under the clues that it selects, or None if there is none."""
        return self.sat.solve(assumptions)

    def solution_in(self, assignment: Assignment) -> Answer:
        """Return the same as `answer_in`; but where a solution has several spellings, always the same one."""
        return self.answer_in(assignment)

    def true_facts(self, assignment: Assignment) -> list[Fact]:
        """Return the facts that hold in the assignment, in the order of `literals`."""
        return [fact for fact, literal in self.literals.items() if is_true(assignment, literal)]

    def literal_of(self, fact: Fact) -> int:
        """Return the literal of a fact or a move, which may be denied."""
        literal = self.literals.get(held := fact._replace(holds=True)) or self.moves.get(held, FALSE)
        return literal if fact.holds else -literal

    def literals_in(self, answer: Answer) -> list[int]:
        """Return, for each fact, the literal that is true in this answer."""
        held = set(family_of(self.puzzle).facts(self.puzzle, answer))
        if strangers := held - self.literals.keys():
            raise SolverFault(f"the family's `facts` give {min(strangers)}, which is not in its encoding's `literals`")
        return [literal if fact in held else -literal for fact, literal in self.literals.items()]

    def clauses_against(self, answer: Answer) -> Iterable[list[int]]:
        """Return clauses that rule out this answer, in every spelling, and no other."""
        return [[-literal for literal in self.literals_in(answer)]]

    def forbid(self, answer: Answer) -> None:
        self.sat.extend(self.clauses_against(answer))

    def assignment_of(self, solution: Answer) -> Assignment:
        """Return the solution as an assignment with every clue on. Raises `SolverFault` if the clauses forbid it."""
        if (assignment := self.solve([*self.literals_in(solution), *self.selectors])) is None:
            raise SolverFault("the clauses rule out a solution")
        return assignment

    def clues_in_core(self) -> list[int]:
        """Return the positions of the clues that the last proof of unsatisfiability used."""
        first, count = self.selectors[0] if self.selectors else 0, len(self.selectors)  # they are consecutive
        return sorted({literal - first for literal in self.sat.core() if 0 <= literal - first < count})

    def minimal_core(self, given: Sequence[int], clues: Sequence[int]) -> list[int]:
        """Shrink `clues` to a minimal unsatisfiable subset, given these literals, and return it."""
        needed, doubtful = list[int](), list(clues)
        while doubtful:
            clue = doubtful.pop()
            if self.solve([*given, *(self.selectors[each] for each in needed + doubtful)]) is None:
                used = set(self.clues_in_core())
                doubtful = [each for each in doubtful if each in used]
            else:
                needed.append(clue)
        return sorted(needed)

    @classmethod
    def unselectable(cls, puzzle: P, /) -> set[int]:
        """Return the positions of any clues that a selector cannot remove, since they shape the rules' own clauses."""
        return set()

    def propagator(self) -> Propagator:
        """Return what proposes the easy steps of an explanation."""
        with closing(Recorder(self.sat.budget)) as recorder:
            copy = type(self)(recorder, self.puzzle, Selection.DISABLE)
            return UnitPropagator(recorder.clauses, copy.literals, copy.selectors, self.sat.budget)

    # The rest is for an encoding whose `solve` adds cuts: clauses that it finds it needs as it searches.

    def complete(self) -> bool:
        """Add what can be said beforehand in place of cuts, and return whether none will then be needed."""
        return True

    def legend(self, kinds: Collection[str]) -> Legend:
        """Return what the variables in cuts of these kinds mean."""
        return {}

    @classmethod
    def unjustified_cut(cls, puzzle: P, cnf: str, tick: Tick, /) -> str | None:
        """Return the comment of the formula's first cut that a plain check cannot derive from the rules, or None."""
        return next((cut.comment for cut in cuts_in(cnf) if cut.clauses), None)


def sat_solutions(kind: type[Encoding[P]], puzzle: P, budget: Budget) -> Generator[Answer, None, None]:
    """Yield each solution once. This is the SAT engine of every family that has an encoding."""
    with closing(kind.solver(budget)) as sat:
        encoding = kind(sat, puzzle)
        while (assignment := encoding.solve()) is not None:
            yield encoding.solution_in(assignment)
            encoding.forbid(encoding.answer_in(assignment))


@contextmanager
def disabling(kind: type[Encoding[P]], puzzle: P, budget: Budget) -> Iterator[Encoding[P]]:
    """Give an encoding in which clues can be disabled, for reasoning about them."""
    with closing(Sat(budget)) as sat:
        yield kind(sat, puzzle, Selection.DISABLE)
