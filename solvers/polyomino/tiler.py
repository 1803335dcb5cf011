"""The tilings of some cells by some pieces: counted, listed, or picked by number."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property

from puzzlesmith.puzzles import shapes
from puzzlesmith.puzzles.polyomino.pieces import beside
from puzzlesmith.puzzles.shapes import SYMMETRIES, Square

from ..budget import Budget
from .placements import Game, Kind, Placements
from .sweep import Item, Sweep, TooManyStates

BARE: Kind = (("X",),)  # stands for a cell that is left bare, where the pieces do not fill the board

# Listing begins with a sweep, unless that would keep the first tiling waiting for more than a few seconds.
LISTING_SHARE = 15  # of the states that a count may hold


class Tiler:
    """A tiling covers every cell and uses every piece. It is a `Game`, in the order of each placement's first cell."""

    def __init__(self, squares: Collection[Square], kinds: Sequence[tuple[Kind, int]], budget: Budget) -> None:
        self.squares = min(sorted(squares, key=lambda at: at[::-1]), sorted(squares), key=breadth)
        self.kinds, self.budget = kinds, budget
        self.table = Placements(self.squares, kinds)
        self.masks, self.kind, self.stock = self.table.masks, self.table.kind.tolist(), self.table.stock.tolist()
        self.fills = len(squares) == sum(map(int.__mul__, self.table.areas, self.stock))

    def first_cell(self, placement: int) -> int:
        return (self.masks[placement] & -self.masks[placement]).bit_length() - 1

    @cached_property
    def anchored(self) -> list[list[int]]:
        """The placements whose first cell is each cell."""
        found: list[list[int]] = [[] for _ in self.squares]
        for placement in range(len(self.table)):
            found[self.first_cell(placement)].append(placement)
        return found

    @cached_property
    def around(self) -> list[int]:
        """Each cell's neighbors, as a mask."""
        cell = {square: index for index, square in enumerate(self.squares)}
        return [sum(1 << cell[other] for other in beside(square) if other in cell) for square in self.squares]

    @cached_property
    def pockets(self) -> list[tuple[int, int]]:
        singles = [(1 << cell, around) for cell, around in enumerate(self.around)]
        pairs = [(a | b, (near | far) ^ (a | b)) for a, near in singles for b, far in singles if a < b and b & near]
        return singles * (min(self.table.areas) > 1) + pairs * (min(self.table.areas) > 2)

    @cached_property
    def motions(self) -> list[tuple[list[int], list[int]]]:
        """Where each cell and each kind goes, under each turn or reflection that keeps the cells and the pieces."""
        cell, (left, top) = {square: index for index, square in enumerate(self.squares)}, corner(self.squares)
        found = []
        for move in SYMMETRIES:
            moved = [move(*square) for square in self.squares]
            dx, dy = corner(moved)
            goes = [cell.get((x - dx + left, y - dy + top), -1) for x, y in moved]
            found.append((goes, [self.kind_after(move, index) for index in range(len(self.kinds))]))
        return [(goes, becomes) for goes, becomes in found if -1 not in goes + becomes]

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """Where each placement goes, under each of the motions."""
        numbered = {each: number for number, each in enumerate(zip(self.kind, self.masks, strict=True))}
        found = []
        for goes, becomes in self.motions:
            self.budget.check()
            masks = self.table.masks_after(goes)
            found.append([numbered[becomes[kind], mask] for kind, mask in zip(self.kind, masks, strict=True)])
        return found

    def kind_after(self, move: Callable[[int, int], Square], index: int) -> int:
        kind, count = self.kinds[index]
        image = (tuple(sorted(shapes.moved(shape, move) for shape in kind)), count)
        return index if image == self.kinds[index] else self.kinds.index(image) if image in self.kinds else -1

    @cached_property
    def copies(self) -> dict[int, list[list[int]]]:
        """The placements to try, each with the symmetries that give the tilings that it stands for.

        One lone piece is tried only in the first of its symmetric places, which spares most of the work.
        """
        identity = self.symmetries[0]
        turned = {
            self.kind[p] for moved in self.symmetries for p, q in enumerate(moved) if self.kind[p] != self.kind[q]
        }
        lone = [kind for kind, count in enumerate(self.stock) if count == 1 and kind not in turned]
        pivot = min(lone, key=self.kind.count, default=None)
        copies = {}
        for placement, kind in enumerate(self.kind):
            images = {moved[placement]: moved for moved in self.symmetries} if kind == pivot else {placement: identity}
            if placement == min(images, key=lambda image: (self.first_cell(image), image)):
                copies[placement] = list(images.values())
        return copies

    def sweep(self, items: Sequence[Item] | None = None) -> Sweep:
        if items is None:
            items = [Item(self.masks[p], (self.kind[p],), len(copies)) for p, copies in self.copies.items()]
        return Sweep(len(self.squares), items if self.fills else [], self.stock, self.pockets, self.budget)

    def count(self) -> int:
        return self.sweep().count()

    def count_up_to_symmetry(self) -> int:
        """Return the number of tilings up to symmetry, by Burnside's lemma."""
        total = 0
        for moved in self.symmetries:
            orbits = {frozenset((p, q, moved[q], moved[moved[q]])) for p, q in enumerate(moved)}
            items = [
                Item(sum(self.masks[p] for p in each), tuple(sorted(self.kind[p] for p in each))) for each in orbits
            ]
            apart = [item for item in items if item.mask.bit_count() == sum(self.table.areas[k] for k in item.kinds)]
            total += self.count() if moved == self.symmetries[0] else self.sweep(apart).count()
        return total // len(self.symmetries)

    @cached_property
    def numbered(self) -> tuple[int, Sweep, list[int]]:
        sweep = self.sweep()
        return sweep.prepare(), sweep, list(self.copies)

    def tiling_at(self, index: int) -> Game:
        """Return the tiling at an index below `numbered[0]`."""
        _, sweep, placements = self.numbered
        laid = [(placements[number], which) for number, which in sweep.cover_at(index)]
        placement, which = max(laid, key=lambda each: len(self.copies[each[0]]))
        return self.image([each for each, _ in laid], self.copies[placement][which])

    def image(self, laid: Sequence[int], moved: list[int]) -> Game:
        return tuple(sorted((moved[placement] for placement in laid), key=self.first_cell))

    def __iter__(self) -> Iterator[Game]:
        sweep, placements = self.sweep(), list(self.copies)
        sweep.limit //= LISTING_SHARE
        try:
            sweep.prepare()
        except TooManyStates:
            yield from self.depth_first(lambda cell, *_: self.anchored[cell])
            return
        for numbers in sweep.covers():
            self.budget.check()
            laid = [placements[number] for number in numbers]
            yield from (self.image(laid, moved) for moved in max(map(self.copies.__getitem__, laid), key=len))

    def depth_first(self, options: Callable[[int, int, Game], Iterable[int]]) -> Iterator[Game]:
        """Yield the tilings whose placements `options` offers, given the first bare cell, the covered ones, and what is
        laid.

        It never lays more of a kind than there are, but leaves pieces over if they are more than enough.
        """
        masks, kinds, left, full = self.masks, self.kind, list(self.stock), (1 << len(self.squares)) - 1

        def below(covered: int, laid: Game) -> Iterator[Game]:
            if covered == full:
                yield laid
                return
            self.budget.spend()
            for placement in options((~covered & covered + 1).bit_length() - 1, covered, laid):
                if not masks[placement] & covered and left[kinds[placement]]:
                    left[kinds[placement]] -= 1
                    yield from below(covered | masks[placement], (*laid, placement))
                    left[kinds[placement]] += 1

        return below(0, ())


def corner(squares: Collection[Square]) -> Square:
    return min(x for x, _ in squares), min(y for _, y in squares)


def breadth(order: Sequence[Square]) -> int:
    """Return how far apart neighbors are in this order.

    The less it is, the fewer forms the edge of a cover can take.
    """
    index = {square: at for at, square in enumerate(order)}
    return sum(abs(index.get(other, at) - at) for square, at in index.items() for other in beside(square))
