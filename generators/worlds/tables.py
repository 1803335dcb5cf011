"""Rows of numbers, as people type them or save them from a spreadsheet."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Sequence
from typing import Any

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.fields import Field, fold
from puzzlesmith.puzzles.files import json_values, read_whole
from puzzlesmith.puzzles.spreadsheets import cells_of, separator_in

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?")


def number_rows(source: Any, name: str, columns: Sequence[Sequence[str]] = ()) -> list[tuple[str, list[float]]]:
    """Each with its place. `columns` has the names of each, in a header or as keys; the last may be absent."""
    if not isinstance(source, str | os.PathLike):
        rows = [(each.path, picked(each, columns)) for each in Field(source, name).items()]
    elif (text := read_whole(source)).lstrip().startswith(("[", "{")) and not re.match(r"\s*\[.*\],?\s*\n\s*\[", text):
        rows = json_rows(source, name, columns)
    else:
        rows = typed_rows(os.fspath(source), text, columns)
    if not rows:
        raise PuzzleError(
            "there are no numbers in it", source=os.fspath(source) if isinstance(source, str | os.PathLike) else name
        )
    return [(place, [number_in(cell, place) for cell in row]) for place, row in rows]


def json_rows(file: str | os.PathLike[str], name: str, columns: Sequence[Sequence[str]]) -> list[tuple[str, list[Any]]]:
    """A list of rows; or an object with one under this name, as a saved world has."""
    rows = []
    for place, value in json_values(file):
        try:
            if isinstance(value, PuzzleError):
                raise value
            listed = isinstance(value, dict) and Field(value)[name].present
            for each in Field(value)[name].items() if listed else [Field(value)]:
                rows.append((f"{place}{': ' * listed}{each.path}", picked(each, columns)))
        except PuzzleError as error:
            error.source = place
            raise
    return rows


def picked(field: Field, columns: Sequence[Sequence[str]]) -> list[Any]:
    if not isinstance(field.value, dict) or not columns:
        if not (items := field.items()):
            raise field.expected("some numbers")
        return [each.value for each in items]
    cells = [next((field[key].value for key in names if field[key].present), None) for names in columns]
    return cells[:-1] if cells[-1] is None else cells


def typed_rows(file: str, text: str, columns: Sequence[Sequence[str]]) -> list[tuple[str, list[Any]]]:
    numbered = (
        (number, re.sub(r"[\[\]()]|(?:^|\s)#.*", " ", line).strip(" \r"))
        for number, line in enumerate(text.split("\n"), 1)
    )
    lines = [
        (number, line)
        for number, line in numbered
        if re.search(r"\w", line) and not line.lower().startswith(("sep=", "```"))
    ]
    headers = [line for _, line in lines[:20] if columns and {"x", "y"} <= set(re.split(r"\W+", fold(line)))][:1]
    separator, order, rows = (
        separator_in(headers or [line for _, line in lines[-20:]]),
        None,
        list[tuple[str, list[Any]]](),
    )
    for number, line in lines:
        cells = [cell.replace(",", ".") if separator != "," else cell for cell in map(fold, cells_of(line, separator))]
        heads = [next((at for at, cell in enumerate(cells) if cell in names), None) for names in columns]
        if columns and not rows and {"lat", "latitude"}.intersection(cells):
            raise PuzzleError("expected x and y, with y downward; project latitudes first", source=f"{file}:{number}")
        if columns and None not in heads[:-1]:
            order = [at for at in heads if at is not None]
        elif rows or order or any(map(NUMBER.fullmatch, cells)):  # what comes before any number is a title
            own = [cells[at] if at < len(cells) else "" for at in order] if order else cells
            while own and not own[-1]:
                own.pop()
            rows.append((f"{file}:{number}", own or [""]))
    return rows


def number_in(cell: Any, place: str) -> float:
    text = fold(cell).replace("\N{MINUS SIGN}", "-") if isinstance(cell, str) else str(cell)
    if len(text) > 400 or not NUMBER.fullmatch(text) or not math.isfinite(float(text)) or abs(float(text)) > 1e12:
        raise PuzzleError(f"expected a number of up to 12 digits, not {quote(cell)}", source=place)
    return float(text)
