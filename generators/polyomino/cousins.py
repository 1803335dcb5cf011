"""Which dealt boards belong to a neutral network; and listing, drawing, counting and joining them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import numpy as np

from puzzlesmith.puzzles.errors import OutOfTime, RequestError, SolverFault
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.scoring import MAX_PRODUCT, could_be_too_large
from puzzlesmith.puzzles.shapes import area_of
from puzzlesmith.solvers import verify
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.polyomino.placements import Game, Ints, placements_of
from puzzlesmith.solvers.polyomino.search import NAME, Search
from puzzlesmith.solvers.polyomino.sweep import TooManyStates

from ..stream import Stream
from .census import Census
from .certificates import certified
from .dealing import Dealer, Numbers
from .moves import Moves

if TYPE_CHECKING:
    import networkx

SOLVES_A_SECOND = 20_000  # more than any machine manages, so a count that needs more is given up at once
ESTIMATE_SECONDS = 2


class Cousins:
    """A *draw* is a tiling and a deal. A board belongs to just one: that of the first tiling that could make it."""

    def __init__(self, puzzle: NumberPuzzle, unique: bool, timeout: float | None) -> None:
        self.puzzle, self.unique, self.timeout = puzzle, unique, timeout
        self.name = puzzle.id or puzzle.source or "polyomino"
        if could_be_too_large(puzzle.number_at.values(), max(map(area_of, puzzle.pieces))):
            raise puzzle.input_error(
                f"a cousin could have a product too large for the solver: the limit is {MAX_PRODUCT:,}"
            )
        report = verify(puzzle, timeout=timeout, engine=NAME)
        if report.best is None:
            raise OutOfTime("the time ran out before its own best score was found")
        self.best, self.at_bound = report.best, report.best == puzzle.bound
        solution = puzzle.solution if report.solution_valid and puzzle.solution else report.solutions[0]
        if not any(solution):
            raise puzzle.input_error("its best placement lays no piece, so it has no groups of numbers to move")
        self.dealer, self.table = Dealer(puzzle, solution), placements_of(puzzle)
        self.tiler, self.same = self.dealer.tiler, cache(self._same)

    def restart(self, seconds: float | None) -> None:
        self.tiler.budget.deadline = Budget(seconds=seconds).deadline

    @contextmanager
    def allowed(self, task: str) -> Iterator[None]:
        self.restart(self.timeout)
        try:
            yield
        except OutOfBudget:
            raise OutOfTime(f"the time ran out while {task}") from None
        except TooManyStates:
            raise OutOfTime(f"its pieces have too many tilings for {task}") from None

    def _same(self, placement: int) -> int:
        """Return a placement of the tiler's, as the puzzle's own table numbers it."""
        return self.table.laid_in((self.tiler.table.spelled(placement)[1],))[0]

    def game_of(self, tiling: Game) -> Game:
        return tuple(map(self.same, self.dealer.pieces(tiling)))

    def keeps_score(self, numbers: Numbers, tiling: Game) -> bool:
        """Return whether no game beats the planted one.

        At the bound that is certain; off it, it is proved by search.
        """
        if self.at_bound and not self.unique:
            return True
        scores, planted = self.table.scores([numbers[cell] for cell in self.dealer.reading_order]), self.game_of(tiling)
        if self.is_plainly_beaten(planted, scores):
            return False
        search = Search(self.table, scores, self.tiler.budget, self.best + (not self.unique))
        return all(set(game) == set(planted) for game in search.games())

    def is_plainly_beaten(self, planted: Game, scores: Ints) -> bool:
        """Return whether swapping in one placement beats the planted game. That settles most boards off the bound."""
        table, gain = self.table, scores.copy()
        displaced = np.zeros(len(table), dtype=bool)
        for each in planted:
            in_the_way = ~table.apart_from(each)
            if table.stock[table.kind[each]] == 1:
                in_the_way |= table.kind == table.kind[each]
            gain -= scores[each] * in_the_way
            displaced |= in_the_way & (table.kind == table.kind[each])
        spare = np.bincount(table.kind[list(planted)], minlength=len(table.stock)) < table.stock
        return bool((gain[displaced | spare[table.kind]] > 0).any())

    def kept(self, draws: Iterable[tuple[Game, int]]) -> Iterator[tuple[Numbers, Game]]:
        for tiling, deal in draws:
            self.tiler.budget.check()
            numbers = self.dealer.dealt(tiling, deal)
            if self.keeps_score(numbers, tiling) and (
                self.unique or next(self.dealer.tilings_under(numbers)) == tiling
            ):
                yield numbers, tiling

    def in_order(self) -> Iterator[tuple[Game, int]]:
        own = self.dealer.own_tiling
        for tiling in chain([own], (each for each in self.tiler if each != own)):
            yield from ((tiling, deal) for deal in range(self.dealer.deals))

    def at_random(self, stream: Stream) -> Iterator[tuple[Game, int]]:
        for index in stream.permutation(self.tiler.numbered[0] * self.dealer.deals):
            yield self.tiler.tiling_at(index // self.dealer.deals), index % self.dealer.deals

    def cousin(self, numbers: Numbers, tiling: Game, label: str) -> NumberPuzzle:
        puzzle = self.puzzle.with_numbers([numbers[cell] for cell in self.dealer.reading_order])
        solution = self.table.answer(puzzle, self.game_of(tiling))
        if puzzle.find_faults(solution) or puzzle.total_score(solution) != self.best:
            raise SolverFault("a cousin's placement does not have its parent's score")
        extras: dict[str, Any] = {"fingerprint": puzzle.fingerprint, "cousin_of": self.name}
        if self.unique:
            extras["certificate"] = certified(puzzle, self.game_of(tiling)).certificate
        return puzzle.with_labels(id=f"{self.name}{'-unique' * self.unique}-{label}", solution=solution, extras=extras)

    def paced(self, draws: Iterable[tuple[Game, int]], label: str) -> Iterator[NumberPuzzle]:
        """Yield the cousins of these draws.

        The clock restarts for each, since the caller may take any time between them.
        """
        found = (self.cousin(*each, f"{label}{number}") for number, each in enumerate(self.kept(draws), 1))
        while True:
            with self.allowed("finding the next cousin"):
                cousin = next(found, None)
            if cousin is None:
                return
            yield cousin

    def listed(self) -> Iterator[NumberPuzzle]:
        return self.paced(self.in_order(), "v")

    def sampled(self, count: int, seed: int | str) -> Iterator[NumberPuzzle]:
        given = 0
        for cousin in islice(self.paced(self.at_random(Stream("variants", seed)), f"s{seed}-"), count):
            given += 1
            yield cousin
        if given < count:
            raise RequestError(f"{self.name} has only {given:,} such boards in its network, not {count:,}")

    def total(self) -> int:
        with self.allowed("counting its tilings"):
            draws = self.tiler.numbered[0] * self.dealer.deals
        with suppress(OutOfBudget, TooManyStates):
            if self.at_bound and not self.unique:
                return Census(self.dealer, self.tiler.budget).count()
            if draws <= SOLVES_A_SECOND * self.tiler.budget.seconds_left:
                return sum(1 for _ in self.kept(self.in_order()))
        why = (
            "it is too large" if self.at_bound and not self.unique else "each board must be solved, and it is too large"
        )
        raise OutOfTime(f"{why} to count exactly in the time. It has at most {draws:,} boards; {self.estimate(draws)}")

    def estimate(self, draws: int) -> str:
        self.restart(min(ESTIMATE_SECONDS, self.timeout or ESTIMATE_SECONDS))
        tried = hits = 0
        with suppress(OutOfBudget):
            for draw in self.at_random(Stream("estimate")):
                hits += len(list(self.kept([draw])))
                tried += 1
        return (
            f"{hits:,} of {tried:,} drawn at random belong"
            + f", which suggests {draws * hits / (tried or 1):.2g}" * (hits > 0)
        )

    def graph(self, limit: int) -> networkx.Graph[NumberPuzzle]:
        import networkx

        graph: networkx.Graph[NumberPuzzle] = networkx.Graph(whole=True)
        nodes: dict[Numbers, NumberPuzzle | None] = {}
        queue: deque[Numbers] = deque()

        def node(numbers: Numbers) -> NumberPuzzle | None:
            if numbers not in nodes and (graph.graph["whole"] or len(graph) < limit):
                nodes[numbers], tiling = None, next(self.dealer.tilings_under(numbers))
                if self.keeps_score(numbers, tiling):
                    graph.graph["whole"] = len(graph) < limit
                    if len(graph) < limit:
                        graph.add_node(cousin := self.cousin(numbers, tiling, f"n{len(graph) + 1}"))
                        nodes[numbers] = cousin
                        queue.append(numbers)
            return nodes.get(numbers)

        with self.allowed("building its graph"):
            moves = Moves(self.dealer)
            # Moves join all that can be dealt, but the boards that belong may lie in several parts.
            starts = [] if self.at_bound and not self.unique else (self.dealer.dealt(*d) for d in self.in_order())
            for start in chain([self.dealer.own], starts):
                self.tiler.budget.check()
                node(start)
                while queue:
                    here = node(numbers := queue.popleft())
                    for move, reached in moves.open_to(numbers):
                        if reached != numbers and here and (there := node(reached)) and not graph.has_edge(here, there):
                            graph.add_edge(here, there, move=move)
                if not graph.graph["whole"]:
                    break
        return graph
