"""Planting squares."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel, Square
from puzzlesmith.puzzles.witness.clue import Clue

from ..draft import Draft, Route
from ..planter import CellFiller, Planter, Setting, needs_full_check

square_at = lru_cache(maxsize=8192)(Square)  # the generator would make millions


class SquarePlanter(Planter):
    clue = Square
    fills = has_victims = has_lone_victims = True
    cells_needed = 2
    share = 2.6  # a square says least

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


def square_colors(panel: Panel, route: Route) -> dict[int, str]:
    """Return the color of the squares in each of the route's regions that has any."""
    squares = ((cell, symbol) for cell, symbol in panel.marks.symbols.items() if isinstance(symbol, Square))
    return {route.region_of[cell]: square.color for cell, square in squares if cell in route.region_of}
