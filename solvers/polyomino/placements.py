"""Everywhere that each piece can lie on a board: the geometry that every search shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.polyomino.cells import place, squares_in
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.shapes import Shape, Square, area_of, orientations, squares_of

Ints: TypeAlias = NDArray[np.int64]
Game: TypeAlias = tuple[int, ...]  # a way to lay the pieces: placements that do not overlap
Kind: TypeAlias = tuple[Shape, ...]  # the ways that a piece may lie. Pieces of one kind are interchangeable


class Placements:
    """A placement is one kind of piece on one patch of cells, and is known by its number.

    Cells are numbered as `squares` lists them. Placement p covers `cells[starts[p]:starts[p + 1]]`.
    """

    def __init__(self, squares: Sequence[Square], kinds: Sequence[tuple[Kind, int]]) -> None:
        self.squares, self.kinds = squares, kinds
        self.spelled = cache(self._spelled)
        self.stock = np.array([count for _, count in kinds], dtype=np.int64)
        self.areas = [area_of(kind[0]) for kind, _ in kinds]
        xs, ys = np.array(squares).T
        margin = max(max(len(shape), len(shape[0])) for kind, _ in kinds for shape in kind)
        grid = np.full((xs.max() + 2 * margin, ys.max() + 2 * margin), -1)
        grid[xs, ys] = range(len(squares))
        patches, owners = [], []
        for owner, (kind, _) in enumerate(kinds):
            for shape in kind:
                dx, dy = (np.array(squares_of(shape)) - squares_of(shape)[0]).T
                found = grid[xs[:, None] + dx, ys[:, None] + dy]
                patches.append(found[found.min(axis=1) >= 0])
                owners.append(owner)
        self.kind: Ints = np.repeat(owners, [len(each) for each in patches])
        self.of_kind = list(pairwise(np.searchsorted(self.kind, range(len(kinds) + 1)).tolist()))  # from, to
        self.cells: Ints = np.concatenate([each.ravel() for each in patches])
        self.sizes: Ints = np.array(self.areas)[self.kind]
        self.starts: Ints = np.concatenate([[0], np.cumsum(self.sizes)])

    def __len__(self) -> int:
        return len(self.kind)

    def sums(self, by_cell: Ints) -> Ints:
        return np.add.reduceat(by_cell[self.cells], self.starts[:-1])

    def scores(self, numbers: Sequence[int]) -> Ints:
        """Return each placement's score.

        Products fit in 64 bits, and one that overflows on its way to a zero ends there.
        """
        by_cell = np.array(numbers, dtype=np.int64)
        return np.maximum(self.sums(by_cell), np.multiply.reduceat(by_cell[self.cells], self.starts[:-1]))

    def patch(self, placement: int) -> list[int]:
        cells: list[int] = self.cells[self.starts[placement] : self.starts[placement + 1]].tolist()
        return cells

    @cached_property
    def words(self) -> NDArray[np.uint64]:
        """A bit for each cell that each placement covers, in rows of 64."""
        return self.words_for(self.cells)

    @cached_property
    def masks(self) -> list[int]:
        return self.masks_after(range(len(self.squares)))

    def masks_after(self, goes: Sequence[int]) -> list[int]:
        """Return the `masks` as they would be if each cell had the number given here."""
        rows = [row.astype(object) << 64 * at for at, row in enumerate(self.words_for(np.array(goes)[self.cells]))]
        return list(sum(rows[1:], rows[0]))

    def words_for(self, cells: Ints) -> NDArray[np.uint64]:
        bits = np.uint64(1) << (cells % 64).astype(np.uint64)
        rows = (np.where(cells // 64 == row, bits, np.uint64(0)) for row in range(-(-len(self.squares) // 64)))
        return np.array([np.bitwise_or.reduceat(row, self.starts[:-1]) for row in rows])

    def apart_from(self, placement: int, among: Ints | slice = slice(None)) -> NDArray[np.bool_]:
        return np.asarray(~(self.words[:, among] & self.words[:, [placement]]).any(axis=0))

    def after(self, placement: int, live: Ints, stock: Ints) -> tuple[Ints, Ints]:
        """Return what is left of these placements and pieces once it is laid."""
        left = stock.copy()
        left[self.kind[placement]] -= 1
        return live[self.apart_from(placement, live) & (left[self.kind[live]] > 0)], left

    def covering(self, among: Ints) -> tuple[Ints, Ints]:
        """Return each cell of each of these placements, and the position in `among` of the placement."""
        sizes = self.sizes[among]
        position = np.repeat(np.arange(len(among)), sizes)
        return self.cells[
            (self.starts[among] - np.cumsum(sizes) + sizes)[position] + np.arange(len(position))
        ], position

    def by_cell(self, among: Ints) -> list[list[int]]:
        """Return, for each cell and then each kind, the positions in `among` of the placements that use it."""
        cells, position = self.covering(among)
        rows = np.concatenate([cells, len(self.squares) + self.kind[among]])
        users = np.concatenate([position, np.arange(len(among))])[np.argsort(rows, kind="stable")].tolist()
        ends = np.cumsum(np.bincount(rows, minlength=len(self.squares) + len(self.stock))).tolist()
        return [users[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def answer(self, puzzle: NumberPuzzle, laid: Iterable[int]) -> Answer:
        """Return the answer in which these placements are laid, spelled as `arranged` would."""
        answer: list[tuple[str, ...]] = [()] * len(puzzle.pieces)
        for _, cells, shape in sorted(map(self.spelled, laid)):
            answer[next(owner for owner in puzzle.pieces_by_shape[shape] if not answer[owner])] = cells
        return tuple(answer)

    def _spelled(self, placement: int) -> tuple[Square, tuple[str, ...], Shape]:
        patch = sorted((self.squares[cell] for cell in self.patch(placement)), key=lambda square: square[::-1])
        return patch[0][::-1], tuple(map(place, patch)), self.kinds[self.kind[placement]][0][0]

    def laid_in(self, answer: Answer) -> list[int]:
        """Return the placements of an answer that keeps the rules."""
        laid = []
        for patch in map(set, map(squares_in, filter(None, answer))):
            inside = self.sums(np.array([square in patch for square in self.squares], dtype=np.int64))
            laid.append(int(np.flatnonzero((inside == len(patch)) & (self.sizes == len(patch)))[0]))
        return laid


def kinds_of(pieces: Iterable[Shape], turn: bool, flip: bool) -> tuple[tuple[Kind, int], ...]:
    return tuple(Counter(orientations(piece, turn, flip) for piece in pieces).items())


shared = lru_cache(maxsize=1)(Placements)  # cousins, and the steps of a walk, differ only in their numbers


def placements_of(puzzle: NumberPuzzle) -> Placements:
    return shared(tuple(puzzle.number_at), kinds_of(puzzle.pieces, puzzle.turn, puzzle.flip))


def known_score(puzzle: NumberPuzzle) -> int:
    """Return the score of the record's own solution if the checker passes it, which is a lower bound."""
    legal = puzzle.solution is not None and not puzzle.solution_faults()
    return max(puzzle.total_score(puzzle.solution or ()), 0) if legal else 0
