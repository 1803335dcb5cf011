"""An answer: for each piece, the cells that it covers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..errors import quote
from ..parsing.fields import Field
from ..parsing.spreadsheets import cells_of, separator_in
from ..puzzle import Answer
from ..shapes import Square, shape_of
from .boards import MAX_SIDE
from .cells import place, squares_in
from .data import NumberPuzzleData
from .pieces import joined_parts, piece_label

CELL = re.compile(r"\(?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)?")
UNCOVERED = (".", "-", "_", "#", "·")
NOTHING = "none"


def arranged(puzzle: NumberPuzzleData, laid: Iterable[Iterable[Square]]) -> Answer:
    """Return the one spelling of an answer. Each patch goes to the first piece of its shape that is free.

    Patches that are no piece's follow those that are, for the checker to name.
    """
    answer: list[tuple[str, ...]] = [()] * len(puzzle.pieces)
    for patch in sorted(filter(None, (sorted((y, x) for x, y in squares) for squares in laid))):
        squares = [(x, y) for y, x in patch]
        fits = len(set(squares)) == len(squares) and max(map(max, squares)) < MAX_SIDE
        owners = puzzle.pieces_by_shape.get(shape_of(squares), ()) if fits else ()
        position = next((owner for owner in owners if not answer[owner]), len(answer))
        answer[position : position + 1] = [tuple(map(place, squares))]
    return tuple(answer)


def read_patches(value: Any, puzzle: NumberPuzzleData) -> Iterator[list[Square]]:
    """Yield the cells of each piece in an answer.

    The answer is lists of cells, text such as "0,0 1,0; 0,1 1,1", or the board in letters, such as "AAB/.BB".
    """
    field = Field(value)
    if isinstance(value, str):
        if value.strip().lower() == NOTHING:
            return
        is_sheet = "\n" in value.strip() and not CELL.search(value)
        field = Field([part for part in re.split(r"[/\n]" if is_sheet else r"[;/\n]", value) if part.strip(" \r")])
    items = field.items()
    if items and all(isinstance(item.value, str) and item.value and not CELL.search(item.value) for item in items):
        yield from read_letters(items, puzzle)
        return
    if len(items) > MAX_SIDE**2:
        raise field.error("this lists more pieces than a board has cells")
    for item in items:
        if isinstance(item.value, str):
            if CELL.sub("", item.value).strip(" ,\t\r"):
                raise item.expected('cells such as "0,0 1,0"')
            yield [(int(x), int(y)) for x, y in CELL.findall(item.value)]
        else:
            yield list(map(read_cell, item.items(optional=True)))


def read_cell(field: Field) -> Square:
    text = ",".join(map(str, field.value)) if isinstance(field.value, list | tuple) else field.value
    if not (isinstance(text, str) and (found := CELL.fullmatch(text.strip()))):
        raise field.expected('a cell such as "2,0"')
    return int(found[1]), int(found[2])


def read_letters(rows: Sequence[Field], puzzle: NumberPuzzleData) -> Iterator[list[Square]]:
    """Yield the cells of each piece in a board of letters. Pieces that touch must have different letters."""
    width, height = len(puzzle.board[0]), len(puzzle.board)
    if len(rows) != height:
        raise Field(None).error(f'expected {height} rows of letters, such as "AAB/.BB", not {len(rows)}')
    separator = separator_in([row.value for row in rows])
    marked: dict[str, list[Square]] = {}
    for y, row in enumerate(rows):
        words = [cell or "." for cell in cells_of(row.value, separator)]
        labels = words if len(words) == width else list("".join(words))
        if len(labels) != width:
            raise row.error(f'expected {width} letters, with "." where no piece lies, not {quote(row.value)}')
        for x, label in enumerate(labels):
            if label not in UNCOVERED:
                marked.setdefault(label, []).append((x, y))
    for squares in marked.values():
        yield from joined_parts(squares)


def owners_of(answer: Answer) -> dict[Square, int]:
    return {square: position for position, cells in enumerate(answer) for square in squares_in(cells)}


def in_letters(puzzle: NumberPuzzleData, answer: Answer) -> str:
    """Return an answer that keeps the rules as a board of letters, such as "AAB/.BB"."""
    labels = {square: piece_label(position) for square, position in owners_of(answer).items()}
    gap = " " * (len(puzzle.pieces) > 26)
    return "/".join(gap.join(labels.get((x, y), ".") for x in range(len(row))) for y, row in enumerate(puzzle.board))
