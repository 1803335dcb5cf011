"""A board of numbers, as JSON holds it, a person types it, or a spreadsheet copies it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import TypeAlias

from ..errors import PuzzleError, quote
from ..parsing.fields import Field, fold
from ..parsing.spreadsheets import cells_of, separator_in
from ..shapes import Square

Board: TypeAlias = tuple[tuple[int | None, ...], ...]  # by row; None is a hole

MAX_SIDE = 20
MAX_NUMBER = 10**9
EMPTY = 'delete it, or mark each of its holes with "."'
HOLES = ("", ".", "-", "–", "—", "_", "·", "x", "#", "null", "none")
# Three zeros after the mark could as well be a thousand.
WHOLE = re.compile(r"(?!0\d\d)([-+]?\d{1,30})(?:[.,](?!000$)0+)?")
SCIENTIFIC = re.compile(r"[-+]?(\d)(?:[.,](\d{1,30}))?e\+?(\d{1,2})")
RULE = re.compile(r"[-+|:= ]*(--|==)[-+|:= ]*")  # a line between a table's rows


def numbers_on(board: Board) -> dict[Square, int]:
    """Return each cell's number, in reading order."""
    return {(x, y): number for y, row in enumerate(board) for x, number in enumerate(row) if number is not None}


def read_board(field: Field) -> Board:
    """Return the board in rows of numbers, rows of text, or one text."""
    value = field.value.tolist() if hasattr(field.value, "tolist") else field.value  # a numpy array
    if isinstance(value, str):
        value = re.split(r"\r\n|[\r\n]" if re.search(r"[\r\n]", value) else "/", value)
    rows = Field(value, field.path).items()
    if all(isinstance(row.value, str) for row in rows):
        return read_typed_rows(rows, field.path)
    require_size(len(rows), 0, field.path)
    cells = [row.items() for row in rows]
    require_even(rows, list(map(len, cells)))
    return finished(cells, field.path)


def read_typed_rows(rows: Sequence[Field], path: str) -> Board:
    """Return the board in rows of text, where an empty cell is a hole.

    Empty rows and columns around the numbers are dropped. Among the numbers, one could be holes or only a spacer, so it
    is refused, unless every row is followed by one.
    """
    separator = separator_in([row.value for row in rows])
    kept = [row for row in rows if (row.value.strip() or separator in row.value) and not RULE.fullmatch(row.value)]
    if len(kept) > 1 and re.fullmatch(r"\s*(\|\s*:?-:?\s*)+\|\s*", kept[1].value):
        del kept[1]  # the shortest rule that Markdown allows
    typed = {len(row.value.strip()) if row.value.strip().isdecimal() else 0 for row in kept}
    if len(kept) > 1 == len(typed) and min(typed) > 1:
        raise kept[0].error("part the numbers with spaces; or, for a board of one column, end each row with a comma")
    table = [cells_of(row.value, separator) for row in kept]
    filled = [y for y, cells in enumerate(table) if any(cells)]
    if not filled:
        raise PuzzleError("the board has no numbers", path)
    inside = [y for y in range(filled[0], filled[-1] + 1) if table[y]]
    if all(after - before > 1 for before, after in pairwise(filled)) and len(filled) > 2:
        inside = filled
    for y in (y for y in inside if y not in filled):
        raise kept[y].error(f"this row is empty; {EMPTY}")
    columns = {x for y in filled for x, cell in enumerate(table[y]) if cell}
    left, right = min(columns), max(columns) + 1
    require_size(len(inside), right - left, path)
    fields = [[Field(cell, f"{kept[y].path}, cell {x + 1}") for x, cell in enumerate(table[y][:right])] for y in inside]
    for row in fields:
        for cell in row:
            read_number(cell)  # a stray word is a better thing to name than its row's length
    require_even([kept[y] for y in inside], list(map(len, fields)))
    for x in (x for x in range(left, right) if x not in columns and len(filled) > 1):
        raise kept[filled[0]].error(f"column {x + 1} is empty; {EMPTY}")
    return finished([row[left:] for row in fields], path)


def require_size(height: int, width: int, path: str) -> None:
    for count, unit in (height, "rows"), (width, "columns"):
        if count > MAX_SIDE:
            raise PuzzleError(f"the board has {count:,} {unit}, which is over the limit of {MAX_SIDE}", path)


def require_even(rows: Sequence[Field], widths: Sequence[int]) -> None:
    usual = Counter(widths).most_common(1)[0][0]
    for row, width in zip(rows, widths, strict=True):
        if width != usual:
            raise row.error(
                f"the board is ragged: this row has {width} cell{'s' * (width != 1)}, and"
                f' {rows[widths.index(usual)].path} has {usual}. Mark a hole with "." or, in JSON, null'
            )


def finished(cells: Sequence[Sequence[Field]], path: str) -> Board:
    require_size(len(cells), len(cells[0]), path)
    board = tuple(tuple(map(read_number, row)) for row in cells)
    if not numbers_on(board):
        raise PuzzleError("the board has no numbers", path)
    return board


def read_number(field: Field) -> int | None:
    value = field.value
    if type(value) is int and abs(value) <= MAX_NUMBER:
        return value
    if value is None or (isinstance(value, str) and fold(value) in HOLES):
        return None
    if isinstance(value, str) and (typed := WHOLE.fullmatch(re.sub("[−–]", "-", fold(value)))):  # noqa: RUF001
        value = int(typed[1])
    elif isinstance(value, str) and (typed := SCIENTIFIC.fullmatch(fold(value))):
        if len((typed[2] or "").rstrip("0")) >= 2 and len(typed[2]) < int(typed[3]):
            raise field.error(f"{quote(value)} may have been rounded by the spreadsheet; write all of its digits")
        exact = Decimal(typed[0].replace(",", "."))
        value = int(exact) if exact == int(exact) else value
    elif isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,3}([.,' ]\d{3})+|0\d\d", fold(value)):
        raise field.error(f"{quote(value)} could be a fraction or thousands; write a whole number, in digits alone")
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise field.expected("a whole number or a hole")
    if abs(number := Field(value, field.path).whole()) > MAX_NUMBER:
        raise field.error(f"this number is too large: the limit is {MAX_NUMBER:,}, either side of zero")
    return number
