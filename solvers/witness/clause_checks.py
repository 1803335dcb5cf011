"""Comparing the clauses of a user's symbol with its rule, since stronger clauses would give a wrong "unique"."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import combinations, product

from puzzlesmith.puzzles.errors import PuzzleError
from puzzlesmith.puzzles.puzzle import Tick, no_limit
from puzzlesmith.puzzles.witness import Symbol
from puzzlesmith.puzzles.witness.boards import Grid, geometry_of, lattice_point
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.symbols.custom import cell_spot, track_spot

from ..sat.solver import FALSE, TRUE

# Places asked about, up to which every way of answering is tried: before any solving, and in an audit.
MAX_EXHAUSTIVE, MAX_AUDITED = 8, 16
SAMPLES = 256  # of each sort, that are tried otherwise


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
def require_true_clauses(symbol: Symbol, board: Grid) -> frozenset[int]:
    """Return the spots that the symbol asks about. Raises `PuzzleError` if its rule and its clauses disagree."""
    asked: set[int] = set()
    while (more := compare_on(symbol, board, subsets_to_try(sorted(asked), board, symbol.at))) - asked:
        asked |= more
    return frozenset(asked)


def is_fully_compared(symbol: Symbol, board: Grid, tick: Tick) -> bool:
    """Return whether the rule and the clauses agree on every way of answering, or False if there are too many ways.

    Raises `PuzzleError` if they disagree.
    """
    spots = require_true_clauses(symbol, board)
    return len(spots) <= MAX_AUDITED and compare_on(symbol, board, every_subset(sorted(spots)), tick) <= spots


def compare_on(symbol: Symbol, board: Grid, subsets: Iterable[set[int]], tick: Tick = no_limit) -> set[int]:
    """Compare the rule with the clauses, saying yes at each of these sets of spots. Return all spots asked about."""
    asked: set[int] = set()
    for true in subsets:
        tick()
        view = Supposed(symbol, board, true)
        satisfied = [TRUE in clause for clause in clauses_of(symbol, SupposedLiterals(view))]
        if (holds := bool(symbol.holds(view))) != all(satisfied):
            places = " ".join(view.geometry.places(true | {view.geometry.spot[symbol.at]}))
            raise PuzzleError(
                f"the clauses of the {symbol.kind}{symbol.qualifier()} at {symbol.at} do not mean its rule. They are"
                f" {not holds} and `holds` is {holds}, where `covers` and `in_region` say yes at just: {places}"
            )
        asked |= view.asked
    return asked


def clauses_of(symbol: Symbol, line: SupposedLiterals) -> list[list[int]]:
    """Return the symbol's clauses as lists. Raises `PuzzleError` unless they hold only literals that `line` gave."""
    given = symbol.clauses(line)
    clauses = list(given) if isinstance(given, Iterable) else [given]
    if all(isinstance(clause, Iterable) for clause in clauses):
        listed = [list(clause) for clause in clauses]
        if all(type(literal) is int and literal in (TRUE, FALSE) for clause in listed for literal in clause):
            return listed
    example = '[[line.covers("1,0"), -line.covers("1,2")]]'
    raise PuzzleError(f"the {symbol.kind}'s `clauses` must return a list of lists of literals, such as {example}")


def every_subset(spots: Sequence[int]) -> Iterator[set[int]]:
    return (set(some) for size in range(len(spots) + 1) for some in combinations(spots, size))


def subsets_to_try(spots: Sequence[int], board: Grid, cell: str) -> Iterator[set[int]]:
    """Yield every subset of a few spots. Of many, yield a fixed sample: some of each size, and some that lines give."""
    if len(spots) <= MAX_EXHAUSTIVE:
        yield from every_subset(spots)
        return
    chance = random.Random(0)
    yield from (set(chance.sample(spots, number % (len(spots) + 1))) for number in range(SAMPLES))
    yield from (outlined.intersection(spots) for outlined in outlined_regions(board, cell))


@lru_cache(maxsize=64)
def outlined_regions(board: Grid, cell: str) -> list[set[int]]:
    """Return a sample of regions that hold this cell, each with the edges and nodes round it.

    A random set of cells is hardly ever a rectangle, or even connected, and those are what rules ask for.
    """
    geometry, chance = geometry_of(board), random.Random(0)
    regions = [*sampled_rectangles(board, cell, chance), *grown_regions(geometry, geometry.spot[cell], chance)]
    outlined = []
    for cells in dict.fromkeys(regions):
        edges = [edge for own in cells for edge, other in geometry.across[own] if other not in cells]
        outlined.append({*cells, *edges, *(node for edge in edges for node in geometry.ends.get(edge, ()))})
    return outlined


def sampled_rectangles(board: Grid, cell: str, chance: random.Random) -> Iterator[frozenset[int]]:
    """Yield the rectangles of cells that hold this one, or a sample of them if there are many."""
    x, y = lattice_point(cell)
    spans = range(1, x + 1, 2), range(x, board.columns, 2), range(1, y + 1, 2), range(y, board.rows, 2)
    corners = list(product(*spans))
    for left, right, top, bottom in chance.sample(corners, min(len(corners), SAMPLES)):
        rows, columns = range(top, bottom + 1, 2), range(left, right + 1, 2)
        yield frozenset(row * board.columns + column for row in rows for column in columns)


def grown_regions(geometry: Geometry, first: int, chance: random.Random) -> Iterator[frozenset[int]]:
    """Yield connected sets of cells of many sizes, each grown at random from the first."""
    for number in range(SAMPLES):
        cells = [first]
        for _ in range(3 * (number % 32)):
            beside = [other for _, other in geometry.across[chance.choice(cells)] if other not in cells]
            cells += chance.sample(beside, min(1, len(beside)))
        yield frozenset(cells)
