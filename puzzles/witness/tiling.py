"""Whether pieces and negatives can be laid to fill some cells: a plain backtracking search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeAlias, TypeVar

from ..puzzle import Tick
from ..shapes import Shape, area_of
from .boards import Grid
from .clue import Region
from .placements import Cell, Placement, cell_at, covering, covering_within, placements

MAX_REMEMBERED = 256

State = TypeVar("State", bound=Hashable)
Stock: TypeAlias = tuple[int, ...]  # how many of each sort of tile are still to lay
Tally: TypeAlias = frozenset[tuple[int | Cell, int]]  # the counts that are not zero


def fits(region: Region, cells: list[int], tiles: Iterable[tuple[tuple[Shape, ...], bool]]) -> bool:
    """Return whether the tiles can put one more piece than negatives on just these cells. Their area must be right.

    Each tile is given as its orientations, and whether it is a negative.
    """
    grid, geometry = region.panel.board, region.panel.geometry
    assert isinstance(grid, Grid)
    sorts = Counter(tiles)
    # A drawn edge with a cell outside the region takes care of itself: only negatives allow pieces there.
    # That fails where a negative can lap a pillar, and lie twice on one cell.
    laps = grid.pillar and any(len(shape[0]) > grid.width for shapes, _ in sorts for shape in shapes)
    sides = [edge for cell in (geometry.cells if laps else cells) for edge in geometry.sides[cell]]
    inner = Counter(edge for edge in sides if edge in region.drawing.covered)
    barred = set() if region.panel.rules.line_through_pieces else {e for e, n in inner.items() if n == 2}
    # Lines that differ elsewhere ask the same question again, and it can be a hard one.
    known, question = region.panel.known_tilings, (frozenset(cells), frozenset(sorts.items()), frozenset(barred))
    if (answer := known.get(question)) is None:
        tries = likely_first(region.panel.likely_placements)
        if any(negative for _, negative in sorts):
            answer = any(Balance(grid, region, sorts, barred, only).fits(cells) for only in tries)
        else:
            pieces = {shapes: count for (shapes, _), count in sorts.items()}
            answer = any(fits_exactly(grid, cells, pieces, barred, region.tick, only) for only in tries)
        if len(known) >= MAX_REMEMBERED:
            known.clear()
        known[question] = answer
    return answer


def likely_first(likely: set[Placement]) -> list[set[Placement] | None]:
    """Return the placements that each try may use: the likely ones, if any, and then None, which stands for all."""
    return [likely, None] if likely else [None]


def reaches(start: State, moves: Callable[[State], Iterator[State]], goal: State, tick: Tick) -> bool:
    """Return whether the goal can be reached. The search has its own stack, since a region may hold 1,600 pieces."""
    seen, stack = {start}, [moves(start)]
    while stack:
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
        elif state == goal:
            return True
        elif state not in seen:
            seen.add(state)
            stack.append(moves(state))
            tick()
    return False


def one_fewer(stock: Stock, sort: int) -> Stock:
    return (*stock[:sort], stock[sort] - 1, *stock[sort + 1 :])


def fits_exactly(
    grid: Grid,
    cells: list[int],
    sorts: dict[tuple[Shape, ...], int],
    barred: set[int],
    tick: Tick,
    only: set[Placement] | None,
) -> bool:
    """Return whether pieces alone tile the cells. With `only`, it tries no other placements.

    Some piece must cover the first bare cell. Sets of cells are bit masks.
    """
    order, inside = sorted(cells), set(cells)
    bit = {cell: 1 << index for index, cell in enumerate(order)}
    known: dict[int, list[tuple[int, int]]] = {}

    def options(index: int) -> list[tuple[int, int]]:
        found, at = [], cell_at(grid, order[index])
        for sort, shapes in enumerate(sorts):
            for placement in covering_within(grid.width, grid.height, grid.pillar, shapes, at):
                under, spans, _ = placement
                if inside.issuperset(under) and barred.isdisjoint(spans) and (only is None or placement in only):
                    mask = sum(map(bit.__getitem__, set(under)))
                    if mask.bit_count() == len(under):  # round a narrow pillar it may lap itself
                        found.append((sort, mask))
        return found

    def moves(state: tuple[int, Stock]) -> Iterator[tuple[int, Stock]]:
        bare, stock = state
        first = (bare & -bare).bit_length() - 1
        if first not in known:
            known[first] = options(first)
        for sort, mask in known[first]:
            if stock[sort] and mask & bare == mask:
                yield bare ^ mask, one_fewer(stock, sort)

    return reaches(((1 << len(order)) - 1, tuple(sorts.values())), moves, (0, (0,) * len(sorts)), tick)


class Balance:
    """The search for pieces with negatives. A cell that is owed a piece, or a negative, must get one.

    A state is what each cell is owed (a piece is +1), the stock, and by how much the negatives on each
    barred edge's two cells outnumber the pieces that span it. With `only`, it tries no other placements.
    """

    def __init__(
        self,
        grid: Grid,
        region: Region,
        sorts: dict[tuple[tuple[Shape, ...], bool], int],
        barred: set[int],
        only: set[Placement] | None,
    ) -> None:
        self.grid, self.barred, self.tick, self.only = grid, barred, region.tick, only
        self.sides = region.panel.geometry.sides
        self.overhang = region.panel.rules.negatives_overhang
        self.sorts, self.stock = list(sorts), tuple(sorts.values())
        self.relief = [area_of(shapes[0]) * negative for shapes, negative in sorts]
        self.known: dict[tuple[int | Cell, bool], list[tuple[int, Placement]]] = {}

    def fits(self, cells: list[int]) -> bool:
        start: tuple[Tally, Stock, Tally] = frozenset((cell, 1) for cell in cells), self.stock, frozenset()
        return reaches(start, self.moves, (frozenset(), (0,) * len(self.stock), frozenset()), self.tick)

    def options(self, cell: int | Cell, negative: bool) -> list[tuple[int, Placement]]:
        if (cell, negative) not in self.known:
            at = cell_at(self.grid, cell) if isinstance(cell, int) else cell
            self.known[cell, negative] = [
                (sort, placement)
                for sort, (shapes, sign) in enumerate(self.sorts)
                if sign == negative
                for placement in covering(self.grid, shapes, at)
                if self.overhang or not placement.overhang
            ]
        return self.known[cell, negative]

    def moves(self, state: tuple[Tally, Stock, Tally]) -> Iterator[tuple[Tally, Stock, Tally]]:
        owed, stock, slack = state
        if owed:
            # Settle an overlap first, since few negatives can; then go in reading order.
            cell, count = min(owed, key=lambda pair: (pair[1] > 0, isinstance(pair[0], int), pair[0]))
            options = self.options(cell, count < 0)
        else:  # Whatever is left must cancel by shape, anywhere.
            sort = next((sort for sort, count in enumerate(stock) if count), None)
            anywhere = [] if sort is None else placements(self.grid, self.sorts[sort][0], overhang=self.overhang)
            options = [(sort or 0, placement) for placement in anywhere]
        relief = sum(count * area for count, area in zip(stock, self.relief, strict=True))
        found = []
        for sort, placement in options:
            if stock[sort] and (self.only is None or placement in self.only):
                after, negative = dict(owed), self.sorts[sort][1]
                for cell in placement.cells + placement.overhang:
                    after[cell] = after.get(cell, 0) + (1 if negative else -1)
                excess = -sum(count for count in after.values() if count < 0)
                if excess <= relief - self.relief[sort]:
                    rest = one_fewer(stock, sort)
                    found.append((excess, (tally(after), rest, self.eased(slack, placement, negative, rest))))
        return (state for _, state in sorted(found, key=lambda pair: pair[0]))

    def eased(self, slack: Tally, placement: Placement, negative: bool, stock: Stock) -> Tally:
        if not self.barred:
            return slack
        after = dict(slack)
        edges = {edge for cell in placement.cells for edge in self.sides[cell]} if negative else placement.spans
        for edge in edges:
            if edge in self.barred:
                after[edge] = after.get(edge, 0) + (1 if negative else -1)
        # At the end, room to spare is as good as none.
        return tally(after if any(stock) else {edge: count for edge, count in after.items() if count < 0})


def tally(counts: dict[int | Cell, int]) -> Tally:
    return frozenset([pair for pair in counts.items() if pair[1]])
