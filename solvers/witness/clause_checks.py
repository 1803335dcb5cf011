"""Checking that a user's symbol has clauses that mean its rule: stronger ones would give a wrong "unique"."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import combinations

from puzzlesmith.puzzles.errors import PuzzleError
from puzzlesmith.puzzles.witness import Symbol
from puzzlesmith.puzzles.witness.boards import Grid, geometry_of
from puzzlesmith.puzzles.witness.symbols.custom import cell_spot, track_spot

from ..sat.solver import FALSE, TRUE

MOST_TRIED_IN_FULL = 8  # questions, up to which every way of answering them is tried
SAMPLES = 256  # ways that are tried otherwise


class Supposed:
    """A `LineView` that says yes at just the spots in `true`, as perhaps no line would. It notes each question."""

    def __init__(self, symbol: Symbol, board: Grid, true: Set[int]) -> None:
        self.at, self.board, self.geometry, self.true = symbol.at, board, geometry_of(board), true
        self.asked: set[int] = set()

    def covers(self, place: str) -> bool:
        return self.answer(track_spot(self.geometry, place))

    def in_region(self, cell: str) -> bool:
        return cell == self.at or self.answer(cell_spot(self.geometry, cell))

    def answer(self, spot: int | None) -> bool:
        self.asked.update(() if spot is None else (spot,))
        return spot in self.true


class SupposedLiterals:
    """The same as `LineLiterals`, each of which is TRUE or FALSE."""

    def __init__(self, view: Supposed) -> None:
        self.view, self.board = view, view.board

    def covers(self, place: str) -> int:
        return TRUE if self.view.covers(place) else FALSE

    def in_region(self, cell: str) -> int:
        return TRUE if self.view.in_region(cell) else FALSE

    def at_least(self, number: int, literals: Iterable[int]) -> int:
        return TRUE if list(literals).count(TRUE) >= number else FALSE

    def exactly(self, number: int, literals: Iterable[int]) -> int:
        return TRUE if list(literals).count(TRUE) == number else FALSE

    def any_of(self, literals: Iterable[int]) -> int:
        return self.at_least(1, literals)

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(-literal for literal in literals)


@lru_cache(maxsize=4096)
def require_true_clauses(symbol: Symbol, board: Grid) -> None:
    """Raise `PuzzleError` if the symbol's rule and clauses disagree on some way of answering their questions."""
    asked: set[int] = set()
    while (more := questions_met(symbol, board, sorted(asked))) - asked:
        asked |= more


def questions_met(symbol: Symbol, board: Grid, spots: Sequence[int]) -> set[int]:
    """Compare the rule with the clauses on ways of answering at these spots, and return all that either asked about."""
    asked: set[int] = set()
    for true in settings_of(spots):
        view = Supposed(symbol, board, true)
        satisfied = [TRUE in list(clause) for clause in symbol.clauses(SupposedLiterals(view))]
        if (holds := bool(symbol.holds(view))) != all(satisfied):
            places = " ".join(view.geometry.places(true)) or "nowhere"
            raise PuzzleError(
                f"the clauses of the {symbol.kind}{symbol.qualifier()} at {symbol.at} do not mean its rule. They are"
                f" {not holds} and `holds` is {holds}, where `covers` and `in_region` say yes at just: {places}"
            )
        asked |= view.asked
    return asked


def settings_of(spots: Sequence[int]) -> Iterator[set[int]]:
    """Yield every subset of a few spots; or of many, a fixed sample with some of each size."""
    if len(spots) <= MOST_TRIED_IN_FULL:
        yield from (set(some) for size in range(len(spots) + 1) for some in combinations(spots, size))
    else:
        chance = random.Random(0)
        yield from (set(chance.sample(spots, number % (len(spots) + 1))) for number in range(SAMPLES))
