"""Finding what follows from the fewest clues.

A *deduction* is a fact that follows from some clues, the facts already known, and the rules that need no clue. A
*counterexample* is an answer that fits what is known and denies the fact, but breaks some clues. The clues of a
deduction must include one that each counterexample breaks: they are a hitting set. The search runs over the
counterexamples met so far, and asks the solver for one more whenever a set hits them all.

Sets of clues, of atoms and of counterexamples are bit masks.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.facts import Fact

from ..encoding import Encoding
from ..propagation import Glance
from ..sat.solver import FALSE, TRUE

Clues: TypeAlias = tuple[int, ...]

MAX_CLUES = 5  # up to which the fewest clues are sought exactly
# Where no small set of clues will do, the proofs of this many facts are cut down, and the shortest is taken.
PROOFS_TRIED = 4


class Deducer:
    """`solution` is an assignment that satisfies every clue. An atom is the position of one of its facts."""

    def __init__(self, encoding: Encoding[Any], solution: list[int]) -> None:
        self.encoding, self.enabled = encoding, list(encoding.selectors)
        self.propagator = encoding.propagator()
        self.known = {fact: literal == TRUE for fact, literal in encoding.literals.items() if literal in (TRUE, FALSE)}
        atoms = [(fact, literal) for fact, literal in encoding.literals.items() if fact not in self.known]
        self.truth = [solution[abs(literal)] for _, literal in atoms]
        self.facts = [
            f if literal == true else f.denied() for (f, literal), true in zip(atoms, self.truth, strict=True)
        ]
        self.atom_of = {fact: atom for atom, fact in enumerate(self.facts)}
        self.leaning = [*solution[1:], *self.enabled]  # a counterexample that is near the solution breaks few clues
        self.open = (1 << len(atoms)) - 1
        self.breaks: list[int] = []  # by counterexample
        self.fitting = 0  # the counterexamples that fit what is known
        self.denying = [0] * len(atoms)  # by atom
        self.broken_by = [0] * len(self.enabled)  # by clue
        self.by_size = [0] * (len(self.enabled) + 1)  # by how many clues they break

    def is_open(self, fact: Fact) -> bool:
        """Return whether it holds in the solution, and is not yet known."""
        return fact in self.atom_of and bool(self.open >> self.atom_of[fact] & 1)

    def drop_unforced(self) -> None:
        """Stop looking for the facts that some other answer to all the clues denies."""
        every = range(len(self.enabled))
        self.open = sum(1 << atom for atom in members(self.open) if self.follows(every, atom))

    def learn(self, facts: Iterable[Fact]) -> None:
        for fact in filter(self.is_open, facts):
            atom = self.atom_of[fact]
            self.known[fact._replace(holds=True)] = fact.holds
            self.open &= ~(1 << atom)
            self.fitting &= ~self.denying[atom]
            self.encoding.sat.add([self.truth[atom]])

    def confirmed(self, clues: Clues, facts: Iterable[Fact]) -> list[Fact]:
        self.encoding.sat.budget.spend(20 if clues else 10 * len(self.facts))
        return [fact for fact in dict.fromkeys(facts) if self.is_open(fact) and self.follows(clues, self.atom_of[fact])]

    def settle(self) -> list[Fact]:
        """Learn what the rules alone show at a glance, and return it."""
        learned: list[Fact] = []
        while facts := self.confirmed((), self.propagator.by_rules(self.known)):
            self.learn(facts)
            learned += facts
        return learned

    def glances(self) -> Iterator[Glance]:
        found = ((clues, self.confirmed(clues, facts)) for clues, facts in self.propagator.by_clues(self.known))
        return (glance for glance in found if glance[1])

    def find_counterexample(self, clues: Sequence[int], atom: int) -> bool:
        """Record a counterexample that keeps these clues and breaks few others. Return False if there is none."""
        encoding, enabled = self.encoding, self.enabled
        given = [-self.truth[atom], *(enabled[clue] for clue in clues)]
        encoding.sat.prefer(self.leaning)
        if (assignment := encoding.solve(given)) is None:
            return False
        for literal in enabled:
            if assignment[literal] < 0:
                assignment = (
                    encoding.solve([*given, literal, *(each for each in enabled if assignment[each] > 0)]) or assignment
                )
        bit, broken = 1 << len(self.breaks), [clue for clue, literal in enumerate(enabled) if assignment[literal] < 0]
        self.breaks.append(sum(1 << clue for clue in broken))
        self.fitting |= bit
        self.by_size[len(broken)] |= bit
        for clue in broken:
            self.broken_by[clue] |= bit
        for other, literal in enumerate(self.truth):
            if assignment[abs(literal)] != literal:
                self.denying[other] |= bit
        return True

    def against(self, clues: Sequence[int], atom: int) -> int:
        """Return the counterexamples met so far that keep these clues."""
        counterexamples = self.denying[atom] & self.fitting
        for clue in clues:
            counterexamples &= ~self.broken_by[clue]
        return counterexamples

    def follows(self, clues: Sequence[int], atom: int) -> bool:
        return not self.against(clues, atom) and not self.find_counterexample(clues, atom)

    def reason(self, atom: int, most: int, chosen: Clues = (), barred: int = 0) -> Clues | None:
        """Return at most `most` clues from which the atom follows, or None if it takes more."""
        self.encoding.sat.budget.spend(20)
        if self.follows(chosen, atom):
            return chosen
        if len(chosen) == most:
            return None
        counterexamples = self.against(chosen, atom)
        lightest = next(some & counterexamples for some in self.by_size if some & counterexamples)
        for clue in members(self.breaks[lightest.bit_length() - 1] & ~barred):
            if (found := self.reason(atom, most, (*chosen, clue), barred)) is not None:
                return found
            barred |= 1 << clue
        return None

    def deductions(self, most: int) -> Iterator[tuple[Clues, Fact]]:
        """Yield each open fact that follows from no more than so many clues."""
        for atom in members(self.open):
            if (clues := self.reason(atom, most)) is not None:
                yield tuple(sorted(clues)), self.facts[atom]

    def fewest_clues(self) -> Clues | None:
        """Return the fewest clues from which something follows, or None if nothing follows even from all."""
        fewest = next((clues for most in range(MAX_CLUES + 1) for clues, _ in self.deductions(most)), None)
        return self.long_deduction() if fewest is None else fewest

    def all_from(self, clues: Clues) -> list[Fact]:
        return [self.facts[atom] for atom in members(self.open) if self.follows(clues, atom)]

    def long_deduction(self) -> Clues | None:
        """Return a minimal set of clues from which something follows, or None if nothing follows even from all."""
        proofs = []
        for atom in members(self.open):
            if self.follows(range(len(self.enabled)), atom):
                proofs.append((self.encoding.clues_in_core(), atom))
        shortest = sorted(proofs, key=lambda proof: len(proof[0]))[:PROOFS_TRIED]
        cut = (tuple(self.encoding.minimal_core([-self.truth[atom]], clues)) for clues, atom in shortest)
        return min(cut, key=len, default=None)
