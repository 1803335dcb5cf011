"""A number puzzle's certificate."""

from __future__ import annotations

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.solvers.family import SolverFault
from puzzlesmith.solvers.polyomino.greedy import Lures
from puzzlesmith.solvers.polyomino.placements import Game, placements_of
from puzzlesmith.solvers.polyomino.search import NAME

from ..family import Item


def certified(puzzle: NumberPuzzle, game: Game) -> Item:
    """For a game that the search has proved to be the only best one."""
    table = placements_of(puzzle)
    solution, scores = table.answer(puzzle, game), table.scores(list(puzzle._numbers.values()))
    if puzzle._faults(solution) or (best := puzzle._score(solution)) != scores[list(game)].sum():
        raise SolverFault("the search and the plain scorer disagree")
    trap = Lures(table, game).first(scores)
    lure = trap and {"after": trap[0], "cells": list(table.spelled(trap[1])[1])}
    return Item(puzzle, solution, {"engine": NAME, "best": best, "bound": puzzle.bound, "lure": lure})
