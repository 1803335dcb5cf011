"""The first engine: a set packing model for CP-SAT, cut down by the grouping bound."""

from __future__ import annotations

from collections.abc import Generator

import numpy as np
from ortools.sat.python.cp_model import CpModel

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget
from ..cpsat import solve
from .placements import Game, Ints, Placements, placements_of
from .upper_bounds import upper_bounds_of

# The linear relaxation is nearly exact here, so it is given whole and at once; what else CP-SAT tries costs time.
TUNING = {
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "add_cg_cuts": False,  # of the cuts, only those from cliques repay their cost
    "add_mir_cuts": False,
    "add_zero_half_cuts": False,
    "use_sat_inprocessing": False,
    "boolean_encoding_level": 0,
    "merge_at_most_one_work_limit": 0,
}


class Packing:
    """A variable for each of the `live` placements: at most one on a cell, and no more of a kind than there are."""

    def __init__(self, table: Placements, scores: Ints, live: Ints, floor: int, budget: Budget) -> None:
        self.live, self.budget, self.model = live, budget, CpModel()
        proto = self.model.proto  # filled directly, which is several times as fast as through expressions
        for _ in range(len(live)):
            proto.variables.add().domain.extend((0, 1))
        for limit, users in zip([1] * len(table.squares) + table.stock.tolist(), table.by_cell(live), strict=True):
            budget.check()
            if limit == 1 < len(users):
                proto.constraints.add().at_most_one.literals.extend(users)
            elif limit < len(users):
                linear = proto.constraints.add().linear
                linear.vars.extend(users)
                linear.coeffs.extend([1] * len(users))
                linear.domain.extend((0, limit))
        proto.objective.vars.extend(range(len(live)))
        proto.objective.coeffs.extend((-scores[live]).tolist())  # it minimizes
        proto.objective.domain.extend((-max(int(scores[live].sum()), floor), -floor))

    def best(self) -> Game | None:
        solver = solve(self.model, self.budget, **TUNING)
        return None if solver is None else tuple(self.live[np.flatnonzero(solver.response_proto.solution)].tolist())

    def forbid(self, game: Game) -> None:
        """Rule out exactly this game. Another may add a piece that scores nothing."""
        positions, laid = np.arange(len(self.live)), np.isin(self.live, game)
        self.model.proto.constraints.add().bool_or.literals.extend(np.where(laid, ~positions, positions).tolist())


def solutions(puzzle: NumberPuzzle, budget: Budget) -> Generator[Answer, None, None]:
    table = placements_of(puzzle)
    scores = table.scores(list(puzzle.number_at.values()))
    ceiling = upper_bounds_of(puzzle, table, scores, budget)

    def packing(floor: int) -> Packing:
        """Return the model for games that reach the floor, without placements that lose points."""
        live = np.flatnonzero((scores >= 0) & (True if ceiling is None else ceiling >= floor))
        return Packing(table, scores, live, floor, budget)

    def total(game: Game) -> int:
        return int(scores[list(game)].sum())

    game: Game | None
    if puzzle.solution is not None and not puzzle.solution_faults():
        # If nothing else does as well as the record's own solution, one search proves both best and only.
        own = tuple(each for each in table.laid_in(puzzle.solution) if scores[each] >= 0)
        (model := packing(total(own))).forbid(own)
        if (game := model.best()) is None or total(game) == total(own):
            yield table.answer(puzzle, own)
        else:
            model = packing(total(game))
    # Few placements can be in a game that reaches the bound, so that is tried first.
    elif ceiling is None or (game := (model := packing(int(ceiling.max(initial=0)))).best()) is None:
        if (game := packing(0).best()) is None:
            raise SolverFault("CP-SAT found no placement, though laying nothing is one")
        model = packing(total(game))
    while game is not None:
        yield table.answer(puzzle, game)
        model.forbid(game)
        game = model.best()
