"""The second engine for logic grids: an integer for each entry's pad, and a true-or-false variable for each clue."""

from __future__ import annotations

from collections.abc import Generator
from itertools import combinations, product

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid

from ...budget import Budget
from ...cpsat import solve


class GridModel:
    def __init__(self, grid: LogicGrid) -> None:
        self.grid, self.model, self.size = grid, CpModel(), len(grid.layout)
        self.pad_of = {entry: self.model.new_int_var(0, self.size - 1, "") for entry in grid.axis_index}
        for axis in grid.axes.values():
            self.model.add_all_different(self.pad_of[entry] for entry in axis.entries)
        for pad, entry in enumerate(grid.pad_index if grid.row else grid.entries[0]):
            self.model.add(self.pad_of[entry] == pad)

    def equal(self, one: LinearExprT, other: LinearExprT) -> IntVar:
        truth = self.model.new_bool_var("")
        self.model.add(one == other).only_enforce_if(truth)
        self.model.add(one != other).only_enforce_if(~truth)
        return truth

    def truth_of(self, clue: Clue) -> LinearExprT:
        """Return an expression that is 1 if the clue holds, and otherwise 0."""
        parts, pads = list(map(self.truth_of, clue.clues)), [self.pad_of[operand] for operand in clue.of]
        match clue.kind:
            case "same_pad" | "either":
                return self.equal(sum(self.equal(pads[0], other) for other in pads[1:]), 1)
            case "different_pad" | "neither" | "all_different":
                return self.equal(sum(self.equal(a, b) for a, b in combinations(pads, 2)), 0)
            case "pairs":
                across = sum(self.equal(a, b) for a, b in product(pads[:2], pads[2:]))
                return self.equal(across + 3 * self.equal(*pads[:2]) + 3 * self.equal(*pads[2:]), 2)
            case "not":
                return 1 - parts[0]
            case "and":
                return self.equal(sum(parts), len(parts))
            case "or":
                return 1 - self.equal(sum(parts), 0)
            case "xor":
                return self.equal(sum(parts), 1)
            case "if_then":
                return 1 - self.equal(self.equal(parts[0], 1) + self.equal(parts[1], 0), 2)
            case "iff":
                return self.equal(*parts)
        return self.comparison(clue, pads)

    def comparison(self, clue: Clue, pads: list[IntVar]) -> IntVar:
        in_order = [self.pad_of[entry] for entry in self.grid.axes[clue.category].entries]
        indexes = [self.model.new_int_var(0, self.size - 1, "") for _ in pads]
        for index, pad in zip(indexes, pads, strict=True):
            self.model.add_element(index, in_order, pad)
        truth, allowed = self.model.new_bool_var(""), set(self.grid.table_of(clue))
        rows = [(*row, int(row in allowed)) for row in product(range(self.size), repeat=len(pads))]
        self.model.add_allowed_assignments([*indexes, truth], rows)
        return truth


def solutions(grid: LogicGrid, budget: Budget) -> Generator[Answer, None, None]:
    own = GridModel(grid)
    for clue in grid.clues:
        budget.check()
        own.model.add(own.truth_of(clue) == 1)
    while solver := solve(own.model, budget):
        found = {entry: solver.value(variable) for entry, variable in own.pad_of.items()}
        yield grid.answer_for(found)
        own.model.add_forbidden_assignments(list(own.pad_of.values()), [list(found.values())])
