"""The text form: a number puzzle as a person types it, or pastes it from a spreadsheet.

polyomino two corners
pieces: XX/X. XX/.X
3 1 4
1 5 9
"""

from __future__ import annotations

import re

from ..errors import PuzzleError
from ..fields import Field
from ..text_form import SETTING, Page, written
from .boards import read_typed_rows
from .number_puzzle import NumberPuzzle
from .pieces import read_pieces

ROW = re.compile(r'[\s,;|".]*+(?:-?\d++(?:\.\d+)?(?:[\s,;|"]+[\s,;|".]*+|$)){2,}')
# It begins as a comment does, but with a hole or a spreadsheet's error, and goes on as a row does.
ROW_OR_COMMENT = re.compile(r"\s*#(?:#*|[A-Z/0]+[!?]|N/A)(?:[\s,;|]++(?:-?\d++|[#.x-]|#[A-Z/0]+[!?]?))++[\s,;|]*")
TITLE = re.compile(r'"?(?!null|none)[^\W\d]{2,}(?:[^\t;,]|, )*[\t;, ]*', re.IGNORECASE)


def shown_by(line: str) -> bool:
    return bool(re.match(r"pieces\s*[:=]", line, re.IGNORECASE) or ROW.fullmatch(line))


def read(page: Page) -> NumberPuzzle:
    page.lines = [(number, line) for number, line in page.lines if not re.fullmatch(r"(?i)board\s*[:=]?", line)]
    turn, flip, listed = page.setting("turn").flag(True), page.setting("flip").flag(True), page.take("pieces")
    page.refuse_settings(("pieces", "turn", "flip"))
    if not listed:
        raise PuzzleError('the pieces are missing; add a line such as "pieces: XX/X. L4 2*T4"')
    for given in listed:
        if not given.value:
            raise given.error('pieces needs its value on the same line, with "/" between rows: "pieces: XX/X. XXX"')
    pieces = tuple(piece for given in listed for piece in read_pieces(given))
    return NumberPuzzle(read_typed_rows(board_rows(page), ""), pieces, turn, flip)


def board_rows(page: Page) -> list[Field]:
    """The lines as they were written, since a tab at either end is a hole, and a line of tabs a row of holes."""
    rows, plain = list[Field](), {number for number, line in page.lines if not SETTING.fullmatch(line)}
    for number, line in page.verbatim:
        if ROW_OR_COMMENT.fullmatch(line):
            raise PuzzleError('is this a comment, or a row? Mark a hole with ".", or add a word', f"line {number}")
        # A title may stand above a board that has no heading, unless it could be a row with a word in it.
        above = not page.headed and not any(row.value.strip("\t;, ") for row in rows)
        touching = number + 1 in plain and re.search(r"\s\d+\W*$", line)
        if (number in plain or not line.strip()) and not (above and TITLE.fullmatch(line) and not touching):
            rows.append(Field(line, f"line {number}"))
    return rows


def write(puzzle: NumberPuzzle) -> str:
    lines = [f"{switch}: no" for switch in ("turn", "flip") if not getattr(puzzle, switch)]
    lines.append(f"pieces: {' '.join(map('/'.join, puzzle.pieces))}")
    width = max(len(str(number)) for number in puzzle._numbers.values())
    lines += [" ".join(("." if n is None else str(n)).rjust(width) for n in row) for row in puzzle.board]
    return written(puzzle, lines)
