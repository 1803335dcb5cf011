"""Planting dots."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.symbols.dots import LINE_COLORS, Dot

from ...stream import Stream
from ..draft import Draft, Route
from ..lines.selections import Selections
from ..planter import Planter, Setting, free_sides
from ..sketch import Clues, Materials, Sketch

dot_at = lru_cache(maxsize=8192)(Dot)  # the generator would make millions


class DotPlanter(Planter):
    clue = Dot
    share_alone = 0.55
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
        if not (colors := draft.supply.dot_colors):
            return draft.marks.dots.update({spot: dot_at(names[spot]) for spot in sorted(spots)})
        colored = ((spot, dot_color(draft.line, spot, colors, draft.stream)) for spot in sorted(spots))
        draft.marks.dots.update({spot: dot_at(names[spot], color) for spot, color in colored if color})

    def at_random(self, draft: Draft, setting: Setting, taken: set[int]) -> Iterator[tuple[int, Clue]]:
        """A dot on a node costs the solver more than one on an edge, and says less. So the late ones are on edges."""
        names, path = draft.geometry.names, draft.line.path
        early = path[2:-1:2] if draft.supply.favors_nodes else path[1:-1]
        dotted = set[int]()
        for spot in islice(draft.stream.drawn(early), len(path) // (2 if draft.supply.favors_nodes else 5)):
            dotted.add(spot)
            yield spot, dot_at(names[spot])
        for edge in draft.stream.drawn([edge for edge in path[1::2] if edge not in dotted]):
            yield edge, dot_at(names[edge])

    def stake(self, draft: Draft, cell: int) -> set[int]:
        geometry, dots = draft.geometry, draft.marks.dots
        edges = [edge for edge in geometry.sides[cell] if edge in dots]
        # Going round the cell the other way leaves out each corner at which the line has both the cell's sides.
        nodes = [node for node in geometry.corners[cell] if sum(edge in edges for edge in geometry.touching[node]) == 2]
        return set(([node for node in nodes if node in dots and draft.supply.favors_nodes] + edges)[:1])

    def addable(self, panel: Panel, route: Route) -> dict[int, list[Clue]]:
        return {spot: [Dot(panel.geometry.names[spot])] for spot in sorted(route.covered)}

    def broken_by(self, panel: Panel, route: Route) -> Callable[[Dot, int], bool]:
        return lambda dot, spot: spot not in route.covered

    def allowed_by(self, lines: Selections, spot: int, clue: Dot) -> int:
        return lines.covered[spot]

    def sift(self, lines: Selections, own: Clues, clues: Clues, among: int) -> int:
        frame = lines.frame
        for spot, dot in own.items():
            among &= lines.covered[spot]
            if dot.color in LINE_COLORS and frame.mirror and frame.rules.dot_colors:
                among &= lines.own[spot if dot.color == "blue" else frame.mirror[spot]]
        return among

    def is_dealt_on(self, geometry: Geometry, spot: int) -> bool:
        return not geometry.is_cell(spot)

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        return list(map(dot_at, places))

    def add(self, sketch: Sketch, spot: int) -> bool:
        if spot in sketch.route.covered:
            color = dot_color(sketch.route, spot, sketch.materials.dot_colors, sketch.stream)
            sketch.clues.update({spot: dot_at(sketch.place(spot), color)} if color else {})
        return spot in sketch.clues

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        if spot not in sketch.route.covered:
            sketch.clues[spot] = dot_at(sketch.place(spot), sketch.stream.choice(sketch.materials.dot_colors))
        return spot in sketch.clues


def dot_color(route: Route, spot: int, colors: Sequence[str], stream: Stream) -> str | None:
    """Return one of these colors that a dot on this spot of either line may have, or None."""
    wrong = "yellow" if spot in route.drawing.own else "blue"
    allowed = [color for color in colors if color != wrong]
    return stream.choice(allowed) if len(allowed) > 1 else next(iter(allowed), None)
