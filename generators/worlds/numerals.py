"""The numbers in a table's cells. Whether "1.200" is a fraction or a thousand is decided by the whole table."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.parsing.fields import fold

# By the decimal mark: a number, whose thousands may be set apart by the other mark, a space or an apostrophe.
WRITTEN = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:e[-+]?\d{{1,3}})?"  # noqa: RUF001
    )
    for mark, other in (".,", ",.")
}
LARGEST = 1e12


class Row(NamedTuple):
    place: str
    cells: list[Any]


def tidied(cell: str) -> str:
    return fold(cell[:400]).replace("\N{MINUS SIGN}", "-")


def marks_for(cell: str) -> list[str]:
    """Return each decimal mark under which the text is a number."""
    return [mark for mark, pattern in WRITTEN.items() if len(cell) < 400 and pattern.fullmatch(tidied(cell))]


def is_a_number(cell: str) -> bool:
    return bool(marks_for(cell))


def numbers_in(rows: Sequence[Row], separator: str) -> Iterator[list[float]]:
    """Yield each row's numbers. Raises `PuzzleError` for a cell that is none, or that could be either of two."""
    texts = {cell: row.place for row in reversed(rows) for cell in row.cells if isinstance(cell, str)}
    marks = {cell: marks_for(cell) for cell in texts}
    doubtful = [cell for cell in reversed(texts) if len(marks[cell]) == 2 and re.search("[.,]", cell)]
    usual = decimal_mark(marks, doubtful, separator) if doubtful else "."
    for place, cells in rows:
        for cell in cells:
            if isinstance(cell, str) and usual is None and cell in doubtful[:1]:
                cause = "could be a fraction or thousands; write it without a thousands mark, or with more decimals"
                raise PuzzleError(f"{quote(cell)} {cause}", source=place)
        yield [number_in(cell, marks[cell] if isinstance(cell, str) else [], usual or ".", place) for cell in cells]


def decimal_mark(marks: dict[str, list[str]], doubtful: Sequence[str], separator: str) -> str | None:
    """Return the mark that the other cells show to be the decimal one; or None if it could well be either."""
    if shown := {own[0] for own in marks.values() if len(own) == 1}:
        return shown.pop() if len(shown) == 1 else None
    if len(used := {mark for cell in doubtful for mark in ".," if mark in cell}) > 1:
        return None
    (mark,), wholes = used, [cell for cell in marks if tidied(cell).lstrip("-+").isdecimal()]
    if any(len(cell.lstrip("-+")) > 3 for cell in wholes):
        return mark  # thousands are not marked here
    if not wholes:
        return None if (mark, separator) in ((".", ";"), (",", ",")) else mark
    # A program that writes 950 with no decimals would write 1.200 as 1.2.
    return mark if (mark, separator) == (".", ",") and not any(cell.endswith("0") for cell in doubtful) else None


def number_in(cell: Any, marks: Sequence[str], usual: str, place: str) -> float:
    number = math.nan
    if marks:
        mark = usual if usual in marks else marks[0]
        number = float(re.sub(rf"[^-+\de{mark}]", "", tidied(cell)).replace(mark, "."))
    elif not isinstance(cell, str) and len(str(cell)) < 400 and WRITTEN["."].fullmatch(str(cell)):
        number = float(cell)
    if not abs(number) <= LARGEST:
        raise PuzzleError(f"expected a number of up to 12 digits, not {quote(cell)}", source=place)
    return number
