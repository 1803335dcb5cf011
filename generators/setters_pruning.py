"""The public `prune`: removing the spare clues from a setter's own puzzle."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from itertools import combinations

from puzzlesmith.puzzles.errors import PuzzleError, SolverFault
from puzzlesmith.puzzles.puzzle import DERIVED_KEYS, Answer, Puzzle, PuzzleLike, as_puzzle
from puzzlesmith.puzzles.registry import require_true_words
from puzzlesmith.solvers import Verdict, verify
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT, Budget, OutOfBudget, checked_timeout, in_time
from puzzlesmith.solvers.registry import family_of

from .item import Item
from .pruning import Pruning, confirmed
from .record_size import within_limit
from .repairs.repair import locks_of
from .seeds import Seed
from .stream import Stream, seed_label

MAX_TOGETHER = 12  # clues that no rival covers, up to which every set of them is tried


class NotUnique(PuzzleError):
    """The puzzle is well formed, but has no solution or several."""


def prune(
    puzzle: PuzzleLike,
    *,
    locked: Collection[int | str] = (),
    seed: Seed | None = 0,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Item:
    """Return the puzzle with no spare clue, and a certificate that shows it. `dumps(item)` is a line of a pack.

    The clues in `locked`, and in its record's "locked", stay. The seed decides which of the others are tried first.
    Raises `PuzzleError` unless the puzzle has exactly one solution, and `TimeoutError` if the time runs out.
    """
    puzzle, budget = as_puzzle(puzzle), Budget(seconds=checked_timeout(timeout))
    locks = sorted({clue for lock in locks_of(puzzle, locked) for clue in puzzle.clues_named(lock)})
    order = Stream("prune", seed_label(seed)).shuffled(range(puzzle.clue_count()))
    with in_time("the puzzle was pruned"):
        solution = only_solution(puzzle, timeout)
        if not order:
            return Item(puzzle.with_labels(solution=solution), solution, dict(puzzle.extras.get("certificate", {})))
        item, kept = irredundant(puzzle, solution, order, locks, budget)
        confirmed(item, budget)
    extras = {key: value for key, value in puzzle.extras.items() if key not in (*DERIVED_KEYS, "locked")}
    extras |= {"locked": list(map(kept.index, locks))} if locks else {}
    extras |= {"fingerprint": item.puzzle.fingerprint, "certificate": item.certificate}
    labels = {"id": puzzle.id, "notes": puzzle.notes, "source": puzzle.source, "solution": solution, "extras": extras}
    return within_limit(replace(item, puzzle=item.puzzle.with_labels(**labels)))


def only_solution(puzzle: Puzzle, timeout: float | None) -> Answer:
    """Return the puzzle's solution. Raise `NotUnique` unless it has exactly one."""
    require_true_words(puzzle)
    report = verify(puzzle, timeout=timeout, engine=family_of(puzzle).quickest)
    if report.verdict == Verdict.UNKNOWN:
        raise OutOfBudget
    if report.verdict != Verdict.UNIQUE:
        raise NotUnique(
            f"only a puzzle with one solution can be pruned, and this is {report.verdict}; repair it first",
            source=puzzle.source,
            id=puzzle.id,
            family=puzzle.family,
        )
    if report.faults:
        raise puzzle.input_error(f"its own record is wrong: {report.faults[0]}")
    return puzzle.solution or report.solutions[0]


def irredundant(
    puzzle: Puzzle, solution: Answer, order: list[int], fixed: list[int], budget: Budget
) -> tuple[Item, list[int]]:
    """Prune the puzzle. Return the certified item, and the positions that its clues had in the puzzle."""
    with closing(family_of(puzzle).rival_search(puzzle, solution, budget)) as search:
        pruning = Pruning(puzzle, solution, search, [clue for clue in order if clue not in fixed], fixed, budget.check)
        if not pruning.prune():
            raise SolverFault("the engines disagree on whether there is a second answer")
        item, kept = pruning.certify(), sorted([*fixed, *pruning.kept])
        if not (unproved := sorted(pruning.unproved())):
            return item, kept
        # The solution needs each of these, yet none of their usual groups has a rival. Some other group may.
        sizes = range(2, len(unproved) + 1) if len(unproved) <= MAX_TOGETHER else (len(unproved),)
        groups = (group for size in sizes for group in combinations(unproved, size))
        removable = (
            group for group in groups if not puzzle.find_faults(solution, pruning.removed.union(group), budget.check)
        )
        spare = next((group for group in removable if pruning.rival_without(group) is None), ())
    remaining = [clue for clue in kept if clue not in spare]
    new_fixed = [remaining.index(clue) for clue in sorted(fixed if spare else fixed + unproved)]
    new_order = [remaining.index(clue) for clue in order if clue in remaining]
    item, kept = irredundant(puzzle.keeping_clues(remaining), solution, new_order, new_fixed, budget)
    return item, [remaining[clue] for clue in kept]
