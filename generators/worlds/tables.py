"""Rows of numbers, as people type them or save them from a spreadsheet."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.parsing.files import first_lines, json_values, read_whole
from puzzlesmith.puzzles.parsing.json_stream import JsonStream
from puzzlesmith.puzzles.parsing.lines import WORLD_OPENING
from puzzlesmith.puzzles.parsing.spreadsheets import cells_of, separator_in, whole_rows

from .numerals import Row, is_a_number, numbers_in

Columns = Sequence[Sequence[str]]  # the names that each may have. The last column may be absent

# A spreadsheet's error, such as #N/A, is a cell and no comment.
COMMENT = re.compile(r"\s*(?:#(?!N/A\b|[A-Z/0]+[!?]|#{2,}\s*[,;\t]|\d*[,;\t])|//|```|sep=)")
TRAILING_COMMENT = re.compile(r"\s+(?:#|//)(?:\s.*|[^\W\d][^!?]*)?$")
DEGREES = ("lat", "latitude", "lon", "lng", "long", "longitude")
LABELS = ("", "#", "id", "no", "nr", "number", "index", "name", "label", "site", "note", "notes", "comment")
SUMMARY = re.compile(r"(?:grand |sub ?)?(?:totals?|sum|average|mean):?", re.IGNORECASE)


class Header(NamedTuple):
    """`positions` has the cell that holds each column that is there."""

    line: int
    separator: str
    positions: list[int]
    width: int


def number_rows(source: Any, name: str, columns: Columns = ()) -> list[tuple[str, list[float]]]:
    """Return each row of a file or a list, with its place. With `columns`, a header or keys say which is which."""
    separator = ","
    if not isinstance(source, str | os.PathLike):
        rows = [Row(each.path, picked(each, columns)) for each in Field(source, name).items()]
    elif os.path.isfile(source) and WORLD_OPENING.match(first_lines(source, 2)):  # which may be too large to hold whole
        rows = json_rows(json_values(source), name, columns)
    elif (text := read_whole(source)).lstrip().startswith(("[", "{")) and not re.match(r"\s*\[.*\],?\s*\n\s*\[", text):
        values = JsonStream(enumerate(text.splitlines(keepends=True), 1))
        rows = json_rows(((f"{os.fspath(source)}:{line}", value) for line, value in values), name, columns)
    else:
        rows, separator = typed_rows(os.fspath(source), text, columns)
    if not rows:
        place = os.fspath(source) if isinstance(source, str | os.PathLike) else name
        raise PuzzleError("there are no numbers in it", source=place)
    return list(zip((row.place for row in rows), numbers_in(rows, separator), strict=True))


def json_rows(values: Iterable[tuple[str, Any]], name: str, columns: Columns) -> list[Row]:
    """Return a list of rows; or an object with one under this name, as a saved world has."""
    rows = []
    for place, value in values:
        try:
            if isinstance(value, PuzzleError):
                raise value
            listed = isinstance(value, dict) and Field(value)[name].present
            for each in Field(value)[name].items() if listed else [Field(value)]:
                rows.append(Row(f"{place}{': ' * listed}{each.path}", picked(each, columns)))
        except PuzzleError as error:
            error.source = place
            raise
    return rows


def picked(field: Field, columns: Columns) -> list[Any]:
    if not isinstance(field.value, dict) or not columns:
        if not (items := field.items()):
            raise field.expected("some numbers")
        return [each.value for each in items]
    values = list(field.value.values())
    with field.blamed():
        if (positions := positions_of(list(map(str, field.value)), columns)) is None:
            raise field.expected(f"an object with {columns[0][0]} and {columns[1][0]}")
    cells = [values[position] for position in positions]
    return cells[:-1] if len(cells) == len(columns) and cells[-1] is None else cells


def words_of(heading: str) -> list[str]:
    """Return the words of a heading such as "x_m", "posX" or "Y (m)"."""
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=^[XY])(?=[A-Z][a-z])", " ", heading)))


def positions_of(headings: Sequence[str], columns: Columns) -> list[int] | None:
    """Return the position of the heading for each column that is there; or None if these are not their headings."""
    positions = []
    for names in columns:
        exact = [at for at, heading in enumerate(headings) if fold(heading) in names]
        found = exact or [at for at, heading in enumerate(headings) if set(words_of(heading)).intersection(names)]
        if len(found) > 1:
            raise PuzzleError(f"both {quote(headings[found[0]])} and {quote(headings[found[1]])} could be {names[0]}")
        if not found and names is not columns[-1]:
            return None
        positions += found
    return positions if len(set(positions)) == len(positions) else None


def typed_rows(file: str, text: str, columns: Columns) -> tuple[list[Row], str]:
    """Return the rows, and the separator of their cells. What comes before the header or any number is a title."""
    every = [(number, line.rstrip(" \r")) for number, line in enumerate(text.split("\n"), 1)]
    header = header_in(file, every, columns) if columns else None
    lines = [(n, line) for n, line in every[header.line if header else 0 :] if not COMMENT.match(line)]
    if header:
        refuse_rows_like_comments(header, file, every[header.line :])
        return list(rows_under(header, file, lines)), header.separator
    bare = [(n, re.sub(r"[\[\]()]", " ", TRAILING_COMMENT.sub("", line)).strip(" ")) for n, line in lines]
    separator = separator_in([line for _, line in bare if re.search(r"\d", line)][-20:])
    table = [(number, cells_of(line, separator)) for number, line in bare if line.strip(" -=|:+") or "\t" in line]
    return rows_alone(file, table, columns, separator), separator


def header_in(file: str, lines: Sequence[tuple[int, str]], columns: Columns) -> Header | None:
    """Return the last line above the numbers that names the columns. It may be a comment, as numpy writes it."""
    header = None
    for number, line in lines[:100]:
        separator = separator_in([line])
        # Between spaces, a unit in brackets would pass for a heading of its own.
        own = re.sub(r"\s*[(\[][^()\[\]]*[)\]]" if separator == " " else r"^[(\[]|[)\]],?$", "", line)
        headings = cells_of(re.sub(r"^\s*(#|//)\s*(?=[^\W\d])", "", own), separator)
        if sum(map(is_a_number, headings)) >= 2:
            break
        try:
            if set(map(fold, headings)).intersection(DEGREES) and positions_of(headings, columns) is None:
                raise PuzzleError("expected x and y, with y downward; project latitudes first")
            positions = positions_of(headings, columns)
        except PuzzleError as error:
            raise PuzzleError(error.cause, source=f"{file}:{number}") from None
        is_a_sentence = separator == " " and not set(map(fold, headings)) <= {*LABELS, *sum(map(tuple, columns), ())}
        if positions is not None and not (is_a_sentence and COMMENT.match(line)):
            header = Header(number, separator, positions, len(headings))
    if header:  # a title such as "Sites, as x and y" has the names in it, but not the rows' cells under it
        below = (line for _, line in lines[header.line :] if not COMMENT.match(line))
        first = next((line for line in below if re.search(r"\d", line)), "")
        cells = cells_of(re.sub(r"[\[\]()]", " ", first), header.separator)
        if first and len(cells) <= max(header.positions[:2]):
            separator = separator_in([first])
            fits = len(cells_of(first, separator)) == header.width
            return header._replace(separator=separator) if fits else None
    return header


def refuse_rows_like_comments(header: Header, file: str, lines: Sequence[tuple[int, str]]) -> None:
    """Refuse a row such as "#A1,10,20", which could be a site whose name begins with "#" or one that is left out."""
    for number, line in lines:
        cells = cells_of(line, header.separator) if re.match(r"#[^\s#]", line) and COMMENT.match(line) else []
        if len(cells) == header.width and all(is_a_number(cells[at]) for at in header.positions[:2]):
            cause = f'is {quote(cells[0])} a name or a comment? Put a name in quotes, or a space after the "#"'
            raise PuzzleError(cause, source=f"{file}:{number}")


def rows_under(header: Header, file: str, lines: Sequence[tuple[int, str]]) -> Iterator[Row]:
    """Yield only the cells of the header's columns, so that others may hold anything."""
    for number, line in whole_rows(file, lines, header.separator):
        line = re.sub(r"^\s*[(\[]|[)\]],?$", "", line)
        cells = cells_of(TRAILING_COMMENT.sub("", line) if header.separator == " " else line, header.separator)
        if not any(cell.strip("-=:") for cell in cells):
            continue
        last = max(at for at, cell in enumerate(cells) if cell)
        if last >= header.width and not any(" #" in f" {cell}" for cell in cells[header.width - 1 :]):
            cause = f"this row has {last + 1} cells, and the header on line {header.line} has {header.width}"
            raise PuzzleError(cause, source=f"{file}:{number}")
        if SUMMARY.fullmatch(label := next(filter(None, cells))):
            cause = f"this row is called {quote(label)}: delete it if it sums up the others, or else rename it"
            raise PuzzleError(cause, source=f"{file}:{number}")
        own = [TRAILING_COMMENT.sub("", cells[at]) if at < len(cells) else "" for at in header.positions]
        yield Row(f"{file}:{number}", own[:2] + list(filter(None, own[2:])))


def rows_alone(file: str, table: Sequence[tuple[int, list[str]]], columns: Columns, separator: str) -> list[Row]:
    """Return the rows of a table that has no header of ours, without the empty margins round it."""
    filled = [at for at, (_, cells) in enumerate(table) if any(cells)]
    numeric = [at for at in filled if is_a_row(table[at][1])]
    if not numeric:
        return []
    body = [table[at] for at in filled if at >= numeric[0]]
    left = min(next(at for at, cell in enumerate(cells) if cell) for _, cells in body)
    rows = [Row(f"{file}:{n}", cells[left : max(at for at, cell in enumerate(cells) if cell) + 1]) for n, cells in body]
    if columns:
        above = next((table[at] for at in reversed(filled) if at < numeric[0]), (0, []))
        refuse_other_columns(file, above, rows, columns, separator)
    return rows


def refuse_other_columns(
    file: str, above: tuple[int, list[str]], rows: Sequence[Row], columns: Columns, separator: str
) -> None:
    """Refuse rows whose columns may not be the usual ones: under other headings, or with numbers to count them."""
    headings = list(filter(None, above[1]))
    are_named = not all(re.fullmatch(r"(?i)(col(umn)?|field|v)? ?\d+", each) for each in headings)
    if len(headings) == len(rows[0].cells) and are_named and (separator != " " or len(headings) == len(columns)):
        raise PuzzleError(f"name these columns {named(columns)}, not {quote(headings)}", source=f"{file}:{above[0]}")
    counts = ([str(at + first) for at in range(len(rows))] for first in (0, 1))
    if len(rows) > 3 and {len(row.cells) for row in rows} == {len(columns)} and [r.cells[0] for r in rows] in counts:
        cause = f"is the first column {columns[0][0]}, or a count of the rows? Add a header that names {named(columns)}"
        raise PuzzleError(cause, source=rows[0].place)


def is_a_row(cells: Sequence[str]) -> bool:
    """Return whether it has a number, and is no title such as "Survey 2024"."""
    words = [cell for cell in cells if cell and not is_a_number(cell) and not cell.startswith("#")]
    numbers = sum(map(is_a_number, cells))
    return numbers > 1 or (numbers == 1 and (not words or (is_a_number(next(filter(None, cells))) and len(words) == 1)))


def named(columns: Columns) -> str:
    return f"{', '.join(names[0] for names in columns[:-1])} and perhaps {columns[-1][0]}"
