"""A SAT solver that takes sums as they are, where MiniSat needs them spelled out as clauses. It is Gluecard 4.1."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from itertools import pairwise

from ..budget import Budget
from .gates import both
from .solver import FALSE, SLICE, TRUE, Sat

FIRST_SLICE = 15_000  # propagations, after which a formula counts as hard
MAX_SMALL = 20_000  # variables
POLL_SECONDS = 0.02


class CountingSat(Sat):
    """A *sum* is a list of literals, of which each true one counts 1. To count for more, a literal is repeated."""

    name = "gluecard41"
    slice = FIRST_SLICE

    def __init__(self, budget: Budget) -> None:
        import pysolvers

        super().__init__(budget)
        self.add_at_most = partial(pysolvers.gluecard41_add_am, self._solver)
        self.conjunctions: dict[tuple[int, int], int] = {}
        self.guesses: list[list[int]] = []  # assumptions under which a solution may be far easier to find
        self.is_guessing = False

    def both(self, a: int, b: int) -> int:
        """Return a literal that is true exactly when a and b are; the same one each time."""
        if a == TRUE or b == FALSE:
            return b
        if (found := self.conjunctions.get((a, b))) is None:
            found = self.conjunctions[a, b] = both(self, a, b)
        return found

    def at_most(self, smaller: Iterable[int], larger: Sequence[int], unless: int = FALSE) -> None:
        """Make one sum no greater than another, `unless` that literal is true."""
        literals = [*smaller, *[-literal for literal in larger]]
        bound = len(larger) - literals.count(TRUE)
        literals = [literal for literal in literals if literal != TRUE and literal != FALSE]
        excess = len(literals) - bound
        if excess <= 0 or unless == TRUE:
            return
        if bound < 0:
            self.add([unless])
        elif unless == FALSE:
            self.add_at_most(literals, bound)
        else:
            self.add_at_most(literals + [-unless] * excess, len(literals))

    def equal(self, one: Sequence[int], other: Sequence[int], unless: int = FALSE) -> None:
        self.at_most(one, other, unless)
        self.at_most(other, one, unless)

    def unary(self, length: int) -> list[int]:
        """Return a sum of new variables, of which the true ones come first."""
        bits = list(self.several(length))
        self.extend([(-later, earlier) for earlier, later in pairwise(bits)])
        return bits

    def search(self, assumptions: Sequence[int]) -> bool | None:
        """A hard search takes turns with and without its first guess. That a guess fails says nothing of the rest."""
        guess = self.guesses[0] if self.guesses and self.is_guessing else []
        found = self.search_a_slice([*assumptions, *guess])
        if guess and found is False:
            del self.guesses[0]
            return None
        self.is_guessing ^= found is None
        return found

    def search_a_slice(self, assumptions: Sequence[int]) -> bool | None:
        """This solver heeds its limit only when it restarts, which in a hard search can take seconds.

        A timeout or Ctrl-C cannot wait so long, so such a search runs in a thread, unless only its work is limited.
        """
        is_counted = self.budget.propagations < math.inf and self.budget.deadline == math.inf
        is_easy = self.slice == FIRST_SLICE and self.variables <= MAX_SMALL
        found = super().search(assumptions) if is_counted or is_easy else self.search_in_a_thread(assumptions)
        self.slice = SLICE if found is None else self.slice
        return found

    def search_in_a_thread(self, assumptions: Sequence[int]) -> bool | None:
        """If the wait is cut short, the thread is left to reach its restart, and the solver is freed after that."""
        library, solver, outcome = self._library, self._solver, Future[bool | None]()

        def search() -> None:
            try:
                outcome.set_result(library.solve_lim(solver, assumptions, 0, 1))  # the 1 lets other threads run
            except MemoryError as error:
                outcome.set_exception(error)

        self._solver = None  # so that `close` cannot free it under the thread
        try:
            threading.Thread(target=search, daemon=True).start()
            while not wait([outcome], POLL_SECONDS).done:
                self.budget.check()
        except BaseException:
            outcome.add_done_callback(lambda _: library.delete(solver))
            raise
        self._solver = solver
        return outcome.result()
