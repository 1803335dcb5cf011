"""Dots: each is covered unless it is eliminated, and never by the line of the other color."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from puzzlesmith.puzzles.witness.panel import Panel
from puzzlesmith.puzzles.witness.symbols.dots import Dot
from puzzlesmith.solvers.propagation import Glance, Known

from ..regions import Regions
from ..selectors import Selectors
from ..symbol_encoding import PlainEncoding
from ..track_facts import TrackFacts
from ..windows.window import Window

if TYPE_CHECKING:
    from ..cpsat.clues import ClueModel


def barred_spot(panel: Panel, spot: int, dot: Dot) -> int | None:
    """Return the spot that the player's line must avoid, so that the wrong line does not cover this dot; or None."""
    if not panel.mirror or not dot.bars_a_line(panel):
        return None
    return panel.mirror[spot] if dot.color == "blue" else spot


class DotEncoding(PlainEncoding):
    clue = Dot

    def add_clauses(self, regions: Regions, clues: Selectors) -> None:
        line, add, has_twin = regions.line, regions.sat.add, regions.panel.symmetry
        for dot in clues.of(Dot):
            add([-dot.binding, line.covered[dot.spot]])
            if has_twin and (barred := barred_spot(line.panel, dot.spot, dot.clue)) is not None:
                add([-dot.present, -dot.enabled, -line.own[barred]])

    def eliminate_only_faults(self, regions: Regions, clues: Selectors) -> None:
        for dot in clues.of(Dot):
            regions.sat.add([-dot.eliminated, -regions.line.covered[dot.spot]])

    def selectors_in(self, window: Window, clues: Mapping[int, Dot]) -> dict[int, int]:
        """A dot on a node takes one of the node's edges."""
        drawn, touching = window.drawn, window.geometry.touching
        return {
            spot: drawn.get(spot) or window.selector(touching[spot], [window.literals_of(touching[spot])])
            for spot in clues
        }

    def add_constraints(self, clues: ClueModel) -> None:
        for spot, dot in clues.of(Dot).items():
            clues.set_hard_fault(spot, ~clues.circuit.covered[spot])
            if (barred := barred_spot(clues.panel, spot, dot)) is not None:
                clues.model.add(clues.circuit.own[barred] == 0)

    def glances(self, track: TrackFacts, known: Known) -> Iterator[Glance]:
        for position, spot, _ in track.placed(Dot):
            yield (position,), track.forced_at(spot, 2 if spot in track.links else 1, known)
