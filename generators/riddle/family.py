"""The complete family of riddles, and its presets: zebra puzzles and logic grids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.riddle.layouts import read_layout
from puzzlesmith.solvers.riddle.family import SolvableRiddles
from puzzlesmith.solvers.tutor.technique_names import FOR_RIDDLES

from ..family import Family
from ..item import Maker, WordingMaker
from ..ranges.metrics import Metric
from ..repairs.candidates import Candidates
from ..stream import Stream
from ..techniques import by_technique
from .certificates import false_claims
from .generator import make_riddle
from .grid.theme_names import STREET
from .metrics import METRICS
from .options import FOR_GRIDS, FOR_PADS, RiddleOptions
from .repair_clues import CANDIDATES
from .request import request_for

# Beyond these, a cross-off grid no longer fits a page.
MOST_HOUSES, MOST_ZEBRA_SETS = 10, 8

ONLY_IN_GRIDS = ("either-or", "pairs", "if-then", "no-overlap")  # of the techniques
MATCHES = ["same_pad", "different_pad"]
# By technique: the kinds of clue that bring it about, and no harder one.
SUITED = {
    **{name: {"kinds": MATCHES} for name in ("given", "only-place", "carry-over")},
    "either-or": {"kinds": [*MATCHES, "either"]},
    "pairs": {"kinds": [*MATCHES, "pairs"]},
    "if-then": {"kinds": [*MATCHES, "if_then"]},
}


def zebra(options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the zebra preset's defaults: five sets and, unless a level is given, five houses in a row.

    It is a logic grid, unless the options ask for what only a riddle on pads can be.
    """
    defaults = {"sets": 5} | ({} if "level" in options else {"layout": "5x1"})
    if any(options.get(name) for name in FOR_PADS):
        return defaults
    given = Field(defaults | dict(options))
    layout, sets = read_layout(given["layout"]), given["sets"].whole()
    fits = layout.is_line and 1 < len(layout) <= MOST_HOUSES and 1 < sets <= MOST_ZEBRA_SETS
    return defaults | ({"theme": STREET} if fits else {})


def grid(options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the grid preset's defaults. A setter's theme may be smaller, so with one the size is left to it."""
    return {} if "theme" in options else {"categories": 4, "items": 5}


def maker_for(options: RiddleOptions) -> Maker:
    if options.is_for_a_grid:
        from . import grid_request  # the grammar takes a while to load
        from .grid.generator import make_grid

        return WordingMaker(partial(make_grid, grid_request.request_for(options), options.difficulty))
    return WordingMaker(partial(make_riddle, request_for(options), options.difficulty))


class Riddles(SolvableRiddles, Family[Riddle]):
    options = RiddleOptions
    presets = MappingProxyType({"zebra": zebra, "grid": grid})
    false_claims = staticmethod(false_claims)

    def grids(self) -> Any:
        from .grid.family import Grids

        return Grids()

    def plan(self, options: RiddleOptions) -> Maker:
        if options.needs in (("neighbors",) if options.is_for_a_grid else ONLY_IN_GRIDS):
            whose = "riddles on pads" if options.is_for_a_grid else "logic grids; generate a grid"
            raise RequestError(f"needs: {options.needs} is a technique only for {whose}")
        return by_technique(maker_for, options, FOR_RIDDLES, SUITED)

    def vary(self, given: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
        """Return a few random kinds of clue, including one that can name a pad and so fix any answer."""
        if given.get("level") == 1 or given.get("fewest"):
            return {}
        others = FOR_GRIDS if given.keys() & {"categories", "items", "theme"} else KINDS
        kinds = [
            stream.choice(("same_pad", "different_pad")),
            *stream.shuffled(others)[: stream.choice((0, 1, 2, 3, 5, 9))],
        ]
        return {"kinds": kinds}

    def cost(self, riddle: Riddle) -> float:
        """Estimate an attempt's milliseconds. Many clues for each block are weak ones, which are slow to prove."""
        blocks = len(riddle.set_index)
        return (3 + blocks**2 / 200) * max(1, len(riddle.clues) / blocks) ** 3

    def metrics(self) -> Sequence[Metric]:
        return METRICS

    def candidates(self) -> Candidates:
        return CANDIDATES
