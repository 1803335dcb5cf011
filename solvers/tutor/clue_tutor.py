"""The `Tutor` of every family that has clues: deductions, easiest first.

Easiest is what shows at a glance. After that, it is whatever follows from the fewest clues.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.facts import Fact, joined
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import family_of

from ..budget import Budget
from ..encoding import Encoding, disabling
from ..sat.solver import Assignment
from .deducer import MAX_CLUES, Clues, Deducer
from .steps import Nudges, Step, sentence, step_of

MAX_FACTS = 6  # in one step that is not seen at a glance


class Deduction(NamedTuple):
    clues: Clues
    facts: list[Fact]
    consequences: list[Fact]
    at_a_glance: bool


def deductions(deducer: Deducer) -> Iterator[Deduction]:
    """Yield deductions, easiest first, until nothing more is forced."""
    if start := deducer.settle():
        yield Deduction((), start, [], True)
    while deducer.open:
        if glance := next(deducer.glances(), None):
            deducer.learn(glance[1])
            yield Deduction(*glance, deducer.settle(), True)
            continue
        if (clues := deducer.fewest_clues()) is None:
            return
        facts, consequences = list[Fact](), list[Fact]()
        for fact in deducer.propagator.plainest_first(deducer.all_from(clues), clues):
            if deducer.is_open(fact) and len(facts) < MAX_FACTS:
                facts.append(fact)
                deducer.learn([fact])
                consequences += deducer.settle()
        yield Deduction(clues, facts, consequences, False)


def worded(puzzle: Puzzle, found: Iterator[Deduction], given: Sequence[Fact]) -> Iterator[Step]:
    """Yield each deduction as a step, in words."""
    say, texts, known = family_of(puzzle).describe, puzzle.clue_texts(), tuple(given)
    for clues, facts, consequences, at_a_glance in found:
        named, shown = [texts[clue] for clue in clues], say(puzzle, facts, ())
        further = ", looking further," * (not at_a_glance)
        if named and named[0].endswith("."):
            quoted = " ".join(f"“{each}”" for each in named)
            text = quoted if named == [sentence(shown)] else f"{quoted} {sentence(f'so{further} {shown}')}"
        elif named:
            text = sentence(f"by {joined(named)}{further or ','} {shown}")
        else:
            text = sentence(f"{'by the rules alone' if at_a_glance else 'to leave room for the rest'}, {shown}")
        then = say(puzzle, consequences, (*known, *facts))
        yield step_of(
            puzzle,
            known,
            nudges_for(named, at_a_glance),
            text=f"{text} {sentence(f'then {then}')}" if then else text,
            technique="glance" if at_a_glance else "search",
            clues=clues,
            facts=tuple(facts),
            consequences=tuple(consequences),
        )
        known += (*facts, *consequences)


def nudges_for(named: Sequence[str], at_a_glance: bool) -> Nudges:
    where = joined([f"“{each}”" if each.endswith(".") else each for each in named]) or "the rules"
    return Nudges(where, f"A move follows from {where} {'at once' if at_a_glance else 'if you look further'}.")


def free_choice(puzzle: Puzzle, facts: Sequence[Fact], known: Sequence[Fact]) -> Step:
    """Return a step that takes one of several ways, all of which are right."""
    text = f"More than one way is right from here. In one, {family_of(puzzle).describe(puzzle, facts, ())}."
    nudges = Nudges("the moves that are left", "More than one way is right from here.")
    return step_of(puzzle, known, nudges, text=text, technique="choice", facts=tuple(facts))


def is_only_solution(encoding: Encoding[Any], solution: Answer) -> bool:
    """Return whether the clues allow no other solution. The encoding is of no use afterwards."""
    encoding.forbid(solution)
    return encoding.solve(encoding.selectors) is None


def rounds(deducer: Deducer) -> Iterator[float]:
    """Yield the cost of each round. A round makes every deduction of the easiest kind, so order does not matter."""
    yield math.sqrt(len(deducer.facts)) / 10
    if deducer.encoding.puzzle.unique_up_to:
        deducer.drop_unforced()
    while deducer.settle() or deducer.open:
        facts: list[Fact] = []
        if glances := [(deducer.propagator.cost_of(clues[0]), found) for clues, found in deducer.glances()]:
            yield (least := min(cost for cost, _ in glances))
            facts = [fact for cost, found in glances if cost == least for fact in found]
        elif deducer.open:
            # The more is open, the harder it is to find where to look.
            breadth = math.log2(deducer.open.bit_count() + 1) / 5
            waves = ((most, [fact for _, fact in deducer.deductions(most)]) for most in range(MAX_CLUES + 1))
            most, facts = next((wave for wave in waves if wave[1]), (MAX_CLUES + 2, []))
            yield (1.5 + most**2) * breadth
            if not facts:
                return
        deducer.learn(facts)


def leading_to(goal: Fact, chain: list[Deduction], made: Sequence[Fact], encoding: Encoding[Any]) -> list[Deduction]:
    """Return the deductions of the chain that the proof of the goal uses."""
    for fact in made:
        encoding.sat.add([encoding.literal_of(fact)])
    needed, kept = {goal}, list[Deduction]()

    def support(facts: list[Fact], clues: Clues, earlier: list[Fact]) -> list[Fact]:
        wanted, given = [fact for fact in facts if fact in needed], [encoding.literal_of(fact) for fact in earlier]
        for fact in wanted:
            denied = [-encoding.literal_of(fact), *(encoding.selectors[clue] for clue in clues), *given]
            assert encoding.solve(denied) is None, "it has been proved once"
            used = set(encoding.sat.core())
            needed.update(each for each, literal in zip(earlier, given, strict=True) if literal in used)
        return wanted

    while chain:
        clues, facts, consequences, at_a_glance = chain.pop()
        earlier = [fact for each in chain for fact in each.facts + each.consequences]
        consequences = support(consequences, (), earlier + facts)
        if facts := support(facts, clues, earlier):
            kept.append(Deduction(clues, facts, consequences, at_a_glance))
        elif consequences:
            kept.append(Deduction((), consequences, [], False))
    return kept[::-1]


def first_wrong(encoding: Encoding[Any], moves: Sequence[Fact]) -> tuple[int, Assignment]:
    """Return how many moves there are before the first wrong one, and a solution that has those."""
    for good in reversed(range(len(moves) + 1)):
        if assignment := encoding.solve([*map(encoding.literal_of, moves[:good]), *encoding.selectors]):
            return good, assignment
    raise SolverFault("the clauses rule out a solution")


class ClueTutor:
    """Explains and grades a puzzle by deductions from its encoding."""

    def __init__(self, kind: type[Encoding[Any]]) -> None:
        self.kind = kind

    def steps(self, puzzle: Puzzle, solution: Answer, budget: Budget) -> Iterator[Step]:
        with disabling(self.kind, puzzle, budget) as encoding:
            deducer, known = Deducer(encoding, encoding.assignment_of(solution)), list[Fact]()
            for step in worded(puzzle, deductions(deducer), ()):
                known += (*step.facts, *step.consequences)
                yield step
            rest = [fact for fact in deducer.facts if fact.holds and deducer.is_open(fact)]
            if rest and puzzle.unique_up_to and is_only_solution(encoding, solution):
                yield free_choice(puzzle, rest, known)

    def score(self, puzzle: Puzzle, solution: Answer, budget: Budget) -> float:
        with disabling(self.kind, puzzle, budget) as encoding:
            return sum(rounds(Deducer(encoding, encoding.assignment_of(solution))))

    def is_seen_at_a_glance(self, puzzle: Puzzle, solution: Answer, budget: Budget) -> bool:
        with disabling(self.kind, puzzle, budget) as encoding:
            return all(each.at_a_glance for each in deductions(Deducer(encoding, encoding.assignment_of(solution))))

    def hint(self, puzzle: Puzzle, moves: Sequence[Fact], budget: Budget) -> tuple[Fact | None, list[Step]]:
        with disabling(self.kind, puzzle, budget) as encoding:
            good, assignment = first_wrong(encoding, moves)
            deducer, made = Deducer(encoding, assignment), moves[:good]
            wrong = moves[good] if good < len(moves) else None
            deducer.learn(made)
            for fact in made:
                encoding.sat.add([encoding.literal_of(fact)])
            ahead = [fact for fact in deducer.facts if fact.holds and deducer.is_open(fact)]
            goals, chain = [wrong.denied()] if wrong else deducer.propagator.next_moves(ahead, made), list[Deduction]()
            for deduction in deductions(deducer) if any(map(deducer.is_open, goals)) else ():
                chain.append(deduction)
                if goal := next((fact for fact in deduction.facts + deduction.consequences if fact in goals), None):
                    with disabling(self.kind, puzzle, budget) as fresh:
                        return wrong, list(worded(puzzle, iter(leading_to(goal, chain, made, fresh)), made))
            return wrong, [free_choice(puzzle, goals[:1], made)] if goals and not wrong and puzzle.unique_up_to else []
