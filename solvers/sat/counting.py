"""A SAT solver that takes sums as they are, where MiniSat needs them spelled out as clauses. It is Gluecard 4.1."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterable, Sequence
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
        is_counted = self.budget.propagations < math.inf and self.budget.deadline == math.inf
        is_quick = self.slice == FIRST_SLICE and self.variables <= MAX_SMALL
        found = super().search(assumptions) if is_counted or is_quick else self.search_in_a_thread(assumptions)
        self.slice = SLICE if found is None else self.slice
        return found

    def search_in_a_thread(self, assumptions: Sequence[int]) -> bool | None:
        """Gluecard heeds its limit only when it restarts, which can take seconds. A timeout or Ctrl-C cannot wait.

        The thread is then left to reach that restart. Whichever of the two ends last frees the solver.
        """
        library, solver, results = self._library, self._solver, list[bool | None]()
        thread = threading.Thread(target=lambda: results.append(library.solve_lim(solver, assumptions, 0, 1)))
        thread.daemon, self._solver = True, None  # so that `close` does not free it under the thread
        try:
            thread.start()
            while thread.join(POLL_SECONDS) or thread.is_alive():
                self.budget.check()
        except BaseException:
            threading.Thread(target=lambda: (thread.join(), library.delete(solver)), daemon=True).start()
            raise
        self._solver = solver
        if not results:
            raise MemoryError("the SAT solver ran out of memory")
        return results[0]
