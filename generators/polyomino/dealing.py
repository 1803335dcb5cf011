"""Every way to write a solution's groups of numbers under a tiling: what a neutral network is drawn from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from math import prod
from typing import TypeAlias

import numpy as np

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.cells import squares_in
from puzzlesmith.puzzles.polyomino.scoring import Group
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.shapes import Square
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.polyomino.placements import Game, kinds_of
from puzzlesmith.solvers.polyomino.tiler import BARE, Tiler

from .orders import Orders

Numbers: TypeAlias = tuple[int, ...]  # a board's, by the tiler's cells


class Dealer:
    """A *deal* is a number below `deals`. It gives each piece a group of its size, and each group an order.

    Pieces that the solution leaves out stay out. The cells that it leaves bare go wherever a tiling puts them,
    and their numbers are `loose`.
    """

    def __init__(self, puzzle: NumberPuzzle, solution: Answer) -> None:
        laid = [piece for piece, cells in zip(puzzle.pieces, solution, strict=True) if cells]
        bare = set(puzzle.number_at).difference(*map(squares_in, solution))
        kinds = kinds_of(laid, puzzle.turn, puzzle.flip)
        self.tiler = tiler = Tiler(puzzle.number_at, kinds + ((BARE, len(bare)),) * bool(bare), Budget())
        self.bare_kind, self.cell_of = len(kinds), {square: cell for cell, square in enumerate(tiler.squares)}
        self.own: Numbers = tuple(map(puzzle.number_at.__getitem__, tiler.squares))
        self.reading_order = list(map(self.cell_of.__getitem__, puzzle.number_at))
        self.own_tiling = self.tiling_of(solution, bare)
        patches, loose = self.parts(self.own_tiling)
        written = [[self.own[cell] for cell in patch] for patch in patches]
        self.groups: list[Group] = [tuple(sorted(numbers)) for numbers in written]
        self.loose = Orders([self.own[cell] for cell in loose])
        self.by_size = {n: Orders([g for g in self.groups if len(g) == n]) for n in sorted(set(map(len, written)))}
        self.orders = {g: [Orders(each) for each in written if tuple(sorted(each)) == g] for g in set(self.groups)}
        self.deals = prod(each.count for each in chain([self.loose], *self.orders.values()))
        self.deals *= prod(each.count for each in self.by_size.values())
        self.stock = Counter(self.groups)

    def tiling_of(self, solution: Answer, bare: set[Square]) -> Game:
        tiler = self.tiler
        lone = (tiler.anchored[self.cell_of[square]][-1] for square in bare)
        return tuple(sorted([*tiler.table.laid_in(solution), *lone], key=tiler.first_cell))

    def pieces(self, tiling: Game) -> Game:
        return tuple(each for each in tiling if self.tiler.kind[each] != self.bare_kind)

    def parts(self, tiling: Game) -> tuple[list[list[int]], list[int]]:
        """Return each piece's cells, and the bare cells."""
        bare = [self.tiler.first_cell(each) for each in tiling if self.tiler.kind[each] == self.bare_kind]
        return list(map(self.tiler.table.patch, self.pieces(tiling))), bare

    def dealt(self, tiling: Game, deal: int) -> Numbers:
        """Return the board's numbers for a deal.

        Deal 0 under the solution's tiling is its own board, and low deals are near it.
        """
        patches, bare = self.parts(tiling)
        deal, index = divmod(deal, self.loose.count)
        numbers, orders = dict(zip(bare, self.loose.at(index), strict=True)), dict[Group, list[list[int]]]()
        for group in self.stock:
            for each in self.orders[group]:
                deal, index = divmod(deal, each.count)
                orders.setdefault(group, []).append(each.at(index))
        for size, groups in self.by_size.items():
            deal, index = divmod(deal, groups.count)
            for patch, group in zip((each for each in patches if len(each) == size), groups.at(index), strict=True):
                numbers.update(zip(patch, orders[group].pop(0), strict=True))
        return tuple(map(numbers.__getitem__, range(len(numbers))))

    def tilings_under(self, numbers: Numbers) -> Iterator[Game]:
        """Yield the tilings from which this board could have been dealt, always in one order."""
        tiler, table = self.tiler, self.tiler.table
        squares = np.array(numbers, dtype=np.int64) ** 2 % 1_000_003
        likely = np.isin(table.sums(squares), [sum(n * n % 1_000_003 for n in group) for group in self.stock])
        offers: list[list[int]] = [[] for _ in numbers]
        group_of: dict[int, Group] = {}
        for each in np.flatnonzero(likely | (table.kind == self.bare_kind)).tolist():
            group_of[each] = tuple(sorted(numbers[cell] for cell in table.patch(each)))
            if group_of[each] in self.stock or tiler.kind[each] == self.bare_kind:
                offers[tiler.first_cell(each)].append(each)

        def options(cell: int, _: int, laid: Game) -> Iterator[int]:
            used = [group_of[each] for each in self.pieces(laid)]
            for each in offers[cell]:
                if tiler.kind[each] == self.bare_kind or used.count(group_of[each]) < self.stock[group_of[each]]:
                    yield each

        return tiler.depth_first(options)
