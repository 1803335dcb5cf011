"""The clues that can be added to a panel one at a time: dots, breaks, triangles and squares."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue

from ..repairs.candidates import Candidates
from ..stream import Stream
from .draft import Route
from .kinds import BUILT_IN_PLANTERS, FILLING_ORDER, ordered


def route_of(panel: Panel, answer: Answer) -> Route:
    """Return the route of an answer, which must be a line on the panel."""
    drawing = panel.drawing_of(answer)
    assert drawing
    return Route(panel, drawing.path)


ADDABLE = ordered(BUILT_IN_PLANTERS, FILLING_ORDER)


def propose(panel: Panel, solution: Answer, stream: Stream) -> list[Clue]:
    """Return clues that seem to hold for the solution. Kinds that the panel has come first, and those on tips last."""
    geometry, marks, route = panel.geometry, panel.marks, route_of(panel, solution)
    # A dot at the fringe of a hole would change the regions, and a mark on a tip is hard to see.
    taken = {*marks.dots, *marks.breaks, *marks.symbols, *geometry.missing, *geometry.fringe, *route.path[:1]}
    tips, tables = {*panel.start_spots, *panel.end_spots}, [kind.addable(panel, route) for kind in ADDABLE]
    on_track = [
        at_spot
        for table in tables
        for spot, at_spot in table.items()
        if spot not in taken and spot not in route.region_of
    ]
    in_cells = [table.get(cell, []) for cell in route.region_of if cell not in taken for table in tables]
    used_kinds, clues = {clue.kind for clue in panel.clues}, stream.shuffled(chain(*on_track, *in_cells))
    return sorted(clues, key=lambda clue: (geometry.spot[clue.at] in tips, clue.kind not in used_kinds))


def against(panel: Panel, clues: Sequence[Clue]) -> Callable[[Answer], list[int]]:
    """Return a function that gives the positions of those of the clues that seem to rule out an answer."""

    def broken_by(answer: Answer) -> list[int]:
        route, spot = route_of(panel, answer), panel.geometry.spot
        tests = {kind.clue: kind.broken_by(panel, route) for kind in ADDABLE}
        return [position for position, clue in enumerate(clues) if tests[type(clue)](clue, spot[clue.at])]

    return broken_by


CANDIDATES = Candidates(propose, against)
