"""The two engines for tiling puzzles, and their count."""

from __future__ import annotations

from collections.abc import Generator, Iterable

from puzzlesmith.puzzles.polyomino import Tiling
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget
from .placements import kinds_of, placements_of
from .sweep import TooManyStates
from .tiler import LISTING_SHARE, Tiler


def tiler_of(puzzle: Tiling, budget: Budget) -> Tiler:
    return Tiler(puzzle.blank_board.number_at, kinds_of(puzzle.pieces, puzzle.turn, puzzle.flip), budget)


def by_search(puzzle: Tiling, budget: Budget) -> Generator[Answer, None, None]:
    tiler = tiler_of(puzzle, budget)
    yield from distinct(puzzle, (tiler.table.answer(puzzle.blank_board, tiling) for tiling in tiler))


def by_cpsat(puzzle: Tiling, budget: Budget) -> Generator[Answer, None, None]:
    yield from distinct(puzzle, exact_covers(puzzle, budget))


def exact_covers(puzzle: Tiling, budget: Budget) -> Iterable[Answer]:
    """Yield each tiling, by SAT: exactly one placement on each cell, and as many of each kind as there are."""
    import numpy as np
    from ortools.sat.python.cp_model import CpModel

    from ..cpsat import solve

    table, model = placements_of(puzzle.blank_board), CpModel()
    laid = [model.new_bool_var("") for _ in range(len(table))]
    needs = [1] * len(table.squares) + table.stock.tolist()
    for need, users in zip(needs, table.by_cell(np.arange(len(table))), strict=True):
        budget.check()
        model.add(sum(laid[placement] for placement in users) == need)
    while solver := solve(model, budget, linearization_level=1):
        tiling = [placement for placement, chosen in enumerate(laid) if solver.value(chosen)]
        yield table.answer(puzzle.blank_board, tiling)
        model.add_bool_or([~laid[placement] for placement in tiling])


def distinct(puzzle: Tiling, answers: Iterable[Answer]) -> Iterable[Answer]:
    """Yield the first of each set of tilings that the puzzle counts as one."""
    seen: set[Answer] = set()
    for answer in answers:
        if (first := min(puzzle.equal_answers(answer))) not in seen:
            seen.update([first] * puzzle.up_to_symmetry)
            yield answer


def quick_count(puzzle: Tiling, budget: Budget) -> int | None:
    """Return the number of solutions, found without listing them; or None if that would take more than seconds."""
    tiler = tiler_of(puzzle, budget)
    sweep = tiler.sweep()
    sweep.limit //= LISTING_SHARE
    try:
        count = sweep.count()
        return tiler.count_up_to_symmetry() if puzzle.up_to_symmetry else count
    except TooManyStates:
        return None
