"""Planting dots."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.symbols.dots import Dot

from ..draft import Draft, Route
from ..planter import Planter, Setting, free_sides

dot_at = lru_cache(maxsize=8192)(Dot)  # the generator would make millions


class DotPlanter(Planter):
    clue = Dot
    pins_line = fills = has_victims = True
    cells_needed = 0
    share = 1.4

    def near_misses(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> list[list[Clue]]:
        missed = draft.line.covered - decoy.covered
        return [[Dot(draft.place(edge))] for edge in free_sides(draft, cell) if edge in missed]

    def victims(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> Iterator[tuple[int, list[Clue]]]:
        geometry = draft.geometry
        for spot in draft.stream.shuffled(geometry.sides[cell] + geometry.corners[cell]):
            if spot in decoy.covered and spot not in draft.line.covered and spot not in geometry.fringe:
                yield cell, [Dot(draft.place(spot))]

    def fill_track(self, draft: Draft, taken: set[int]) -> None:
        spots, names = set.intersection(*draft.covered_by_lines(Dot.kind)) - taken, draft.geometry.names
        draft.marks.dots.update({spot: dot_at(names[spot]) for spot in sorted(spots)})

    def stake(self, draft: Draft, cell: int) -> set[int]:
        return set([edge for edge in draft.geometry.sides[cell] if edge in draft.marks.dots][:1])

    def addable(self, panel: Panel, route: Route) -> dict[int, list[Clue]]:
        return {spot: [Dot(panel.geometry.names[spot])] for spot in sorted(route.covered)}

    def broken_by(self, panel: Panel, route: Route) -> Callable[[Dot, int], bool]:
        return lambda dot, spot: spot not in route.covered
