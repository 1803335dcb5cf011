"""What can be measured of a number puzzle with its solution."""

from __future__ import annotations

import math

import numpy as np

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.scoring import score_of
from puzzlesmith.puzzles.shapes import area_of
from puzzlesmith.solvers.polyomino.greedy import Lures
from puzzlesmith.solvers.polyomino.placements import placements_of

from ..ranges.metrics import Metric


def scores(puzzle: NumberPuzzle) -> list[int]:
    return [max(score_of(group), 0) for group in puzzle.numbers_under(puzzle.solution or ()) if group]


def greed(puzzle: NumberPuzzle) -> float:
    table = placements_of(puzzle)
    worth, total = table.scores(list(puzzle.number_at.values())), 0
    live, stock = np.flatnonzero(worth > 0), table.stock
    while len(live):
        total += int(worth[move := int(live[worth[live].argmax()])])
        live, stock = table.after(move, live, stock)
    if total > (best := sum(scores(puzzle))):
        raise puzzle.input_error("greedy play beats its solution, which is therefore not the best")
    return total / best if best else 1


def traps(puzzle: NumberPuzzle) -> float:
    table = placements_of(puzzle)
    lures = Lures(table, tuple(table.laid_in(puzzle.solution or ())))
    trapped = [other > own for own, _, other in lures(table.scores(list(puzzle.number_at.values())))]
    return sum(trapped) / max(len(trapped), 1)


def top(puzzle: NumberPuzzle) -> float:
    return max(own := scores(puzzle), default=0) / max(sum(own), 1)


def tightness(puzzle: NumberPuzzle) -> float:
    if puzzle.bound is None:
        raise puzzle.input_error("it has no grouping bound")
    return sum(scores(puzzle)) / puzzle.bound if puzzle.bound else 1


def compactness(puzzle: NumberPuzzle) -> float:
    return sum(area_of(piece) / (len(piece) * len(piece[0])) for piece in puzzle.pieces) / max(len(puzzle.pieces), 1)


def pieces(puzzle: NumberPuzzle) -> float:
    return len(puzzle.pieces)


METRICS = (
    Metric("greed", greed, help="The share of the best score that greedy play gets, taking the first of any tie."),
    Metric("traps", traps, help="The share of the solution's moves at which another would score more at once."),
    Metric("top", top, help="The share of the best score that comes from one piece."),
    Metric("tightness", tightness, help="The best score, as a share of the grouping bound."),
    Metric("compactness", compactness, help="How much of its box the mean piece fills."),
    Metric("pieces", pieces, 0, math.inf, middle=8, help="How many pieces there are."),
)
