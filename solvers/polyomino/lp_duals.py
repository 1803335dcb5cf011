"""Prices for cells and pieces, which bound what any placement of the pieces can score.

Put a price on every cell and every kind of piece, so that no placement scores more than what it uses costs.
Then the price of everything bounds the total. A game falls short of that bound by exactly its *waste*: what
its placements cost beyond their scores, and the price of whatever it leaves unused.

A linear program suggests the cells' prices. Its floats are only hints: the prices are then made whole
numbers, and the pieces' are worked out exactly from them, so a poor hint costs time and never truth.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from ortools.linear_solver import linear_solver_pb2, pywraplp

from ..budget import Budget
from .placements import Ints, Placements

# Prices are in this fraction of a point. With a puzzle's limits, no sum of them overflows.
SCALE = 1024
LARGEST_COEFFICIENT = 1e6  # beyond which GLOP finds its own answers too inexact to give


class Prices(NamedTuple):
    cells: Ints
    kinds: Ints
    waste: Ints  # of each placement that was priced
    bound: int


def prices_for(table: Placements, live: Ints, scores: Ints, stock: Ints, hints: Ints) -> Prices:
    """Return prices that are valid for the placements in `live`, given any hints that are not negative."""
    cells, _ = table.covering(live)
    reachable = np.zeros_like(hints)
    reachable[cells] = hints[cells]
    sizes, kind = table.sizes[live], table.kind[live]
    surplus = scores[live] * SCALE - np.add.reduceat(reachable[cells], np.cumsum(sizes) - sizes)
    kinds = np.zeros_like(stock)
    np.maximum.at(kinds, kind, surplus)
    return Prices(reachable, kinds, kinds[kind] - surplus, int(reachable.sum()) + int(kinds @ stock))


def relaxed(
    table: Placements, live: Ints, scores: Ints, stock: Ints, budget: Budget
) -> tuple[Ints, NDArray[np.float64]]:
    """Return hints for the cells' prices, and each live placement's share in the linear relaxation's optimum."""
    top = int(scores[live].max(initial=0))
    unit = max(top / LARGEST_COEFFICIENT, 1)
    request = linear_solver_pb2.MPModelRequest(solver_type=linear_solver_pb2.MPModelRequest.GLOP_LINEAR_PROGRAMMING)
    request.solver_specific_parameters = "use_preprocessing:false use_scaling:false"
    model = request.model
    model.maximize = True
    add = model.variable.add
    for score in (scores[live] / unit).tolist():
        add(lower_bound=0, objective_coefficient=score)
    limits = [1] * len(table.squares) + stock.tolist()
    rows = [(row, users) for row, users in enumerate(table.by_cell(live)) if users]
    for row, users in rows:
        budget.check()
        model.constraint.add(upper_bound=limits[row], var_index=users, coefficient=[1.0] * len(users))
    request.solver_time_limit_seconds = min(max(budget.seconds_left, 0), 1e6)
    response = linear_solver_pb2.MPSolutionResponse()
    pywraplp.Solver.SolveWithProto(request, response)
    budget.spend(20 * len(live))
    duals, shares = np.zeros(len(limits)), np.ones(len(live))
    if len(response.dual_value) == len(rows):
        duals[[row for row, _ in rows]] = response.dual_value
    if len(response.variable_value) == len(live):
        shares[:] = response.variable_value
    hints = np.clip(np.nan_to_num(duals[: len(table.squares)] * unit), 0, top)
    return np.rint(hints * SCALE).astype(np.int64), shares
