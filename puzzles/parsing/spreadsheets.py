"""Lines that were copied or saved from a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence

from ..errors import PuzzleError

SEPARATORS = "\t;|,"  # a comma comes last, since beside any other it is a decimal mark
PADDED = re.compile(r'"?[a-z]{2,}"?\s*[:=]?"?[\t;,]|"[a-z]{2,}[\s:=]|[a-z]{2,}[\s:=].*[\t;,]$', re.IGNORECASE)


def separator_in(lines: Sequence[str]) -> str:
    """Return the character that separates the cells of these lines, or a space if no other does."""
    # At a line's end a mark may be only indentation or punctuation, unless it is all that marks an empty cell.
    inner = [line.strip().strip(";|,") for line in lines]
    for mark in SEPARATORS:
        if any(mark in line for line in inner):
            return mark
    if any(" " in line.strip() for line in inner):
        return " "
    return next((mark for mark in SEPARATORS if any(mark in line for line in lines)), " ")


def cells_of(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [word.strip('"') for word in line.strip().strip(";|,").split()]
    try:
        cells = next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def whole_rows(file: str, lines: Sequence[tuple[int, str]], separator: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines, with those of a quoted cell that holds line breaks joined into one."""
    open_cell = re.compile(rf'(?:^|{re.escape(separator)})"(?:[^"]|"")*$')
    rest = iter(lines)
    for number, line in rest:
        if line.count('"') % 2 and open_cell.search(line):
            for _, more in rest:
                line += " " + more
                if more.count('"') % 2:
                    break
            else:
                raise PuzzleError("a quotation mark is never closed", source=f"{file}:{number}")
        yield number, line


def unpadded(line: str) -> list[str]:
    """Return the cells that hold something, if the line is a sheet's row that begins with a word; else nothing."""
    line = line.lstrip("\t;, ")
    if not PADDED.match(line):
        return []
    outside = re.sub(r'"[^"]*"', "", line)
    separator = outside[-1] if outside.endswith(tuple(SEPARATORS)) else separator_in([outside])
    return list(filter(None, cells_of(line, "," if separator == " " else separator)))
