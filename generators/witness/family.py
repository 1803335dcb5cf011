"""The complete family of Witness panels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.solvers.witness.family import SolvablePanels

from ..family import Family
from ..item import Maker
from ..ranges.metrics import Metric
from ..repairs.candidates import Candidates
from ..stream import Stream
from .generator import make_panel
from .grading import make_graded_panel
from .kinds import BUILT_IN_PLANTERS
from .metrics import METRICS
from .options import PanelOptions
from .repair_clues import CANDIDATES
from .request import request_for


class Panels(SolvablePanels, Family[Panel]):
    options = PanelOptions

    def plan(self, options: PanelOptions) -> Maker:
        request, grade = request_for(options), options.difficulty
        return partial(make_graded_panel, request, grade) if grade else partial(make_panel, request)

    def vary(self, given: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
        """Return a random length and turns, and at times symbols: one kind alone makes the densest and sparsest."""
        aims = {"length": stream.between(10, 100) / 100, "turns": stream.between(0, 100) / 100}
        kinds = {"symbols": stream.choice(("breaks", "dots", "triangles", "dots,pieces"))} if stream.chance(0.4) else {}
        return {} if "line" in given or "around" in given else aims if "colors" in given else aims | kinds

    def cost(self, panel: Panel) -> float:
        cells, symbol_types = len(panel.geometry.cells), set(map(type, panel.symbols))
        is_slow = any(planter.acts_on_others and planter.clue in symbol_types for planter in BUILT_IN_PLANTERS)
        return (1.5 + cells / 8 + cells**2 / 400) * (3 if is_slow else 1)

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    def candidates(self) -> Candidates:
        return CANDIDATES
