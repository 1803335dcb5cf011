"""What the solvers need to know of one kind of clue."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlesmith.puzzles.witness.clue import Clue, Region
from puzzlesmith.puzzles.witness.panel import Panel

from ..propagation import Glance, Known
from ..sat.gates import both
from .counting.regions import CountingRegions
from .regions import Regions
from .selectors import Selectors
from .track_facts import TrackFacts
from .windows.window import Window

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver

    from .cpsat.clues import ClueModel


class EliminatorsRegion(NamedTuple):
    """The region of the eliminator in `cell`, if it is `present`. Any pair that cancels there implies `cancelling`."""

    regions: Regions
    cell: int
    present: int
    cancelling: int

    def holds(self, spot: int) -> int:
        """Return a literal: the spot is in this region."""
        return self.regions.same(self.cell, spot)

    def has(self, spot: int, literal: int) -> int:
        """Return a literal: the spot is in this region, and this literal is true."""
        self.regions.sat.budget.check()
        return both(self.regions.sat, literal, self.holds(spot))


class SymbolEncoding(ABC):
    """One kind's clauses for the SAT engine, and its constraints for CP-SAT. The two share nothing."""

    @abstractmethod
    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        """Add clauses that make each clue of this kind hold if it is binding."""

    @abstractmethod
    def add_constraints(self, clues: ClueModel) -> None:
        """Make each clue of this kind hold if it stays, and say when it is `faulty`."""

    def add_sums(self, regions: CountingRegions, clues: Selectors) -> None:
        """Add the same for the solver that takes sums. Most kinds have no use for those."""
        self.add_clauses(regions, clues)

    def eliminate_only_faults(self, regions: Regions, clues: Selectors) -> None:
        """For a kind whose faults are hard: add clauses that let a clue be eliminated only if it is a fault."""

    def eliminate_soft_faults(self, region: EliminatorsRegion, clues: Selectors) -> None:
        """For a kind whose faults are soft: the same within one region, where to cancel every fault must go."""

    def is_exact(self, panel: Panel) -> bool:
        """Return whether the clauses say all that the rule does. If not, the checker judges each assignment."""
        return True

    def refine_constraints(self, clues: ClueModel, solver: CpSolver, regions: Sequence[Region]) -> bool:
        """Add constraints against what CP-SAT's solution gets wrong about this kind, and return if it did."""
        return False

    def glances(self, track: TrackFacts, known: Known) -> Iterator[Glance]:
        """Yield what a player sees at once from clues of this kind."""
        return iter(())


class PlainEncoding(SymbolEncoding):
    """A kind that a plain panel may have, and that a window can therefore hold."""

    clue: type[Clue]

    @abstractmethod
    def selectors_in(self, window: Window, clues: Mapping[int, Any]) -> dict[int, int]:
        """Return, by spot, a literal that makes each of these clues hold."""
