"""Planting a user's own symbol: in each free cell, one of its candidates that holds."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.puzzle import no_limit
from puzzlesmith.puzzles.witness import Symbol
from puzzlesmith.puzzles.witness.boards import Grid
from puzzlesmith.puzzles.witness.clue import Clue, Region
from puzzlesmith.puzzles.witness.symbols.custom import DrawnLine

from ..draft import Draft, Route
from ..lines.line_set import LineSet
from ..planter import CellFiller, Planter, Setting
from ..sketch import Clues, Sketch


class CustomPlanter(Planter):
    clue: type[Symbol]
    fills = has_victims = has_lone_victims = is_slow_to_sift = True
    sifting_cost = 2000
    share = 2.0

    def __init__(self, clue: type[Symbol]) -> None:
        self.clue = clue

    def candidates(
        self, draft: Draft | Sketch, cell: int, keeping: Route | None, breaking: Route | None
    ) -> Iterator[Symbol]:
        """Yield, in random order, the cell's candidates that one route keeps and another breaks."""
        assert isinstance(draft.frame.board, Grid)
        for symbol in draft.stream.shuffled(self.clue.candidates(draft.frame.board, draft.place(cell))):
            if (not keeping or holds_for(symbol, keeping, cell)) and not (
                breaking and holds_for(symbol, breaking, cell)
            ):
                yield symbol

    def near_misses(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> list[list[Clue]]:
        return [[symbol] for other in setting.near for symbol in self.candidates(draft, other, draft.line, decoy)]

    def victims(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> Iterator[tuple[int, list[Clue]]]:
        return ((cell, [symbol]) for symbol in self.candidates(draft, cell, decoy, draft.line))

    def lone_victims(self, draft: Draft, cells: list[int], homes: list[int], setting: Setting) -> list[Clue]:
        return list(islice(self.candidates(draft, homes.pop(), None, draft.line), 1)) if len(homes) >= 2 else []

    def cell_filler(self, draft: Draft, setting: Setting) -> CellFiller:
        """Return a filler that leaves as many cells as it takes for each kind that fills after it."""
        cell_kinds = [kind for kind in setting.kinds if kind.fills and not kind.pins_line]
        later = [kind for kind in cell_kinds if kind.takes_colors or cell_kinds.index(kind) > cell_kinds.index(self)]

        def fill(cell: int, roll: float) -> bool:
            if not draft.stream.chance(1 / (1 + len(later))):
                return False
            return any(draft.try_adding([symbol]) for symbol in self.candidates(draft, cell, draft.line, None))

        return fill

    def sift(self, lines: LineSet, own: Clues, clues: Clues, among: int) -> int:
        for cell, symbol in own.items():
            assert isinstance(symbol, Symbol)
            judged, passed = lines.known.get((symbol, "judged"), 0), lines.known.get(symbol, 0)
            passed |= mask_of(each for each in members(among & ~judged) if holds_for(symbol, lines.route(each), cell))
            lines.known |= {symbol: passed, (symbol, "judged"): judged | among}
            among &= passed
        return among

    def add(self, sketch: Sketch, spot: int) -> bool:
        sketch.clues.update((spot, each) for each in islice(self.candidates(sketch, spot, sketch.route, None), 1))
        return spot in sketch.clues

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        sketch.clues.update((spot, each) for each in islice(self.candidates(sketch, spot, None, sketch.route), 1))
        return spot in sketch.clues


def holds_for(symbol: Symbol, route: Route, cell: int) -> bool:
    """Return whether the symbol in this cell holds for the route."""
    cells = route.regions[route.region_of[cell]]
    return bool(symbol.holds(DrawnLine(Region(route.frame, route.drawing, cells, {}, no_limit))))
