"""A number puzzle in the making: its pieces and planted answer are fixed, and its numbers are not."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.answers import arranged
from puzzlesmith.puzzles.polyomino.pieces import tray_of
from puzzlesmith.puzzles.shapes import Square, shape_of
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.difficulty import Difficulty
from puzzlesmith.solvers.polyomino.greedy import Lures
from puzzlesmith.solvers.polyomino.placements import Game, Ints, placements_of
from puzzlesmith.solvers.polyomino.search import Search
from puzzlesmith.solvers.polyomino.tutor import score_of

from .request import Request

REMEMBERED = 64


class Draft:
    """The pieces and the planted game. Its methods take scores, and numbers are listed by cell, in reading order."""

    def __init__(self, request: Request, patches: Sequence[Sequence[Square]], budget: Budget) -> None:
        pieces = request.shapes or tray_of(map(shape_of, patches), request.turn, request.flip)
        self.blank = NumberPuzzle(((1,) * request.width,) * request.height, pieces, request.turn, request.flip)
        self.table, self.budget = placements_of(self.blank), budget
        self.planted = tuple(self.table.laid_in(arranged(self.blank, patches)))
        self.patches = list(map(self.table.patch, self.planted))
        self.rivals: list[list[int]] = []  # games that have matched the planted one before, and are likely to again
        self._lures = Lures(self.table, self.planted)

    def rival(self, scores: Ints) -> Game | None:
        """Return another game that scores as much as the planted one. None is a proof that there is none."""
        search = Search(self.table, scores, self.budget)
        search.floor = search.total(self.planted)
        for game in self.rivals:
            if scores[game].sum() >= search.floor:
                return tuple(game)
        found = next((game for game in search.games() if set(game) != set(self.planted)), None)
        if found is not None:
            self.rivals = [list(found), *self.rivals[:REMEMBERED]]
        return found

    def lures(self, scores: Ints) -> list[float]:
        """Return, for each move of the planted game, the best other move's score over its own. Above 1 is a trap."""
        return [other / max(own, 1) for own, _, other in self._lures(scores)]

    def grade(self, scores: Ints) -> str:
        return Difficulty(round(score_of(list(self._lures(scores))), 1)).grade
