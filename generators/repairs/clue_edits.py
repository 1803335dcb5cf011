"""Repairing a puzzle that has clues: take away those that its answer breaks, and add some against every rival."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from contextlib import closing
from itertools import combinations, islice
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.enumeration import other_answer
from puzzlesmith.solvers.reasons import conflict
from puzzlesmith.solvers.registry import quickest_engine, reasoning_about

from ..stream import Stream
from .candidates import Candidates, with_clue
from .repair import Repair

ANSWERS = 6  # that are tried, where the setter names none
ORDERS = 8  # in which clues that were taken away are put back
FRESH_STARTS = 40  # rivals up to which the added clues are chosen anew for each; after that they only grow


def repairs(
    candidates: Candidates, puzzle: Puzzle, intended: Answer | None, locks: list[Field], count: int, budget: Budget
) -> Iterator[Repair]:
    """Yield repairs that make the intended answer the only one; or, with none intended, each of a few answers."""
    locked, stream = {clue for lock in locks for clue in puzzle.clues_named(lock)}, Stream("repair")
    everything = set(range(puzzle.clue_count()))
    if intended is not None and (faults := puzzle.find_faults(intended, everything)):
        raise puzzle.input_error(f"no change of clues can make the intended answer right: {faults[0]}")
    for answer in [intended] if intended is not None else candidate_answers(puzzle, locked, stream, budget):
        for removed in removals(puzzle, answer, locked, stream, budget)[:count]:
            kept = sorted(everything - removed)
            base = puzzle.keeping_clues(kept).with_labels(solution=answer)
            if locked:
                base = base.with_labels(extras={**base.extras, "locked": sorted(map(kept.index, locked))})
            for repaired, cost in islice(
                HittingSet(candidates, base, answer, stream, budget).puzzles(), count if intended else 2
            ):
                yield build_repair(puzzle, sorted(removed), candidates.worded(puzzle, repaired), cost)


def build_repair(puzzle: Puzzle, removed: Sequence[int], repaired: Puzzle, cost: float) -> Repair:
    """Return the `Repair` that lists the clues removed from the puzzle and those added to it."""
    old, new = puzzle.clue_texts(), repaired.clue_texts()
    added = range(len(old) - len(removed), len(new))
    edits = [f"remove {puzzle.clue_label(clue)}: {old[clue]}" for clue in removed] + [
        f"add: {new[clue]}" for clue in added
    ]
    return Repair(repaired, tuple(edits), tuple(removed), tuple(added), cost=cost + len(removed))


def candidate_answers(puzzle: Puzzle, locked: Set[int], stream: Stream, budget: Budget) -> Iterator[Answer]:
    """Yield some of the puzzle's solutions; or if it has none, answers that break few of its clues."""
    positions, engine = range(puzzle.clue_count()), quickest_engine(puzzle)
    with closing(engine(puzzle, budget)) as found:
        answers = list(islice(found, ANSWERS))
    yield from answers
    if answers:
        return
    for clue in islice((clue for clue in conflict(puzzle, budget) if clue not in locked), 3 * ANSWERS):
        with closing(engine(puzzle.keeping_clues([other for other in positions if other != clue]), budget)) as found:
            answers += islice(found, 1)
    with reasoning_about(puzzle, budget) as encoding:
        for _ in range(ANSWERS // 3 if answers else ANSWERS):
            if (assignment := encoding.solve([encoding.selectors[clue] for clue in sorted(locked)])) is None:
                break
            kept = [encoding.selectors[clue] for clue in sorted(locked)]
            for literal in stream.shuffled(encoding.selectors):
                if better := assignment if assignment[literal] > 0 else encoding.solve([*kept, literal]):
                    assignment, kept = better, [*kept, literal]
            answers.append(encoding.answer_in(assignment))
    yield from dict.fromkeys(answers)


def removals(puzzle: Puzzle, answer: Answer, locked: Set[int], stream: Stream, budget: Budget) -> list[frozenset[int]]:
    """Return sets of unlocked clues without which the answer is right, the smallest first."""

    def is_right(without: Set[int]) -> bool:
        return not puzzle.find_faults(answer, without, budget.check)

    blamed = set[int]()
    while not is_right(blamed):
        if not (more := set(puzzle.blamed_clues(answer, blamed, budget.check)) - locked):
            # A locked star or piece may be put right by taking some other symbol from its region.
            unlocked = [clue for clue in range(puzzle.clue_count()) if clue not in locked and clue not in blamed]
            if not (more := next(({clue} for clue in unlocked if is_right({*blamed, clue})), set(unlocked))):
                return []
        blamed |= more
    if puzzle.has_independent_clues:
        return [frozenset(blamed)]
    found = []
    for _ in range(ORDERS if len(blamed) > 1 else 1):
        removed, before = set(blamed), 0
        while len(removed) != before:
            before = len(removed)
            order = stream.shuffled(sorted(removed))
            for restored in *combinations(order, 1), *combinations(order[:24], 2):  # a star comes back with its mate
                if removed.issuperset(restored) and is_right(removed.difference(restored)):
                    removed.difference_update(restored)
        found.append(frozenset(removed))
    return sorted(dict.fromkeys(found), key=len)


class HittingSet:
    """Finds a few clues to add so that each rival is ruled out by one. Sets of clues or rivals are bit masks."""

    def __init__(self, candidates: Candidates, puzzle: Puzzle, answer: Answer, stream: Stream, budget: Budget) -> None:
        self.puzzle, self.answer, self.budget = puzzle, answer, budget
        self.clues: list[Any] = candidates.propose(puzzle, answer, stream)
        self.against = candidates.against(puzzle, self.clues)
        self.rivals = 0  # how many are known
        self.hits = [0] * len(self.clues)  # by clue: the rivals that it rules out
        self.usable = (1 << len(self.clues)) - 1

    def puzzles(self) -> Iterator[tuple[Puzzle, float]]:
        """Yield unique puzzles, each with a cost that grows with how late its clues were proposed.

        No two sets of added clues begin with the same clue.
        """
        while (chosen := self.find_sufficient_clues()) is not None:
            for clue in reversed(chosen[:-1]):
                fewer = self.puzzle_with([other for other in chosen if other != clue])
                if not fewer.find_faults(self.answer) and other_answer(fewer, self.answer, self.budget) is None:
                    chosen.remove(clue)
            yield self.puzzle_with(chosen), sum(chosen) / (len(self.clues) or 1)
            if not chosen:
                return
            self.usable &= ~(1 << chosen[0])

    def puzzle_with(self, chosen: Sequence[int]) -> Puzzle:
        """Return the puzzle with the chosen clues added."""
        return self.puzzle.adding_clues([self.clues[clue] for clue in chosen])

    def find_sufficient_clues(self) -> list[int] | None:
        """Return clues that make the puzzle unique, collecting rivals on the way; or None if none are found."""
        chosen: list[int] = []
        while (grown := self.greedy_cover(chosen if self.rivals > FRESH_STARTS else [])) is not None:
            chosen = grown
            if (rival := other_answer(self.puzzle_with(chosen), self.answer, self.budget)) is None:
                return chosen
            # An eliminator may have excused a chosen clue, so only another can be counted on.
            for clue in set(self.against(rival)).difference(chosen):
                self.hits[clue] |= 1 << self.rivals
            self.rivals += 1
        return None

    def greedy_cover(self, chosen: list[int]) -> list[int] | None:
        """Return `chosen`, greedily extended to rule out every known rival, or None if that fails."""
        left, puzzle, usable, chosen = (1 << self.rivals) - 1, self.puzzle_with(chosen), self.usable, list(chosen)
        for clue in chosen:
            left &= ~self.hits[clue]
        while left:
            self.budget.check()
            clue = max(members(usable), key=lambda each: (self.hits[each] & left).bit_count(), default=-1)
            if clue < 0 or not self.hits[clue] & left:
                return None
            usable &= ~(1 << clue)
            if more := with_clue(puzzle, self.clues[clue], self.answer, self.budget.check):
                puzzle, left = more, left & ~self.hits[clue]
                chosen.append(clue)
        return chosen
