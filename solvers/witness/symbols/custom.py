"""Users' own symbols. Both engines take their clauses, once those have been compared with their rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from puzzlesmith.puzzles.witness import Symbol
from puzzlesmith.puzzles.witness.boards import Grid
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.symbols.custom import cell_spot, track_spot
from puzzlesmith.solvers.sat import gates
from puzzlesmith.solvers.sat.solver import FALSE, TRUE

from ..clause_checks import require_true_clauses
from ..regions import Regions
from ..selectors import ClueLiterals, Selectors
from ..symbol_encoding import SymbolEncoding

if TYPE_CHECKING:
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


class CpLine:
    """The same for CP-SAT. A literal is the position of a variable in `variables`, or minus that."""

    def __init__(self, clues: ClueModel, cell: int) -> None:
        assert isinstance(clues.panel.board, Grid)
        self.clues, self.cell, self.board, self.geometry = clues, cell, clues.panel.board, clues.panel.geometry
        self.variables: list[Any] = [None, clues.model.new_constant(1)]

    def variable(self, literal: int) -> Any:
        return self.variables[literal] if literal > 0 else ~self.variables[-literal]

    def literal(self, variable: Any) -> int:
        self.variables.append(variable)
        return len(self.variables) - 1

    def covers(self, place: str) -> int:
        spot = track_spot(self.geometry, place)
        return FALSE if spot is None else self.literal(self.clues.circuit.covered[spot])

    def in_region(self, cell: str) -> int:
        spot = cell_spot(self.geometry, cell)
        return FALSE if spot is None else self.literal(self.clues.forest.whole_region(self.cell)[spot])

    def at_least(self, number: int, literals: Iterable[int]) -> int:
        model, total = self.clues.model, sum(map(self.variable, literals), 0 * self.variables[TRUE])
        enough = model.new_bool_var("")
        model.add(total >= number).only_enforce_if(enough)
        model.add(total < number).only_enforce_if(~enough)
        return self.literal(enough)

    def exactly(self, number: int, literals: Iterable[int]) -> int:
        listed = list(literals)
        return self.all_of([self.at_least(number, listed), -self.at_least(number + 1, listed)])

    def any_of(self, literals: Iterable[int]) -> int:
        return self.literal(self.clues.circuit.any_of(list(map(self.variable, literals))))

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
        for cell, symbol in clues.symbols.items():
            if isinstance(symbol, Symbol):
                line = CpLine(clues, cell)
                require_true_clauses(symbol, line.board)
                holds = line.all_of([line.any_of(clause) for clause in symbol.clauses(line)])
                clues.set_hard_fault(cell, ~line.variable(holds))
