"""A number puzzle's certificate."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlesmith.puzzles import Fault
from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.polyomino.greedy import Lures
from puzzlesmith.solvers.polyomino.placements import Game, placements_of
from puzzlesmith.solvers.polyomino.search import NAME

from ..item import Item


def certified(puzzle: NumberPuzzle, game: Game) -> Item:
    """Return the item for a game that the search has proved to be the only best one."""
    table = placements_of(puzzle)
    solution, scores = table.answer(puzzle, game), table.scores(list(puzzle.number_at.values()))
    if puzzle.find_faults(solution) or (best := puzzle.total_score(solution)) != scores[list(game)].sum():
        raise SolverFault("the search and the plain scorer disagree")
    trap = Lures(table, game).first(scores)
    lure = trap and {"after": trap[0], "cells": list(table.spelled(trap[1])[1])}
    return Item(puzzle, solution, {"engine": NAME, "best": best, "bound": puzzle.bound, "lure": lure})


def false_claims(puzzle: NumberPuzzle, solution: Answer, certificate: Field, budget: Budget) -> Iterator[Fault]:
    """Yield each false claim of the certificate, for a solution that is proved to be the only best one."""
    certificate.only(("engine", "best", "bound", "lure"))
    for key, true in ("best", puzzle.total_score(solution)), ("bound", puzzle.bound):
        if certificate[key].value != true:
            yield Fault(f"{key}-false", (), f"its {key} score is {true}, and not as stated")
    if certificate["lure"].present:
        after, cells = certificate["lure"]["after"].whole(), certificate["lure"]["cells"]
        with cells.blamed():
            lure = puzzle.read_answer([cells.value])
        ranked = sorted(filter(None, solution), key=lambda piece: -puzzle.total_score((piece,)))
        if not 0 <= after < len(ranked) or puzzle.check([*ranked[:after], *lure]):
            yield Fault("lure-false", (), "its lure is no move that could be made then")
        elif puzzle.total_score(lure) <= puzzle.total_score((ranked[after],)):
            yield Fault("lure-false", (), "its lure scores no more than the solution's next piece")
    elif certified(puzzle, tuple(placements_of(puzzle).laid_in(solution))).certificate["lure"]:
        yield Fault("lure-false", (), "greedy play is said to be able to win, and cannot")
