"""An incremental SAT solver that works under a budget.

It is MiniSat 2.2, from PySAT. On these models it is as strong as CaDiCaL, is quicker on the many small
calls of pruning, and can be stopped after a number of propagations, which tracks time closely.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeAlias

from ..budget import Budget

NAME = "minisat22"
Assignment: TypeAlias = list[int]  # `assignment[v]` is v if the variable v is true, and otherwise -v
TRUE, FALSE = 1, -1  # literals that every solver has

# The solver holds the GIL and cannot be interrupted, so it runs this many propagations at a time.
SLICE = 250_000


class Library(NamedTuple):
    """One solver's functions in PySAT's compiled module.

    They are called directly. PySAT's Python wrapper doubles the cost of adding a clause, and always lets the solver
    take over SIGINT, which then stays blocked in the caller's program.
    """

    delete: Callable[..., None]
    new: Callable[[], object]
    add_cl: Callable[..., object]
    setphases: Callable[..., None]
    pbudget: Callable[..., None]
    solve_lim: Callable[..., bool | None]
    acc_stats: Callable[..., dict[str, int]]
    model: Callable[..., list[int]]
    core: Callable[..., list[int] | None]


@cache
def library_of(name: str) -> Library:
    import pysolvers

    return Library(*(getattr(pysolvers, f"{name}_{function}") for function in ("del", *Library._fields[1:])))


class Sat:
    """Variables are positive integers and clauses are lists of literals, as in DIMACS."""

    name = NAME
    slice = SLICE
    _solver: object = None  # until it is made, and once it is freed. Ctrl-C can come between any two lines

    def __init__(self, budget: Budget) -> None:
        self._library, self.budget = library_of(self.name), budget
        self.variables = 1
        self._solver = self._library.new()
        self._charged = 0
        self.when_slow: list[Callable[[], None]] = []  # calls that add clauses, once a search proves hard
        self.add: Callable[[Sequence[int]], object] = partial(self._library.add_cl, self._solver)
        self.add([TRUE])

    def close(self) -> None:
        solver, self._solver = self._solver, None
        if solver is not None:
            for name in "add", "when_slow":  # the one would use the freed solver, and the other holds its encoding
                vars(self).pop(name, None)
            self._library.delete(solver)

    __del__ = close

    def extend(self, clauses: Iterable[Sequence[int]]) -> None:
        deque(map(self.add, clauses), 0)

    def add_scratch(self, clause: Sequence[int]) -> None:
        """Add a clause that steers this search, and is no part of any formula that is being recorded."""
        self._library.add_cl(self._solver, clause)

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
        self._library.setphases(self._solver, literals)

    def solve(self, assumptions: Sequence[int] = ()) -> Assignment | None:
        """Return a satisfying assignment, or None if the clauses and the assumptions are unsatisfiable."""
        while True:
            self.budget.check()
            self._library.pbudget(self._solver, self.slice + 3 * self.variables)  # enough to reach a model
            satisfiable = self.search(assumptions)
            done = self._library.acc_stats(self._solver)["propagations"]
            self.budget.propagations -= done - self._charged + self.variables
            self._charged = done
            if satisfiable is False:
                return None
            if satisfiable:
                assignment = self._library.model(self._solver)
                assignment.insert(0, 0)
                assignment += range(-len(assignment), -self.variables - 1, -1)
                return assignment
            while self.when_slow:
                self.when_slow.pop()()

    def search(self, assumptions: Sequence[int]) -> bool | None:
        """Return whether there is a satisfying assignment, or None if one slice of work does not tell."""
        return self._library.solve_lim(self._solver, assumptions, 0, 0)

    def core(self) -> list[int]:
        """Return the assumptions that the last proof of unsatisfiability used."""
        return self._library.core(self._solver) or []


class SteadySat(Sat):
    """A later MiniSat, which keeps to the values given to `prefer`. The other prefers those that it last tried."""

    name = "minisatgh"


def is_true(assignment: Assignment, literal: int) -> bool:
    return assignment[abs(literal)] == literal
