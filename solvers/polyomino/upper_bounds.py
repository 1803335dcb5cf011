"""The grouping bound, for each placement: no game that holds it can score more."""

from __future__ import annotations

import numpy as np

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.scoring import Cut, cut_count, cuts
from puzzlesmith.puzzles.shapes import area_of

from ..budget import Budget
from .placements import Ints, Placements

BATCH = 4096
MAX_CUTS = 2000  # beyond which the bounds cost more than they save


def upper_bounds_of(puzzle: NumberPuzzle, table: Placements, scores: Ints, budget: Budget) -> Ints | None:
    """Return each placement's score plus the best split of the other numbers, or None if that is too slow to find."""
    sizes = [area_of(piece) for piece in puzzle.pieces]
    if cut_count(sizes) > MAX_CUTS or puzzle.bound is None or puzzle.bound >= 2**62:
        return None
    numbers = np.array(list(puzzle.number_at.values()), dtype=np.int64)
    order = np.argsort(-numbers, kind="stable")
    row, rank, result = numbers[order], np.argsort(order), scores.copy()
    for size in set(sizes):
        others = list(sizes)
        others.remove(size)
        alike = np.flatnonzero(table.sizes == size)
        for first in range(0, len(alike), BATCH):
            budget.check()
            batch = alike[first : first + BATCH]
            cells, position = table.covering(batch)
            left = np.ones((len(batch), len(row)), dtype=bool)
            left[position, rank[cells]] = False
            rows = np.broadcast_to(row, left.shape)[left].reshape(len(batch), len(row) - size)
            result[batch] += best_totals(np.ascontiguousarray(rows.T), others)
    return result


def best_totals(columns: Ints, sizes: list[int]) -> Ints:
    """Return the total of `best_split` for each column of numbers in falling order."""
    best: dict[Cut, Ints] = {}
    runs: dict[tuple[int, int], Ints] = {}
    most = np.zeros(columns.shape[1], dtype=np.int64)
    for before, after, start, end in cuts(sizes, len(columns)):
        if (start, end) not in runs:
            runs[start, end] = np.maximum(columns[start:end].sum(axis=0), columns[start:end].prod(axis=0))
        total = runs[start, end] + best.get(before, 0)
        best[after] = np.maximum(total, best[after]) if after in best else total
        np.maximum(most, total, out=most)
    return most
