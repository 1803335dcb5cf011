"""Making puzzles of a given grade: keep those that have it, and ease those that are harder."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.difficulty import GRADES, difficulty_of
from puzzlesmith.solvers.efforts import effort_of
from puzzlesmith.solvers.enumeration import other_answer
from puzzlesmith.solvers.spare_clues import needs, units_of

from .item import Item
from .options import option
from .pruning import rival_entries
from .repairs.candidates import with_clue

ATTEMPTS = 400
ALLOWANCE = 250_000_000  # of the solver's work in grading, for one puzzle: about a minute


def difficulty_option() -> Any:
    """Return the `difficulty` field of a family's options."""
    return option(f"One of: {', '.join(GRADES)}.", metavar="GRADE", choices=GRADES, shown="first")


def until_grade(
    grade: str, attempt: Callable[[Budget], Item | None], attempts: int = ATTEMPTS, effort: float = 1
) -> Item:
    """Call `attempt` until it returns a puzzle of this grade, and return that.

    `attempt` returns a graded puzzle, of any grade, or None. Raises `RequestError` if attempts or budget run out;
    `effort` is the share of each that it may have.
    """
    budget, seen, attempts = Budget(propagations=ALLOWANCE * effort), set[str](), math.ceil(attempts * effort)
    try:
        for _ in range(attempts):
            if item := attempt(budget):
                if item.puzzle.extras["difficulty"]["grade"] == grade:
                    return item
                seen.add(item.puzzle.extras["difficulty"]["grade"])
    except OutOfBudget:
        raise RequestError(
            f"difficulty: it takes too long to find such a puzzle that is {grade}; try a smaller one"
        ) from None
    grades_seen = [each for each in GRADES if each in seen]
    advice = (
        "a larger one"
        if grades_seen and GRADES.index(grades_seen[-1]) < GRADES.index(grade)
        else "a smaller one, or other options"
    )
    outcome = f", which came out {' or '.join(grades_seen)}" if grades_seen else ""
    raise RequestError(f"difficulty: found no such puzzle that is {grade} in {attempts} tries{outcome}; try {advice}")


def graded(item: Item, budget: Budget) -> Item:
    """Return the item with its difficulty recorded in the puzzle's extras."""
    extras = {**item.puzzle.extras, "difficulty": difficulty_of(item.puzzle, item.solution, budget).to_json()}
    return Item(item.puzzle.with_labels(extras=extras), item.solution, item.certificate)


def with_effort(item: Item, budget: Budget) -> Item:
    """Return a graded item with its effort recorded beside its score."""
    difficulty = item.puzzle.extras["difficulty"] | {"effort": effort_of(item.puzzle, item.solution, budget)}
    return replace(item, puzzle=item.puzzle.with_labels(extras={**item.puzzle.extras, "difficulty": difficulty}))


def is_within(grade: str, puzzle: Puzzle, solution: Answer, budget: Budget) -> bool:
    """Return whether the puzzle is no harder than the grade."""
    return difficulty_of(puzzle, solution, budget).rank <= GRADES.index(grade)


def ease_to_grade(
    item: Item, grade: str, clues: Callable[[], Iterable[Any]], budget: Budget, guarded: Sequence[dict[str, Any]] = ()
) -> Item:
    """Return the item, graded. If it is harder than `grade`, try to ease it by adding a few of `clues`.

    No added clue rules out the rivals in `guarded`, entries of its certificate, so their clues stay needed.
    """
    item = graded(item, budget)
    if GRADES.index(item.puzzle.extras["difficulty"]["grade"]) <= GRADES.index(grade):
        return item
    puzzle, solution, added, next_check = item.puzzle, item.solution, 0, 1
    rivals = [(puzzle.read_answer(entry["answer"]), entry["without"]) for entry in guarded]
    for clue in clues():
        extended = with_clue(puzzle, clue, solution, budget.spend)
        if extended and not any(extended.find_faults(rival, without, budget.spend) for rival, without in rivals):
            puzzle, added = extended, added + 1
            if added == next_check:
                next_check += 1 + next_check // 2
                if is_unique_within(grade, puzzle, solution, budget):
                    break
    else:
        if not is_unique_within(grade, puzzle, solution, budget):
            return item
    return graded(prune_at_grade(grade, Item(puzzle, solution, item.certificate), budget), budget)


def is_unique_within(grade: str, puzzle: Puzzle, solution: Answer, budget: Budget) -> bool:
    """Return whether the puzzle is unique and no harder than the grade.

    Uniqueness is checked again because an added symbol can be a star's mate or an eliminator's fault, and so let in
    another answer.
    """
    return other_answer(puzzle, solution, budget) is None and is_within(grade, puzzle, solution, budget)


def prune_at_grade(grade: str, item: Item, budget: Budget) -> Item:
    """Remove clues, the last first, until each is needed either for a unique solution or to keep the grade."""
    puzzle, solution, fixed = item.puzzle, item.solution, item.certificate.get("fixed", ())
    while True:
        positions, removed = range(puzzle.clue_count()), set[int]()
        found = list(needs(puzzle, solution, units_of(puzzle, solution, fixed), budget))
        for unit in sorted((need.unit for need in found if need.spare), key=max, reverse=True):
            if removed.isdisjoint(unit) and not puzzle.find_faults(solution, removed.union(unit), budget.spend):
                fewer = puzzle.keeping_clues([clue for clue in positions if clue not in removed and clue not in unit])
                if is_unique_within(grade, fewer, solution, budget):
                    removed.update(unit)
        if not removed:
            break
        puzzle = puzzle.keeping_clues([clue for clue in positions if clue not in removed])
    certificate = item.certificate | {
        "rivals": rival_entries({need.unit: need.rival for need in found if not need.spare})
    }
    if easing := [list(need.unit) for need in found if need.spare]:
        certificate |= {"minimal": "irredundant-at-grade", "easing": easing}
    return Item(puzzle, solution, certificate)
