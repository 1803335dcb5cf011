"""Planting triangles."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.symbols.triangles import Triangle

from ...stream import Stream
from ..draft import Draft, Route
from ..lines.selections import Selections, without
from ..planter import CellFiller, Planter, Setting, needs_full_check
from ..sketch import Clues, Materials, Sketch

triangle_at = lru_cache(maxsize=8192)(Triangle)  # the generator would make millions
SHARED_CELLS = 0.4  # the share of the cells that it takes, where another kind fills the rest


class TrianglePlanter(Planter):
    clue = Triangle
    share_alone = 0.38
    pins_line = fills = has_victims = True
    share = 1.3
    redealt_share = 0.9

    def near_misses(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> list[list[Clue]]:
        line = draft.line
        changed = (c for c in setting.near if line.drawn_sides(c) not in (0, decoy.drawn_sides(c)))
        return [[Triangle(draft.place(other), line.drawn_sides(other))] for other in changed]

    def victims(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> Iterator[tuple[int, list[Clue]]]:
        geometry = draft.geometry
        for other in draft.free_cells(
            dict.fromkeys(c for edge in geometry.sides[cell] for c in geometry.inner_flanks[edge])
        ):
            if decoy.drawn_sides(other) not in (0, draft.line.drawn_sides(other)):
                yield other, [Triangle(draft.place(other), decoy.drawn_sides(other))]

    def cell_filler(self, draft: Draft, setting: Setting) -> CellFiller:
        share = SHARED_CELLS if any(kind.fills and not kind.pins_line for kind in setting.kinds) else 1
        full_check, decoys = needs_full_check(draft, setting), draft.covered_by_lines(Triangle.kind)[1:]

        def fill(cell: int, roll: float) -> bool:
            if roll >= share:
                return False
            triangle, sides = triangle_at(draft.place(cell), draft.line.drawn_sides(cell)), draft.geometry.sides[cell]
            if full_check:
                draft.try_adding([triangle])
            elif not decoys or all(len(covered.intersection(sides)) == triangle.count for covered in decoys):
                draft.marks.symbols[cell] = triangle
            return True

        return fill

    def at_random(self, draft: Draft, setting: Setting, taken: set[int]) -> Iterator[tuple[int, Clue]]:
        names, drawn_sides = draft.geometry.names, draft.line.drawn_sides
        for cell in draft.stream.drawn(list(draft.geometry.cells)):
            if cell not in taken and (count := drawn_sides(cell)):
                yield cell, triangle_at(names[cell], count)

    def stake(self, draft: Draft, cell: int) -> set[int]:
        return set([to for _, to in draft.geometry.across[cell] if type(draft.marks.symbols.get(to)) is Triangle][:1])

    def addable(self, panel: Panel, route: Route) -> dict[int, list[Clue]]:
        counts = {cell: route.drawn_sides(cell) for cell in route.region_of}
        return {cell: [Triangle(panel.geometry.names[cell], count)] for cell, count in counts.items() if count}

    def broken_by(self, panel: Panel, route: Route) -> Callable[[Triangle, int], bool]:
        return lambda triangle, cell: route.drawn_sides(cell) != triangle.count

    def allowed_by(self, lines: Selections, spot: int, clue: Triangle) -> int:
        return along_so_many(lines, spot, clue.count)

    def sift(self, lines: Selections, own: Clues, clues: Clues, among: int) -> int:
        for cell, triangle in own.items():
            assert isinstance(triangle, Triangle)
            among &= along_so_many(lines, cell, triangle.count)
        return among

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        return [triangle_at(place, stream.choice((1, 2, 2, 3))) for place in places]

    def add(self, sketch: Sketch, spot: int) -> bool:
        if count := sketch.route.drawn_sides(spot):
            sketch.clues[spot] = triangle_at(sketch.place(spot), count)
        return spot in sketch.clues

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        counts = [count for count in (1, 2, 3) if count != sketch.route.drawn_sides(spot)]
        sketch.clues[spot] = triangle_at(sketch.place(spot), sketch.stream.choice(counts))
        return True


def along_so_many(lines: Selections, cell: int, count: int) -> int:
    """Return the lines that run along exactly so many of the cell's edges."""
    if (found := lines.known.get((Triangle, cell, count))) is None:
        at_least = [lines.all] + [0] * (count + 1)
        for edge in lines.geometry.sides[cell]:
            at_least[1:] = [more | fewer & lines.covered[edge] for fewer, more in pairwise(at_least)]
        found = lines.remember((Triangle, cell, count), without(at_least[count], at_least[count + 1]))
    return found
