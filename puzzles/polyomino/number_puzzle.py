"""A polyomino number puzzle, and its plain checker and scorer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, ClassVar, Self

from ..digests import digest
from ..errors import PuzzleError
from ..fields import Field
from ..puzzle import TARGET, Answer, Fault, Puzzle, Tick, no_limit
from ..shapes import SYMMETRIES, Shape, Square, area_of, moved, orientations, shape_of, squares_of
from . import svg, terminal
from .answers import NOTHING, arranged, in_letters, place, read_patches, squares_in
from .boards import Board, numbers_on, read_board
from .pieces import piece_label, read_pieces, tray_of
from .scoring import MAX_PRODUCT, Group, best_split, could_be_too_large, score_of


@dataclass(frozen=True)
class NumberPuzzle(Puzzle):
    """Lay pieces on the board without overlap, for the highest total. Any may be left out.

    A piece scores the larger of the sum and the product of the numbers under it. None is a hole. A piece may
    be turned if `turn`, and mirrored from left to right if `flip`. Raises `PuzzleError` for a bad part.
    """

    family: ClassVar[str] = "polyomino"
    _is_scored: ClassVar[bool] = True

    board: Board
    pieces: tuple[Shape, ...]
    turn: bool = True
    flip: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", read_board(Field(self.board, "board")))
        object.__setattr__(self, "pieces", read_pieces(Field(self.pieces, "pieces")))
        for switch in "turn", "flip":
            object.__setattr__(self, switch, Field(getattr(self, switch), switch).flag(True))
        self._check_products()
        super().__post_init__()

    def _check_products(self) -> None:
        for shape, owners in self._owners.items():
            for patch in self._patches(shape) if could_be_too_large(self._numbers.values(), area_of(shape)) else ():
                if abs(prod(map(self._numbers.__getitem__, patch))) > MAX_PRODUCT:
                    raise PuzzleError(
                        f"the product under piece {piece_label(owners[0])} at {' '.join(map(place, patch[:8]))} is too"
                        f" large for the solver: the limit is {MAX_PRODUCT:,}. Use smaller numbers or pieces",
                        "board",
                    )

    @cached_property
    def _numbers(self) -> dict[Square, int]:
        return numbers_on(self.board)

    @cached_property
    def _owners(self) -> dict[Shape, list[int]]:
        """Each way that a piece may lie, and the positions of the pieces that may lie so."""
        owners: dict[Shape, list[int]] = {}
        for position, piece in enumerate(self.pieces):
            for shape in orientations(piece, self.turn, self.flip):
                owners.setdefault(shape, []).append(position)
        return owners

    def _patches(self, shape: Shape) -> Iterator[list[Square]]:
        """Everywhere that the shape fits as it is."""
        for top in range(len(self.board) - len(shape) + 1):
            for left in range(len(self.board[0]) - len(shape[0]) + 1):
                patch = [(left + x, top + y) for x, y in squares_of(shape)]
                if all(map(self._numbers.__contains__, patch)):
                    yield patch

    @cached_property
    def bound(self) -> int | None:
        """The most that these numbers and pieces could score on any board. None if that is not worked out."""
        groups = best_split(self._numbers.values(), [area_of(piece) for piece in self.pieces])
        return None if groups is None else sum(map(score_of, groups))

    def score(self, answer: Any) -> int:
        """The total of the pieces that the answer lays. Raises `PuzzleError` if it breaks a rule."""
        return self._score(self._legal(answer, "scored"))

    @cached_property
    def fingerprint(self) -> str:
        kinds = Counter(orientations(piece, self.turn, self.flip) for piece in self.pieces)
        views = []
        for move in SYMMETRIES:
            turned = {move(*square): number for square, number in self._numbers.items()}
            left, top = map(min, zip(*turned, strict=True))
            views.append((sorted((y - top, x - left, number) for (x, y), number in turned.items()), move))
        board = min(view for view, _ in views)
        pieces = min(
            sorted((sorted(moved(way, move) for way in ways), count) for ways, count in kinds.items())
            for view, move in views
            if view == board
        )
        return f"1:{digest(repr(('polyomino', board, pieces)))}"

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self, None if answer is None else self._legal(answer, "drawn"))

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self, None if answer is None else self._legal(answer, "drawn"), color)

    def _with_numbers(self, numbers: Iterable[int]) -> Self:
        """Other numbers, in reading order, and no labels. The caller answers for their limits."""
        given, copy = iter(numbers), object.__new__(type(self))
        board = tuple(tuple(None if old is None else next(given) for old in row) for row in self.board)
        copy.__dict__.update(board=board, pieces=self.pieces, turn=self.turn, flip=self.flip, extras={})
        return copy._labeled(_owners=self._owners)

    def _legal(self, answer: Any, purpose: str) -> Answer:
        read = self._read_answer(answer)
        for fault in self._faults(read):
            raise self._error(f"the placement cannot be {purpose}: {fault}")
        return read

    def _fields(self) -> dict[str, Any]:
        board, pieces = list(map(list, self.board)), list(map(list, self.pieces))
        return {"turn": self.turn, "flip": self.flip, "board": board, "pieces": pieces}

    def _read_answer(self, value: Any) -> Answer:
        return arranged(self, read_patches(value, self))

    def _answer_text(self, answer: Answer) -> str:
        if self._faults(answer):
            return "; ".join(" ".join(cells) for cells in answer if cells)
        return in_letters(self, answer) if any(answer) else NOTHING

    def _faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        faults = []
        for position, cells in enumerate(answer):
            squares = squares_in(cells)
            if outside := tuple(place(square) for square in squares if square not in self._numbers):
                faults.append(Fault("piece-off-board", outside, "a piece lies over a hole or off the board"))
            elif squares and position not in self._owners.get(shape_of(squares), ()):
                spare = shape_of(squares) in self._owners
                cause = "there is no piece of this shape left" if spare else "no piece may lie in this shape"
                faults.append(Fault("piece-unknown", cells, cause))
        covers = Counter(cell for cells in answer for cell in cells)
        if shared := tuple(cell for cell, count in covers.items() if count > 1):
            faults.append(Fault("pieces-overlap", shared, "a cell is covered twice"))
        return faults

    def _under(self, answer: Answer) -> list[Group]:
        """The numbers under each piece."""
        return [tuple(map(self._numbers.__getitem__, squares_in(cells))) for cells in answer]

    def _score(self, answer: Answer) -> int:
        return sum(score_of(group) for group in self._under(answer) if group)

    def _unspoiled(self) -> Self:
        """A setter may have drawn the pieces as they lie in the answer, and in its order."""
        return self._changed(pieces=tray_of(self.pieces, self.turn, self.flip), solution=None)

    @property
    def _target(self) -> int | None:
        """The score to reach, if the record tells players that."""
        stated = self.extras.get(TARGET)
        return stated if type(stated) is int else None

    def _target_lines(self) -> list[str]:
        return [] if self._target is None else [f"Score to reach: {self._target:,}"]

    def _moves_allowed(self) -> str:
        if self.turn == self.flip:
            return "Pieces may be turned and flipped." if self.turn else "Pieces may not be turned or flipped."
        return "Pieces may be turned, but not flipped." if self.turn else "Pieces may flip left to right, but not turn."
