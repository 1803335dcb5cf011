"""The second engine: branch and bound, on prices for the cells."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Generator, Iterator

import numpy as np

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.puzzle import Answer

from ..budget import Budget
from .lp_duals import SCALE, Prices, prices_for, relaxed
from .placements import Game, Ints, Placements, known_score, placements_of

NAME = "search"

# With no more placements left than this, trying them beats finding better prices.
FEW = 160


class Search:
    """Finds each game that scores `floor` or more, once. The caller may raise the floor between games.

    A game with a placement that loses points is never a best one, and is passed over.
    """

    def __init__(self, table: Placements, scores: Ints, budget: Budget, floor: int = 0) -> None:
        self.table, self.scores, self.budget, self.floor = table, scores, budget, floor

    def total(self, game: Game) -> int:
        return int(self.scores[list(game)].sum())

    def games(self) -> Iterator[Game]:
        return self.below((), np.flatnonzero(self.scores >= 0), self.table.stock, None)

    def slack(self, laid: Game, prices: Prices) -> int:
        """Return how much more a game that begins so may waste."""
        return prices.bound + (self.total(laid) - self.floor) * SCALE

    def below(self, laid: Game, live: Ints, stock: Ints, hints: Ints | None) -> Iterator[Game]:
        """Yield the games that add some of `live` to `laid`: first with the likeliest placement, then without it."""
        table, shares = self.table, None
        if hints is None:
            hints, shares = relaxed(table, live, self.scores, stock, self.budget)
        while True:
            self.budget.spend(1000 + len(live))
            prices = prices_for(table, live, self.scores, stock, hints)
            if (slack := self.slack(laid, prices)) < 0:
                return
            kept = prices.waste <= slack
            live = live[kept]
            if len(live) <= FEW:
                yield from self.tried(laid, live, stock, prices._replace(waste=prices.waste[kept]))
                return
            if shares is None:
                hints, shares = relaxed(table, live, self.scores, stock, self.budget)
                continue
            pick = int(live[np.argmax(shares[kept] * (self.scores[live] + 1))])
            yield from self.below((*laid, pick), *table.after(pick, live, stock), hints)
            live, shares = live[live != pick], None

    def tried(self, laid: Game, live: Ints, stock: Ints, prices: Prices) -> Iterator[Game]:
        """Yield games by depth-first search under fixed prices.

        Sets of placements are bit masks, least wasteful lowest.
        """
        table, order = self.table, np.argsort(prices.waste, kind="stable")
        live, waste = live[order], prices.waste[order].tolist()
        placements, kinds, left = live.tolist(), table.kind[live].tolist(), stock.tolist()
        users = [sum(1 << each for each in row) for row in table.by_cell(live)]
        of_kind, cell_price, kind_price = users[len(table.squares) :], prices.cells.tolist(), prices.kinds.tolist()
        bound = prices.bound + self.total(laid) * SCALE

        def step(game: Game, free: int, cells: list[int], wasted: int) -> Iterator[Game]:
            while True:
                self.budget.spend(100)
                free &= (1 << bisect_right(waste, bound - self.floor * SCALE - wasted)) - 1
                wasted += sum([cell_price[cell] for cell in cells if not users[cell] & free])
                cells = [cell for cell in cells if users[cell] & free]
                unused = sum([p * n for p, n, own in zip(kind_price, left, of_kind, strict=True) if not own & free])
                if (slack := bound - self.floor * SCALE - wasted - unused) < 0:
                    return
                if not cells:
                    yield game
                    return
                # Of the cells too dear to leave bare, the one with the fewest options; failing that, the dearest.
                needed = [((users[cell] & free).bit_count(), cell) for cell in cells if cell_price[cell] > slack]
                cell = min(needed)[1] if needed else max(cells, key=cell_price.__getitem__)
                while options := users[cell] & free:
                    bit = (options & -options).bit_length() - 1
                    patch, kind = table.patch(placements[bit]), kinds[bit]
                    left[kind] -= 1
                    rest = free if left[kind] else free & ~of_kind[kind]
                    for each in patch:
                        rest &= ~users[each]
                    others = [each for each in cells if each not in patch]
                    yield from step((*game, placements[bit]), rest, others, wasted + waste[bit])
                    left[kind] += 1
                    free ^= 1 << bit

        return step(laid, (1 << len(placements)) - 1, list(range(len(table.squares))), 0)


def best_games(table: Placements, scores: Ints, budget: Budget, floor: int = 0) -> Iterator[Game]:
    """Yield every game with the best score, if that is `floor` or more."""
    search, best, found = Search(table, scores, budget, floor), -1, list[Game]()
    for game in search.games():
        found = [*found, game] if search.total(game) == best else [game]
        best = search.total(game)
        search.floor = best + (len(found) > 1)  # a third is of no interest until the best score is known
    yield from found
    if len(found) > 1:
        first = [set(game) for game in found]
        yield from (game for game in Search(table, scores, budget, best).games() if set(game) not in first)


def solutions(puzzle: NumberPuzzle, budget: Budget) -> Generator[Answer, None, None]:
    table = placements_of(puzzle)
    for game in best_games(table, table.scores(list(puzzle.number_at.values())), budget, known_score(puzzle)):
        yield table.answer(puzzle, game)
