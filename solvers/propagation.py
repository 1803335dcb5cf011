"""Simple propagation: what a person sees at a glance. Explanations prefer such steps, and the solver confirms each."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from puzzlesmith.puzzles.facts import Fact

from .budget import Budget

Known: TypeAlias = Mapping[Fact, bool]  # by each fact that could hold, whether it does
Glance: TypeAlias = tuple[tuple[int, ...], list[Fact]]  # some clues' positions, and what seems to follow from them


class Propagator(ABC):
    """Proposes facts. What it proposes must not depend on how a puzzle is turned, named or ordered."""

    @abstractmethod
    def by_rules(self, known: Known) -> Iterator[Fact]:
        """Yield what seems to follow with no clue."""

    @abstractmethod
    def by_clues(self, known: Known) -> Iterator[Glance]:
        """Yield what seems to follow from a clue or two, the plainest first."""

    def cost_of(self, clue: int) -> float:
        """Return the effort of a glance at this clue: 1 at most."""
        return 0.2

    def next_moves(self, facts: Sequence[Fact], made: Sequence[Fact]) -> list[Fact]:
        """Return those of the facts that a player could add to the moves that are made."""
        return list(facts)

    def plainest_first(self, facts: Sequence[Fact], clues: Sequence[int]) -> list[Fact]:
        """Return the facts in the order in which a person would see them follow from these clues."""
        return sorted(facts, key=lambda fact: not fact.holds)


class UnitPropagator(Propagator):
    """The default: a glance is unit propagation on the family's clauses."""

    def __init__(
        self, clauses: list[list[int]], literals: Mapping[Fact, int], selectors: Sequence[int], budget: Budget
    ) -> None:
        self.literals, self.budget = literals, budget
        self.by_clue: dict[int, list[list[int]]] = {-selector: [] for selector in selectors}
        self.rules: list[list[int]] = []
        for clause in clauses:
            next((self.by_clue[each] for each in clause if each in self.by_clue), self.rules).append(clause)

    def by_rules(self, known: Known) -> Iterator[Fact]:
        return iter(self.new_facts(self.closure(self.rules, self.literals_of(known)), known))

    def by_clues(self, known: Known) -> Iterator[Glance]:
        true = self.closure(self.rules, self.literals_of(known))
        for position, (off, clauses) in enumerate(self.by_clue.items()):
            direct = self.closure(clauses, {*true, -off})
            yield (
                (position,),
                self.new_facts(direct, known) or self.new_facts(self.closure(self.rules + clauses, direct), known),
            )

    def literals_of(self, known: Known) -> set[int]:
        return {
            self.literals[fact] if holds else -self.literals[fact]
            for fact, holds in known.items()
            if fact in self.literals
        }

    def new_facts(self, true: set[int], known: Known) -> list[Fact]:
        decided = ((fact, own) for fact, own in self.literals.items() if own in true or -own in true)
        return [fact if own in true else fact.denied() for fact, own in decided if fact not in known]

    def closure(self, clauses: Sequence[list[int]], given: set[int]) -> set[int]:
        """Return the literals that are given, and all that unit propagation adds."""
        true, before = set(given), -1
        while before < len(true):
            before = len(true)
            self.budget.spend(len(clauses))
            for clause in filter(true.isdisjoint, clauses):
                if len(undecided := [literal for literal in clause if -literal not in true]) == 1:
                    true.update(undecided)
        return true
