"""A number puzzle's neutral network, for users. The work is in `cousins`, which is slow to import."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.puzzle import PuzzleLike, as_puzzle
from puzzlesmith.solvers.budget import DEFAULT_TIMEOUT

from ..seeds import Seed
from ..stream import seed_label

if TYPE_CHECKING:
    import networkx


class Network:
    """The boards that share a puzzle's pieces, groups of numbers and best score, its own among them.

    Each *cousin* has the groups of the puzzle's solution under some tiling, in some order. With `unique`, only
    those proved to have one best placement belong. `timeout` is the seconds allowed for a count, for a graph,
    or for finding the next cousin; then `TimeoutError` says what is known.
    """

    def __init__(self, puzzle: PuzzleLike, *, unique: bool = False, timeout: float | None = DEFAULT_TIMEOUT) -> None:
        from .cousins import Cousins

        puzzle = as_puzzle(puzzle)
        if not isinstance(puzzle, NumberPuzzle):
            raise puzzle.input_error(f"only a number puzzle has variants, and this is a {puzzle.family} puzzle")
        self._cousins = Cousins(puzzle, unique, timeout)

    def __iter__(self) -> Iterator[NumberPuzzle]:
        """Yield each cousin once, lazily, with a best placement as its `solution`."""
        return self._cousins.listed()

    def total(self) -> int:
        """Return how many different boards there are, exactly."""
        return self._cousins.total()

    def sample(self, count: int, seed: Seed | None = None) -> Iterator[NumberPuzzle]:
        """Yield different cousins, each as likely as any other. Raises `RequestError` if there are too few."""
        if type(count) is not int or count < 0:
            raise RequestError(f"count: expected a whole number, not {quote(count)}")
        return self._cousins.sampled(count, seed_label(seed))

    def graph(self, limit: int = 10_000) -> networkx.Graph[NumberPuzzle]:
        """Return a graph whose nodes are cousins. Each edge's `move` is "swap", "deal" or "retile".

        It holds the whole network, and `graph.graph["whole"]` says so; or else the `limit` nearest cousins.
        """
        if type(limit) is not int or limit < 1:
            raise RequestError(f"limit: expected a whole number from 1, not {quote(limit)}")
        return self._cousins.graph(limit)
