"""The two ways of answering a `Model`'s questions: with the family's encoding, or from its engine's solutions."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator, Sequence, Set
from typing import Any, TypeAlias

from puzzlesmith.puzzles.errors import SolverFault, quote
from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.puzzle import Answer, Puzzle

from .budget import Budget
from .encoding import Encoding, Selection
from .enumeration import checked_solutions
from .registry import family_of, quickest_engine
from .sat.solver import Assignment, Sat, is_true


class SatSearch:
    """Answers a `Model`'s questions with the family's encoding. `clauses` is the model's own list, which may grow."""

    def __init__(
        self, kind: type[Encoding[Any]], puzzle: Puzzle, gone: Set[int], clauses: list[list[Fact]], budget: Budget
    ) -> None:
        self.puzzle, self.clauses, self.clauses_added = puzzle, clauses, 0
        self.kept = [clue for clue in range(puzzle.clue_count()) if clue not in gone]
        self.sat = Sat(budget)
        self.encoding = kind(self.sat, puzzle.keeping_clues(self.kept) if gone else puzzle, Selection.REMOVE)
        self.literals = self.encoding.literals

    def require_known(self, facts: Iterable[Fact]) -> None:
        for what, at, _ in facts:
            if Fact(what, at) not in self.literals:
                example = " at ".join(map(quote, next(iter(self.literals))[:2]))
                cause = f"{quote(what)} at {quote(at)} is not a fact of this puzzle; one that is: {example}"
                raise self.puzzle.input_error(cause)

    def assignment(self, facts: Sequence[Fact], gone: Set[int], clauses: Iterable[list[int]]) -> Assignment | None:
        """Return a checked assignment that also satisfies these clauses, which are then dropped; or None."""
        self.require_known(facts)
        encoding, sat = self.encoding, self.sat
        sat.extend([encoding.literal_of(fact) for fact in clause] for clause in self.clauses[self.clauses_added :])
        self.clauses_added, this_call = len(self.clauses), sat.new()
        selected = (-own if clue in gone else own for clue, own in zip(self.kept, encoding.selectors, strict=True))
        try:
            sat.extend([-this_call, *clause] for clause in clauses)
            found = encoding.solve([this_call, *selected, *map(encoding.literal_of, facts)])
        finally:
            sat.add([-this_call])
        if found and (faults := self.puzzle.find_faults(encoding.solution_in(found), gone, sat.budget.check)):
            raise SolverFault(f"the model's answer fails the rules: {faults[0]}")
        return found

    def find(self, facts: Sequence[Fact], gone: Set[int], barred: Answer | None) -> Answer | None:
        # What is no answer even without the clues cannot come back, and may have no literals.
        is_answer = barred is not None and not self.puzzle.find_faults(barred, range(self.puzzle.clue_count()))
        found = self.assignment(
            facts, gone, self.encoding.clauses_against(barred) if barred is not None and is_answer else ()
        )
        return None if found is None else self.encoding.solution_in(found)

    def forced(self, facts: Sequence[Fact], gone: Set[int]) -> list[Fact] | None:
        """Return the backbone, by asking for an answer that differs in a fact that all answers so far share."""
        if (found := self.assignment(facts, gone, ())) is None:
            return None
        shared = [fact if is_true(found, literal) else fact.denied() for fact, literal in self.literals.items()]
        literal_of = self.encoding.literal_of
        while found := self.assignment(facts, gone, [[-literal_of(fact) for fact in shared]]):
            shared = [fact for fact in shared if is_true(found, literal_of(fact))]
        return shared

    def close(self) -> None:
        self.sat.close()


class ListSearch:
    """Answers a `Model`'s questions by going through an engine's solutions, for a family that has no encoding."""

    def __init__(self, puzzle: Puzzle, gone: Set[int], clauses: list[list[Fact]], budget: Budget) -> None:
        kept = [clue for clue in range(puzzle.clue_count()) if clue not in gone]
        self.puzzle = puzzle.keeping_clues(kept) if gone else puzzle
        self.family, self.clauses, self.budget = family_of(puzzle), clauses, budget
        self.seen: dict[Answer, list[Fact]] = {}
        self.rest: Generator[Answer, None, None] | None = None

    def require_known(self, facts: Iterable[Fact]) -> None:
        """Accept any fact: without an encoding, there is no list of those that could hold."""

    def every_answer(self) -> Iterator[Answer]:
        yield from list(self.seen)
        self.rest = self.rest or checked_solutions(self.puzzle, quickest_engine(self.puzzle), self.budget)
        try:
            for answer in self.rest:
                if answer not in self.seen:
                    self.seen[answer] = self.family.facts(self.puzzle, answer)
                    yield answer
        except GeneratorExit:
            raise
        except BaseException:
            self.rest = None  # an engine that has raised is over, and its silence must not pass for a proof
            raise

    def fitting(self, facts: Sequence[Fact]) -> Iterator[Answer]:
        key, clauses = self.family.fact_key, [*self.clauses, *([fact] for fact in facts)]
        for answer in self.every_answer():
            held = set(map(key, self.seen[answer]))
            if all(any((key(fact._replace(holds=True)) in held) == fact.holds for fact in own) for own in clauses):
                yield answer

    def find(self, facts: Sequence[Fact], gone: Set[int], barred: Answer | None) -> Answer | None:
        if barred is None or self.puzzle.find_faults(barred):
            return next(self.fitting(facts), None)
        return next((each for each in self.fitting(facts) if not self.puzzle.is_same_solution(barred, each)), None)

    def forced(self, facts: Sequence[Fact], gone: Set[int]) -> list[Fact] | None:
        key, shared = self.family.fact_key, None
        for answer in self.fitting(facts):
            held = set(map(key, self.seen[answer]))
            if not (shared := [fact for fact in shared or self.seen[answer] if key(fact) in held]):
                break
        return shared

    def close(self) -> None:
        if self.rest:
            self.rest.close()


Search: TypeAlias = SatSearch | ListSearch
