"""Planting breaks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.symbols.breaks import Break

from ...stream import Stream
from ..draft import Draft, Route
from ..lines.selections import Selections, without
from ..planter import Planter, Setting, free_sides
from ..sketch import Clues, Materials, Sketch

break_at = lru_cache(maxsize=8192)(Break)  # the generator would make millions


class BreakPlanter(Planter):
    clue = Break
    share_alone = 0.8
    pins_line = fills = True
    cells_needed = 0
    share = 1.0

    def near_misses(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> list[list[Clue]]:
        strayed = decoy.covered - draft.line.covered
        return [[Break(draft.place(edge))] for edge in free_sides(draft, cell) if edge in strayed]

    def fill_track(self, draft: Draft, taken: set[int]) -> None:
        edges = set(draft.geometry.edges).difference(taken, *draft.covered_by_lines(Break.kind))
        names = draft.geometry.names
        draft.marks.breaks.update({edge: break_at(names[edge]) for edge in edges})

    def at_random(self, draft: Draft, setting: Setting, taken: set[int]) -> Iterator[tuple[int, Clue]]:
        names, covered = draft.geometry.names, draft.line.covered
        for edge in draft.stream.drawn([edge for edge in draft.geometry.edges if edge not in covered]):
            yield edge, break_at(names[edge])

    def stake(self, draft: Draft, cell: int) -> set[int]:
        return set([edge for edge in draft.geometry.sides[cell] if edge in draft.marks.breaks][:1])

    def addable(self, panel: Panel, route: Route) -> dict[int, list[Clue]]:
        return {edge: [Break(panel.geometry.names[edge])] for edge in panel.geometry.edges if edge not in route.covered}

    def broken_by(self, panel: Panel, route: Route) -> Callable[[Break, int], bool]:
        return lambda gap, spot: spot in route.covered

    def allowed_by(self, lines: Selections, spot: int, clue: Break) -> int:
        return lines.all ^ lines.covered[spot]

    def sift(self, lines: Selections, own: Clues, clues: Clues, among: int) -> int:
        for edge in own:
            among = without(among, lines.covered[edge])
        return among

    def is_dealt_on(self, geometry: Geometry, spot: int) -> bool:
        return geometry.is_edge(spot)

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        return list(map(break_at, places))

    def add(self, sketch: Sketch, spot: int) -> bool:
        if spot not in sketch.route.covered:
            sketch.clues[spot] = break_at(sketch.place(spot))
        return spot in sketch.clues

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        if spot in sketch.route.covered:
            sketch.clues[spot] = break_at(sketch.place(spot))
        return spot in sketch.clues
