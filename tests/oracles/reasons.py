"""Checking conflicts and explanations with no SAT model: by trying every answer, or else by CP-SAT."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import permutations, product

from oracles import baseline
from puzzlesmith.puzzles import Fact, Puzzle
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import answer_of
from puzzlesmith.solvers import Step, verify
from puzzlesmith.solvers.budget import Budget


@lru_cache(maxsize=4)
def every_answer(puzzle: Puzzle) -> list[tuple[Answer, frozenset[Fact]]]:
    """Return every answer, whatever the clues, each with its facts."""
    if isinstance(puzzle, Riddle):
        orders = [list(permutations(names)) for names in puzzle.blocks]
        is_first_fixed = isinstance(puzzle, LogicGrid) and not puzzle.row
        answers = list(product(orders[0][:1] if is_first_fixed else orders[0], *orders[1:]))
    else:
        assert isinstance(puzzle, Panel)
        paths = baseline.Search(replace(puzzle, clues=()), Budget()).paths()
        answers = [answer_of(puzzle.geometry, path) for path in paths]
    return [(answer, frozenset(family_of(puzzle).facts(puzzle, answer))) for answer in answers]


def fitting(puzzle: Puzzle, clues: Collection[int], facts: Sequence[Fact] = ()) -> Iterator[frozenset[Fact]]:
    """Yield the answers that have these facts, and keep these clues' rules."""
    held, denied = {f for f in facts if f.holds and f.what != "start"}, {f.denied() for f in facts if not f.holds}
    for answer, own in every_answer(puzzle):
        if held <= own and denied.isdisjoint(own) and not puzzle.faults_of_enabled(answer, clues):
            yield own


def is_too_large(puzzle: Puzzle) -> bool:
    return isinstance(puzzle, Riddle) and not puzzle.is_grid and len(puzzle.set_index) > 6


def is_possible(puzzle: Puzzle, clues: Collection[int], facts: Sequence[Fact] = ()) -> bool:
    if is_too_large(puzzle):
        assert isinstance(puzzle, Riddle)
        stated = [Clue("same_pad" if fact.holds else "different_pad", (fact.what, fact.at)) for fact in facts]
        part = Riddle(puzzle.layout, puzzle.blocks, (*(puzzle.clues[clue] for clue in clues), *stated))
        return bool(verify(part, engine="cpsat", timeout=None).solvable)
    return next(fitting(puzzle, clues, facts), None) is not None


def is_minimal_conflict(puzzle: Puzzle, conflict: Sequence[int]) -> bool:
    return not is_possible(puzzle, conflict) and all(is_possible(puzzle, set(conflict) - {each}) for each in conflict)


def unfounded(puzzle: Puzzle, steps: Sequence[Step], given: Sequence[Fact] = ()) -> list[Fact]:
    """Return the facts that do not follow from their step's clues and what came before."""
    known, found = list(given), list[Fact]()
    for step in steps:
        if step.argument:
            found += unfounded_in_argument(puzzle, step, known)
        for facts, clues in (step.facts, step.clues), (step.consequences, ()):
            if is_too_large(puzzle):
                found += [fact for fact in facts if is_possible(puzzle, clues, [*known, fact.denied()])]
            else:
                answers = list(fitting(puzzle, clues, known))
                assert answers, "the steps contradict each other"
                found += [f for f in facts if any((f._replace(holds=True) in own) != f.holds for own in answers)]
            known += facts
    return found


def unfounded_in_argument(puzzle: Puzzle, case: Step, known: Sequence[Fact]) -> list[Fact]:
    """Return the facts of an argument by cases that do not follow; and its rival, if it ends in no contradiction."""
    supposed, found = [*known, *case.rival], list[Fact]()
    for step in case.argument:
        for facts, clues in (step.facts, step.clues), (step.consequences, ()):
            found += [fact for fact in facts if is_possible(puzzle, clues, [*supposed, fact.denied()])]
            supposed += facts
    return found + list(case.rival) * is_possible(puzzle, case.argument[-1].clues, supposed)
