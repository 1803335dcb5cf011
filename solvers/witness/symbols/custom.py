"""Users' own symbols. The SAT engine takes their clauses; CP-SAT takes only their rule, so it checks those clauses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness import Symbol
from puzzlesmith.puzzles.witness.boards import Grid
from puzzlesmith.puzzles.witness.clue import Clue, Region
from puzzlesmith.puzzles.witness.symbols.custom import DrawnLine, cell_spot, track_spot
from puzzlesmith.solvers.sat import gates
from puzzlesmith.solvers.sat.solver import FALSE

from ..clause_checks import require_true_clauses
from ..regions import Regions
from ..selectors import ClueLiterals, Selectors
from ..symbol_encoding import SymbolEncoding

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

    from ..cpsat.clues import ClueModel


class SatLine:
    """The `LineLiterals` of the symbol in one cell."""

    def __init__(self, regions: Regions, cell: int) -> None:
        self.regions, self.cell, self.sat = regions, cell, regions.sat
        assert isinstance(regions.panel.board, Grid)
        self.board, self.geometry = regions.panel.board, regions.geometry

    def covers(self, place: str) -> int:
        spot = track_spot(self.geometry, place)
        return FALSE if spot is None else self.regions.line.covered[spot]

    def in_region(self, cell: str) -> int:
        spot = cell_spot(self.geometry, cell)
        return FALSE if spot is None else self.regions.same(self.cell, spot)

    def at_least(self, number: int, literals: Iterable[int]) -> int:
        return gates.at_least(self.sat, number, literals)

    def exactly(self, number: int, literals: Iterable[int]) -> int:
        return gates.exactly(self.sat, number, literals)

    def any_of(self, literals: Iterable[int]) -> int:
        return gates.any_of(self.sat, literals)

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(-literal for literal in literals)


def custom_among(clues: Selectors) -> Iterator[tuple[ClueLiterals[Clue], Symbol]]:
    for kind, placed in list(clues.by_kind.items()):
        yield from ((each, each.clue) for each in placed if issubclass(kind, Symbol))


class CustomEncoding(SymbolEncoding):
    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        for placed, symbol in custom_among(clues):
            regions.sat.budget.check()
            line = SatLine(regions, placed.spot)
            require_true_clauses(symbol, line.board)
            regions.sat.extend([-placed.binding, *clause] for clause in symbol.clauses(line))

    def eliminate_only_faults(self, regions: Regions, clues: Selectors) -> None:
        for placed, symbol in custom_among(clues):
            line = SatLine(regions, placed.spot)
            regions.sat.add([-placed.eliminated, *(-line.any_of(clause) for clause in symbol.clauses(line))])

    def add_constraints(self, clues: ClueModel) -> None:
        """Nothing is said of a fault until `refine_constraints` meets one."""
        for cell in (cell for cell, symbol in clues.symbols.items() if isinstance(symbol, Symbol)):
            clues.set_hard_fault(cell, clues.model.new_bool_var(""))

    def refine_constraints(self, clues: ClueModel, solver: CpSolver, regions: Sequence[Region]) -> bool:
        """Return a rule gives the same verdict whenever the questions that it asked have the same answers."""
        found, forest, covered = False, clues.forest, clues.circuit.covered
        for region, cell, symbol in ((own, *placed) for own in regions for placed in own.clues.items()):
            if not isinstance(symbol, Symbol):
                continue
            line, faulty = DrawnLine(region), clues.faulty[cell]
            if (holds := bool(symbol.holds(line))) == solver.boolean_value(faulty):
                asked = {spot: covered[spot] if spot in covered else forest.same(cell, spot) for spot in line.asked}
                otherwise = [~asked[spot] if answer else asked[spot] for spot, answer in line.asked.items()]
                clues.model.add_bool_or([*otherwise, ~faulty if holds else faulty])
                found = True
        return found
