"""Running CP-SAT under a budget, repeatably, and so that Ctrl-C still works."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from ortools.sat.python.cp_model import FEASIBLE, INFEASIBLE, OPTIMAL, UNKNOWN, CpModel, CpSolver

from puzzlesmith.puzzles.errors import SolverFault

from .budget import Budget, OutOfBudget


def solve(model: CpModel, budget: Budget, **tuning: Any) -> CpSolver | None:
    """Return the solver holding a solution, or None if there is none. With an objective, the solution is optimal."""
    budget.check()
    solver = CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.catch_sigint_signal = False  # or it replaces the handler of the program that imports us
    parameters.max_time_in_seconds = max(budget.seconds_left, 0)
    # Preparing takes longer than solving on models like ours: without it the corpus goes twice as fast.
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = parameters.symmetry_level = parameters.linearization_level = 0
    parameters.absolute_gap_limit = 0  # a gap is measured in floats, and the objective's bound in integers
    for name, value in tuning.items():
        setattr(parameters, name, value)
    # The search runs on a thread, since Python delivers signals only to a main thread that is free.
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model)
        try:
            status = running.result()
        finally:
            while not running.done():
                solver.stop_search()
                wait([running], timeout=0.02)
    if status == UNKNOWN or (status == FEASIBLE and model.has_objective()):
        raise OutOfBudget
    if status not in (OPTIMAL, FEASIBLE, INFEASIBLE):
        raise SolverFault(f"CP-SAT refused the model: {model.validate()}")
    return None if status == INFEASIBLE else solver
