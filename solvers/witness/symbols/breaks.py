"""Breaks: neither line uses a broken edge."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness.symbols.breaks import Break
from puzzlesmith.solvers.propagation import Glance, Known

from ..regions import Regions
from ..selectors import Selectors
from ..symbol_encoding import PlainEncoding
from ..track_facts import TrackFacts
from ..windows.window import Window

if TYPE_CHECKING:
    from ..cpsat.clues import ClueModel


class BreakEncoding(PlainEncoding):
    clue = Break

    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        for gap in clues.of(Break):
            regions.sat.add([-gap.binding, -regions.line.covered[gap.spot]])

    def selectors_in(self, window: Window, clues: Mapping[int, Break]) -> dict[int, int]:
        return {edge: -window.drawn[edge] for edge in clues}

    def add_constraints(self, clues: ClueModel) -> None:
        for edge in sorted(clues.panel.marks.breaks):
            clues.model.add(clues.circuit.covered[edge] == 0)

    def glances(self, track: TrackFacts, known: Known) -> Iterator[Glance]:
        for position, spot, _ in track.placed(Break):
            yield (position,), track.forced_at(spot, 0, known)
