"""The complete family of Witness panels."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, Fault
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.tutor.technique_names import FOR_PANELS
from puzzlesmith.solvers.witness.family import SolvablePanels

from ..certificates import BY_ORBITS, MINIMAL, false_claims
from ..family import Family
from ..item import Maker, Series
from ..ranges.metrics import Metric
from ..repairs.candidates import Candidates
from ..stream import Stream
from ..techniques import by_technique
from .generator import make_panel
from .kinds import BUILT_IN_PLANTERS
from .layout_claims import claimed_image, false_layout_claims, orbits_of
from .metrics import METRICS
from .options import PanelOptions
from .repair_clues import CANDIDATES
from .request_checks import request_for
from .technique_options import SUITED, check_needs


class Panels(SolvablePanels, Family[Panel]):
    options = PanelOptions
    released_defaults = MappingProxyType({"style": "free"})

    def plan(self, options: PanelOptions) -> Maker | Series:
        if options.series is None and options.teach is None:
            check_needs(options)
            return by_technique(lambda own: partial(make_panel, request_for(own)), options, FOR_PANELS, SUITED)
        for name in (name for name in ("needs", "up_to") if getattr(options, name)):
            raise RequestError(f"{name}: it would break up each series, so it cannot go with series or teach")
        from .series.generator import series_for  # few packs need it

        return series_for(options)

    def false_series_claims(self, before: Panel, panel: Panel) -> Iterator[Fault]:
        from .series.claims import false_series_claims

        return false_series_claims(before, panel)

    def false_claims(self, panel: Panel, solution: Answer, certificate: Field, budget: Budget) -> Iterator[Fault]:
        from .series.claims import false_lesson_claims

        yield from false_layout_claims(panel, certificate)
        yield from false_lesson_claims(panel, certificate, budget)
        image = claimed_image(panel, certificate) if certificate["minimal"].name() == BY_ORBITS else None
        orbits, kinds = orbits_of(panel, image) if image else (), (*MINIMAL, BY_ORBITS)
        yield from false_claims(panel, solution, certificate, budget, kinds, orbits)

    def vary(self, given: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
        """Return a random length and turns, and at times symbols: one kind alone makes the densest and sparsest."""
        aims: dict[str, Any] = {"length": stream.between(10, 100) / 100, "turns": stream.between(0, 100) / 100}
        kinds = {"symbols": stream.choice(("breaks", "dots", "triangles", "dots,pieces"))} if stream.chance(0.4) else {}
        aims |= {"style": "free"} if stream.chance(0.5) else {}  # a line between corners cannot be very short
        return {} if "line" in given or "around" in given else aims if "colors" in given else aims | kinds

    def cost(self, panel: Panel) -> float:
        cells, symbol_types = len(panel.geometry.cells), set(map(type, panel.symbols))
        is_slow = any(planter.acts_on_others and planter.clue in symbol_types for planter in BUILT_IN_PLANTERS)
        return (1.5 + cells / 8 + cells**2 / 400) * (3 if is_slow else 1)

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    def candidates(self) -> Candidates:
        return CANDIDATES
