"""An incremental SAT solver that works under a budget.

It is MiniSat 2.2, from PySAT. On these models it is as strong as CaDiCaL, is quicker on the many small
calls of pruning, and can be stopped after a number of propagations, which tracks time closely.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeAlias

from ..budget import Budget

NAME = "minisat22"
Assignment: TypeAlias = list[int]  # `assignment[v]` is v if the variable v is true, and otherwise -v
TRUE, FALSE = 1, -1  # literals that every solver has

# The solver holds the GIL and cannot be interrupted, so it runs this many propagations at a time.
SLICE = 250_000


class Sat:
    """Variables are positive integers and clauses are lists of literals, as in DIMACS."""

    def __init__(self, budget: Budget) -> None:
        # PySAT's compiled module, called directly. Its Python wrapper doubles the cost of adding a clause,
        # and always lets the solver take over SIGINT, which then stays blocked in the caller's program.
        import pysolvers

        self._library, self.budget = pysolvers, budget
        self.variables = 1
        self._solver = pysolvers.minisat22_new()
        self._charged = 0
        self.when_slow: list[Callable[[], None]] = []  # calls that add clauses, once a search proves hard
        self.add: Callable[[Sequence[int]], object] = partial(pysolvers.minisat22_add_cl, self._solver)
        self.add([TRUE])

    def close(self) -> None:
        if self._solver is not None:
            self._library.minisat22_del(self._solver)
            self._solver = None
            del self.add, self.when_slow

    __del__ = close

    def extend(self, clauses: Iterable[Sequence[int]]) -> None:
        deque(map(self.add, clauses), 0)

    def add_scratch(self, clause: Sequence[int]) -> None:
        """Add a clause that steers this search, and is no part of any formula that is being recorded."""
        self._library.minisat22_add_cl(self._solver, clause)

    def begin_cut(self, kind: str, words: Iterable[object]) -> None:
        """Say what the clauses that follow are for. Only the solver that records a proof's formula takes note."""

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def several(self, count: int) -> range:
        self.variables += count
        return range(self.variables - count + 1, self.variables + 1)

    def prefer(self, literals: Sequence[int]) -> None:
        """Try these values first."""
        self._library.minisat22_setphases(self._solver, literals)

    def solve(self, assumptions: Sequence[int] = ()) -> Assignment | None:
        """Return a satisfying assignment, or None if the clauses and the assumptions are unsatisfiable."""
        solver = self._solver
        while True:
            self.budget.check()
            self._library.minisat22_pbudget(solver, SLICE + 3 * self.variables)  # enough to reach a model
            satisfiable = self._library.minisat22_solve_lim(solver, assumptions, 0, 0)
            done = self._library.minisat22_acc_stats(solver)["propagations"]
            self.budget.propagations -= done - self._charged + self.variables
            self._charged = done
            if satisfiable is False:
                return None
            if satisfiable:
                values = self._library.minisat22_model(solver)
                return [0, *values, *range(-len(values) - 1, -self.variables - 1, -1)]
            while self.when_slow:
                self.when_slow.pop()()

    def core(self) -> list[int]:
        """Return the assumptions that the last proof of unsatisfiability used."""
        return self._library.minisat22_core(self._solver) or []


def is_true(assignment: Assignment, literal: int) -> bool:
    return assignment[abs(literal)] == literal
