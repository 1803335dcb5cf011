"""A number puzzle's fields, and its plain checker and scorer. The pictures and the answer's text are built on this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, ClassVar, Self

from ..digests import digest
from ..errors import PuzzleError
from ..parsing.fields import Field
from ..puzzle import TARGET, Answer, Fault, Puzzle, Tick, no_limit
from ..shapes import SYMMETRIES, Shape, Square, area_of, moved, orientations, shape_of, squares_of
from .boards import Board, numbers_on, read_board
from .cells import place, squares_in
from .pieces import piece_label, read_pieces, tray_of
from .scoring import MAX_PRODUCT, Group, best_split, could_be_too_large, score_of


@dataclass(frozen=True)
class NumberPuzzleData(Puzzle):
    """See `NumberPuzzle`."""

    family: ClassVar[str] = "polyomino"
    is_scored: ClassVar[bool] = True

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
        for shape, owners in self.pieces_by_shape.items():
            for patch in self._patches(shape) if could_be_too_large(self.number_at.values(), area_of(shape)) else ():
                if abs(prod(map(self.number_at.__getitem__, patch))) > MAX_PRODUCT:
                    raise PuzzleError(
                        f"the product under piece {piece_label(owners[0])} at {' '.join(map(place, patch[:8]))} is too"
                        f" large for the solver: the limit is {MAX_PRODUCT:,}. Use smaller numbers or pieces",
                        "board",
                    )

    @cached_property
    def number_at(self) -> dict[Square, int]:
        return numbers_on(self.board)

    @cached_property
    def pieces_by_shape(self) -> dict[Shape, list[int]]:
        """Each way that a piece may lie, and the positions of the pieces that may lie so."""
        owners: dict[Shape, list[int]] = {}
        for position, piece in enumerate(self.pieces):
            for shape in orientations(piece, self.turn, self.flip):
                owners.setdefault(shape, []).append(position)
        return owners

    def _patches(self, shape: Shape) -> Iterator[list[Square]]:
        """Yield the cells under the shape at each place where it fits without turning."""
        for top in range(len(self.board) - len(shape) + 1):
            for left in range(len(self.board[0]) - len(shape[0]) + 1):
                patch = [(left + x, top + y) for x, y in squares_of(shape)]
                if all(map(self.number_at.__contains__, patch)):
                    yield patch

    @cached_property
    def bound(self) -> int | None:
        """The most that these numbers and pieces could score on any board. None if that is not worked out."""
        groups = best_split(self.number_at.values(), [area_of(piece) for piece in self.pieces])
        return None if groups is None else sum(map(score_of, groups))

    def score(self, answer: Any) -> int:
        """Return the total of the pieces that the answer lays. Raises `PuzzleError` if it breaks a rule."""
        return self.total_score(self._legal(answer, "scored"))

    @cached_property
    def fingerprint(self) -> str:
        kinds = Counter(orientations(piece, self.turn, self.flip) for piece in self.pieces)
        views = []
        for move in SYMMETRIES:
            turned = {move(*square): number for square, number in self.number_at.items()}
            left, top = map(min, zip(*turned, strict=True))
            views.append((sorted((y - top, x - left, number) for (x, y), number in turned.items()), move))
        board = min(view for view, _ in views)
        pieces = min(
            sorted((sorted(moved(way, move) for way in ways), count) for ways, count in kinds.items())
            for view, move in views
            if view == board
        )
        return f"1:{digest(repr(('polyomino', board, pieces)))}"

    def with_numbers(self, numbers: Iterable[int]) -> Self:
        """Return a copy with these numbers, in reading order, and no labels. The numbers' limits are not checked."""
        given, copy = iter(numbers), object.__new__(type(self))
        board = tuple(tuple(None if old is None else next(given) for old in row) for row in self.board)
        copy.__dict__.update(board=board, pieces=self.pieces, turn=self.turn, flip=self.flip, extras={})
        return copy.with_labels(pieces_by_shape=self.pieces_by_shape)

    def _legal(self, answer: Any, purpose: str) -> Answer:
        read = self.read_answer(answer)
        for fault in self.find_faults(read):
            raise self.input_error(f"the placement cannot be {purpose}: {fault}")
        return read

    def record_fields(self) -> dict[str, Any]:
        board, pieces = list(map(list, self.board)), list(map(list, self.pieces))
        return {"turn": self.turn, "flip": self.flip, "board": board, "pieces": pieces}

    def find_faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        faults = []
        for position, cells in enumerate(answer):
            squares = squares_in(cells)
            if outside := tuple(place(square) for square in squares if square not in self.number_at):
                faults.append(Fault("piece-off-board", outside, "a piece lies over a hole or off the board"))
            elif squares and position not in self.pieces_by_shape.get(shape_of(squares), ()):
                spare = shape_of(squares) in self.pieces_by_shape
                cause = "there is no piece of this shape left" if spare else "no piece may lie in this shape"
                faults.append(Fault("piece-unknown", cells, cause))
        covers = Counter(cell for cells in answer for cell in cells)
        if shared := tuple(cell for cell, count in covers.items() if count > 1):
            faults.append(Fault("pieces-overlap", shared, "a cell is covered twice"))
        return faults

    def numbers_under(self, answer: Answer) -> list[Group]:
        """Return the numbers under each piece."""
        return [tuple(map(self.number_at.__getitem__, squares_in(cells))) for cells in answer]

    def total_score(self, answer: Answer) -> int:
        return sum(score_of(group) for group in self.numbers_under(answer) if group)

    def without_spoilers(self) -> Self:
        """Return a copy with its pieces turned and sorted, since a setter may have drawn them as they lie."""
        return self.with_changes(pieces=tray_of(self.pieces, self.turn, self.flip), solution=None)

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
