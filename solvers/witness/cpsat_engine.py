"""Listing a panel's solutions with CP-SAT."""

from __future__ import annotations

from collections.abc import Generator

from ortools.sat.python.cp_model import CpModel

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import first_of_equals
from puzzlesmith.puzzles.witness.line import Drawing
from puzzlesmith.puzzles.witness.regions import cells_by_region, regions_of

from ..budget import Budget
from ..cpsat import solve
from .cpsat.circuit import Circuit
from .cpsat.clues import ClueModel
from .cpsat.forest import Forest
from .kinds import BY_RANK


def solutions(panel: Panel, budget: Budget) -> Generator[Answer, None, None]:
    model, geometry, marks = CpModel(), panel.geometry, panel.marks
    circuit = Circuit(model, panel)
    clues = ClueModel(forest := Forest(circuit, budget))
    for kind in BY_RANK:
        kind.add_constraints(clues)
    while solver := solve(model, budget):
        path = circuit.path_in(solver)
        drawing = Drawing(geometry, path, panel.mirror)
        regions = list(regions_of(panel, drawing, marks.dots, marks.symbols, budget.check))
        if forest.cut_strays(solver) or any(kind.refine_constraints(clues, solver, regions) for kind in BY_RANK):
            continue
        yield first_of_equals(panel, path, marks, budget.check)
        if panel.unique_up_to:
            forest.forbid(cells_by_region(panel, drawing, marks.dots))
        else:
            circuit.forbid(path)
