"""A tiling puzzle: a region and pieces, with no numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from ..digests import digest
from ..errors import PuzzleError
from ..parsing.fields import Field, fold
from ..parsing.spreadsheets import cells_of, separator_in
from ..puzzle import Answer, Fault, Puzzle, Tick, no_limit
from ..shapes import SYMMETRIES, Shape, area_of, moved, orientations, shape_of, squares_of
from . import svg, terminal
from .answers import arranged
from .boards import require_even, require_size
from .cells import place, squares_in
from .number_puzzle import NumberPuzzle
from .pieces import piece_label, tray_of

SIZE = re.compile(r"(\d{1,9})\s*[x×*]\s*(\d{1,9})")
DRAWN = re.compile(r'[Xx#.\s,;|"/]*')


@dataclass(frozen=True)
class Tiling(Puzzle):
    """Cover every cell of the region, without overlap, with all the pieces.

    The region is "WxH", or rows of "X" and ".". Pieces, `turn`, `flip` and answers are as in a number puzzle. With
    `up_to_symmetry`, tilings are one solution if a symmetry of both the region and the pieces maps one to the other.
    """

    family: ClassVar[str] = "tiling"

    region: Shape
    pieces: tuple[Shape, ...]
    turn: bool = True
    flip: bool = True
    up_to_symmetry: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "region", read_region(Field(self.region, "region")))
        for name in "pieces", "turn", "flip":
            object.__setattr__(self, name, getattr(self.blank_board, name))
        object.__setattr__(self, "up_to_symmetry", Field(self.up_to_symmetry, "up_to_symmetry").flag())
        super().__post_init__()

    @cached_property
    def blank_board(self) -> NumberPuzzle:
        """The number puzzle with a 1 in each cell, which knows where the pieces may lie."""
        ones = tuple(tuple(1 if mark == "X" else None for mark in row) for row in self.region)
        return NumberPuzzle(ones, self.pieces, self.turn, self.flip)

    @cached_property
    def fingerprint(self) -> str:
        return f"1:{digest(repr((self.family, self.blank_board.fingerprint, self.up_to_symmetry)))}"

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self.blank_board.with_labels(id=self.id), self._drawable(answer), numbered=False)

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self.blank_board, self._drawable(answer), color, numbered=False)

    def _drawable(self, answer: Answer | None) -> Answer | None:
        return None if answer is None else self.blank_board._legal(answer, "drawn")

    def record_fields(self) -> dict[str, Any]:
        shapes = {"region": list(self.region), "pieces": list(map(list, self.pieces))}
        return {"turn": self.turn, "flip": self.flip, **shapes} | (
            {"up_to_symmetry": True} if self.up_to_symmetry else {}
        )

    def read_answer(self, value: Any) -> Answer:
        return self.blank_board.read_answer(value)

    def answer_text(self, answer: Answer) -> str:
        return self.blank_board.answer_text(answer)

    def find_faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        faults, covered = self.blank_board.find_faults(answer), {cell for cells in answer for cell in cells}
        if bare := tuple(cell for cell in map(place, squares_of(self.region)) if cell not in covered):
            faults.append(Fault("cell-bare", bare, "no piece covers this cell"))
        if left := [piece_label(position) for position in range(len(self.pieces)) if not any(answer[position:][:1])]:
            faults.append(Fault("piece-left-out", tuple(left), "every piece must be laid"))
        return faults

    def equal_answers(self, solution: Answer) -> set[Answer]:
        images = {solution}
        for move in self._symmetries if self.up_to_symmetry else ():
            left, top = map(min, zip(*(move(*square) for square in squares_of(self.region)), strict=True))
            turned = ([move(*square) for square in squares_in(cells)] for cells in solution)
            images.add(arranged(self.blank_board, ([(x - left, y - top) for x, y in patch] for patch in turned)))
        return images

    @cached_property
    def _symmetries(self) -> list[Any]:
        """The turns and reflections that leave both the region and the set of pieces as they are."""
        kinds = Counter(orientations(piece, self.turn, self.flip) for piece in self.pieces)
        return [
            move
            for move in SYMMETRIES
            if moved(self.region, move) == self.region
            and kinds == {tuple(sorted(moved(way, move) for way in ways)): count for ways, count in kinds.items()}
        ]

    def counted_up_to_symmetry(self, on: bool = True) -> Self:
        return self.with_changes(up_to_symmetry=on)

    def unsolvable_reason(self) -> str:
        squares, cells = sum(map(area_of, self.pieces)), area_of(self.region)
        if squares == cells:
            return "the pieces have the region's area, but cannot be laid to fill it"
        return f"the pieces come to {squares} squares, and the region has {cells} cells"

    def without_spoilers(self) -> Self:
        return self.with_changes(pieces=tray_of(self.pieces, self.turn, self.flip), solution=None)


def is_a_region(value: Any) -> bool:
    """Return whether a board is a size or a drawing, with no numbers on it."""
    rows = [value] if isinstance(value, str) else value if isinstance(value, list | tuple) else []
    if not all(isinstance(row, str) for row in rows):
        return False
    text = "\n".join(rows)
    return bool(SIZE.fullmatch(fold(text)) or (DRAWN.fullmatch(text) and re.search("[Xx#]", text)))


def read_region(field: Field) -> Shape:
    """Return the region in "WxH", [width, height], or rows: a list, or one text with "/" or line breaks between."""
    value = field.value
    if isinstance(value, list | tuple) and len(value) == 2 and not isinstance(value[0], str):
        value = "x".join(str(side.whole()) for side in field.items())
    if not is_a_region(value):
        raise field.expected('"WxH", or rows such as ["XX.", "XXX"]')
    if isinstance(value, str) and (size := SIZE.fullmatch(fold(value))):
        require_size(int(size[2]), int(size[1]), field.path)
        value = ["X" * int(size[1])] * int(size[2])
    rows = Field(re.split(r"\r\n|[\r\n/]", value) if isinstance(value, str) else value, field.path).items()
    return drawn_region(rows, field.path)


def drawn_region(rows: Sequence[Field], path: str) -> Shape:
    """Return the region in rows of marks, which may touch, or be separated by spaces or as in a spreadsheet."""
    rows = [row for row in rows if row.value.strip(" \r")]
    separator = separator_in([row.value for row in rows])
    table = [cells_of(row.value, separator) for row in rows]
    if any(len(cell) > 1 for cells in table for cell in cells):
        table = [list(row.value.strip('"\t,;|')) for row in rows]
    elif separator == " " and rows:
        require_even(rows, list(map(len, table)))
    if {"X", "#"} <= {mark.upper() for cells in table for mark in cells}:
        raise next(row for row in rows if "#" in row.value).error('is "#" a cell or a gap? Use only "X" and "."')
    squares = [(x, y) for y, cells in enumerate(table) for x, mark in enumerate(cells) if mark in ("X", "x", "#")]
    if not squares:
        raise PuzzleError("the region has no cells", path)
    xs, ys = zip(*squares, strict=True)
    require_size(max(ys) - min(ys) + 1, max(xs) - min(xs) + 1, path)
    for row in rows[min(ys) : max(ys)]:
        if not row.value.strip('\t,;|" '):
            raise row.error('this row is empty; delete it, or mark each gap with "."')
    return shape_of(squares)
