"""Planting squares."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel, Square
from puzzlesmith.puzzles.witness.clue import Clue

from ...stream import Stream
from ..draft import Draft, Route
from ..lines.selections import Selections, without
from ..planter import CellFiller, Planter, Setting, needs_full_check
from ..sketch import Clues, Materials, Sketch

square_at = lru_cache(maxsize=8192)(Square)  # the generator would make millions
MAX_PAIRED = 49  # cells, beyond which one flood from all of a color is quicker than a table for each square


class SquarePlanter(Planter):
    clue = Square
    share_alone = 0.65
    fills = has_victims = has_lone_victims = True
    cells_needed = 2
    share = 2.6  # a square says least
    redealt_share = 0.9

    def conflict(self, kinds: Sequence[Planter], colors: int | None, on_grid: bool) -> str:
        return "squares of one color rule nothing out; ask for 2 colors or more" if colors == 1 else ""

    def near_misses(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> list[list[Clue]]:
        colors = setting.colors
        clashing = [
            other for other in draft.free_cells(decoy.regions[decoy.region_of[cell]]) if colors[other] != colors[cell]
        ]
        return [[Square(draft.place(each), colors[each]) for each in (cell, partner)] for partner in clashing]

    def victims(self, draft: Draft, decoy: Route, cell: int, setting: Setting) -> Iterator[tuple[int, list[Clue]]]:
        line, colors = draft.line, setting.colors
        left = [c for c in line.regions[line.region_of[cell]] if decoy.region_of[c] != decoy.region_of[cell]]
        joined = [c for c in decoy.regions[decoy.region_of[cell]] if line.region_of[c] != line.region_of[cell]]
        if joined and (empty := draft.free_cells(left)):
            other = empty[0]
            yield cell, [Square(draft.place(cell), colors[joined[0]]), Square(draft.place(other), colors[other])]

    def lone_victims(self, draft: Draft, cells: list[int], homes: list[int], setting: Setting) -> list[Clue]:
        region_color = setting.colors[cells[0]]
        if len(homes) < 3 or not (others := sorted(set(setting.colors.values()) - {region_color})):
            return []
        return [Square(draft.place(homes.pop()), color) for color in (region_color, draft.stream.choice(others))]

    def cell_filler(self, draft: Draft, setting: Setting) -> CellFiller:
        """Return a filler of squares. One needs no check if another shares its region under every line."""
        full_check = needs_full_check(draft, setting)
        routes = [draft.line, *draft.decoys.values()]
        safe: set[tuple[int, ...]] = set()

        def fill(cell: int, roll: float) -> bool:
            square = square_at(draft.place(cell), setting.colors[cell])
            regions = tuple(each.region_of[cell] for each in routes) if draft.decoys or full_check else ()
            if not full_check and (regions in safe or not draft.decoys):
                draft.marks.symbols[cell] = square
            elif draft.try_adding([square]):
                safe.add(regions)
            return True

        return fill

    def at_random(self, draft: Draft, setting: Setting, taken: set[int]) -> Iterator[tuple[int, Clue]]:
        names, colors = draft.geometry.names, setting.colors
        for cell in draft.stream.drawn(list(colors)):
            if cell not in taken:
                yield cell, square_at(names[cell], colors[cell])

    def stake(self, draft: Draft, cell: int) -> set[int]:
        symbols, covered = draft.marks.symbols, draft.line.covered
        beyond = (to for edge, to in draft.geometry.across[cell] if edge in covered and type(symbols.get(to)) is Square)
        return {cell, other} if type(symbols.get(cell)) is Square and (other := next(beyond, 0)) else set()

    def addable(self, panel: Panel, route: Route) -> dict[int, list[Clue]]:
        colors, names = square_colors(panel, route), panel.geometry.names
        used_colors = sorted(set(colors.values()))
        return {
            cell: [Square(names[cell], color) for color in ([colors[region]] if region in colors else used_colors)]
            for cell, region in route.region_of.items()
        }

    def broken_by(self, panel: Panel, route: Route) -> Callable[[Square, int], bool]:
        colors = square_colors(panel, route)
        return lambda square, cell: colors.get(route.region_of[cell], square.color) != square.color

    def sift(self, lines: Selections, own: Clues, clues: Clues, among: int) -> int:
        by_color, clashing = dict[str, list[int]](), 0
        for cell, square in own.items():
            by_color.setdefault(square.color, []).append(cell)
        later = sorted(by_color.values(), key=len, reverse=True)
        while len(later) > 1:
            cells = later.pop()
            for row in map(lines.same_region, cells) if len(lines.cells) <= MAX_PAIRED else [lines.reached_from(cells)]:
                for others in later:
                    for other in others:
                        clashing |= row[other]
        return without(among, clashing)

    def awkwardness(self, route: Route, flippable: Sequence[int], materials: Materials) -> float:
        """Squares never mind one more region; and a region of most of the board is dull."""
        largest, cells = max(map(len, route.regions), default=0), len(route.region_of)
        return sum(map(route.only_skirts, flippable)) + max(0, largest - cells // 2 - 1) / 10

    def dealt(self, places: Sequence[str], materials: Materials, stream: Stream) -> Sequence[Clue]:
        return [square_at(place, stream.choice(materials.square_colors)) for place in places]

    def add(self, sketch: Sketch, spot: int) -> bool:
        """Give it its region's color; or else one that is not across the line, and is no star's there."""
        symbols = sketch.symbols_with(spot).values()
        colors = [symbol.color for symbol in symbols if type(symbol) is Square] or contrasting_colors(sketch, spot)
        starred = {symbol.color for symbol in symbols if symbol.pairs_by_color}
        if color := next((color for color in colors if color not in starred), None):
            sketch.clues[spot] = square_at(sketch.place(spot), color)
        return spot in sketch.clues

    def add_false(self, sketch: Sketch, spot: int) -> bool:
        present = {symbol.color for symbol in sketch.symbols_with(spot).values() if type(symbol) is Square}
        others = [color for color in sketch.materials.square_colors if color not in present]
        if present and others:
            sketch.clues[spot] = square_at(sketch.place(spot), sketch.stream.choice(others))
        return spot in sketch.clues


def contrasting_colors(sketch: Sketch, cell: int) -> list[str]:
    """Return the squares' colors, first those that no square on the other side of the line has."""
    side = sketch.route.side_of
    across = {clue.color for at, clue in sketch.clues.items() if type(clue) is Square and side.get(at) != side[cell]}
    alike = {clue.color for at, clue in sketch.clues.items() if type(clue) is Square and side.get(at) == side[cell]}
    colors = sketch.stream.shuffled(sketch.materials.square_colors)
    return sorted(colors, key=lambda color: (color in across, color in alike))


def square_colors(panel: Panel, route: Route) -> dict[int, str]:
    """Return the color of the squares in each of the route's regions that has any."""
    squares = ((cell, symbol) for cell, symbol in panel.marks.symbols.items() if isinstance(symbol, Square))
    return {route.region_of[cell]: square.color for cell, square in squares if cell in route.region_of}
