"""Listing a panel's solutions with CP-SAT."""

from __future__ import annotations

from collections.abc import Generator

from ortools.sat.python.cp_model import CpModel

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import first_of_equals
from puzzlesmith.puzzles.witness.line import Drawing
from puzzlesmith.puzzles.witness.regions import regions_of
from puzzlesmith.puzzles.witness.rules import check_region, tiles_in

from ...budget import Budget
from ...cpsat import solve
from .circuit import Circuit
from .forest import Forest
from .symbols import Symbols
from .tiles import add_tiles


def solutions(panel: Panel, budget: Budget) -> Generator[Answer, None, None]:
    model, geometry, marks = CpModel(), panel._geometry, panel._marks
    circuit = Circuit(model, panel)
    symbols = Symbols(Forest(circuit, budget))
    add_tiles(symbols)
    relaxed = symbols.eliminators or panel.rules.negatives_overhang
    while solver := solve(model, budget):
        path = circuit.path_in(solver)
        regions = regions_of(panel, Drawing(geometry, path, panel._mirror), marks.dots, marks.symbols, budget.check)
        # Only where there are tiles may the model allow too much. Any other fault is for `verify` to catch.
        wrong = next((each for each in regions if relaxed and tiles_in(each) and check_region(each)), None)
        if wrong is None:
            yield first_of_equals(panel, path, marks, budget.check)
            circuit.forbid(path)
            continue
        track = {other for spot in wrong.spots for other in (spot, *geometry.touching[spot]) if other in circuit.own}
        facts = [table[spot] for spot in sorted(track) for table in (circuit.covered, circuit.wall)]
        model.add_bool_or([~fact if solver.boolean_value(fact) else fact for fact in facts])
