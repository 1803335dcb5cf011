"""The text form: a number puzzle as a person types it, or pastes it from a spreadsheet.

polyomino two corners
pieces: XX/X. XX/.X
3 1 4
1 5 9
"""

from __future__ import annotations

import re
from itertools import pairwise

from ..errors import PuzzleError, quote
from ..pages import Page, written
from ..parsing.fields import Field
from ..puzzle import TARGET
from ..shapes import Shape
from .boards import read_typed_rows
from .number_puzzle import NumberPuzzle
from .pieces import read_pieces
from .tiling import DRAWN, Tiling, drawn_region, is_a_region, read_region

ROW = re.compile(r'[\s,;|".]*+(?:-?\d++(?:\.\d+)?(?:[\s,;|"]+[\s,;|".]*+|$)){2,}')
# It begins as a comment does, but with a hole or a spreadsheet's error, and goes on as a row does.
ROW_OR_COMMENT = re.compile(r"\s*#(?:#*|[A-Z/0]+[!?]|N/A)(?:[\s,;|]++(?:-?\d++|[#.x-]|#[A-Z/0]+[!?]?))++[\s,;|]*")
TITLE = re.compile(r'(?!.*(?:turn|flip|rotat|mirror))"?(?!null|none)[^\W\d]{2,}(?:[^\t;,]|, )*[\t;, ]*', re.IGNORECASE)
NEXT_PUZZLE = 'if another puzzle begins here, put a line such as "polyomino NAME" above it'


def shown_by(line: str) -> bool:
    return bool(re.match(r"pieces\s*[:=]", line, re.IGNORECASE) or ROW.fullmatch(line))


def read(page: Page) -> NumberPuzzle | Tiling:
    page.lines = [each for each in page.lines if not re.fullmatch(r"(?i)(board|region)\s*[:=]?|sep=.?", each[1])]
    marks = [number for number, line in page.lines if re.match(r"(?i)pieces\s*[:=]", line)]
    turn, flip, listed = page.setting("turn").flag(True), page.setting("flip").flag(True), page.take("pieces")
    target, up_to_symmetry = page.setting(TARGET), page.setting("up_to_symmetry").flag()
    regions = [given for key in ("region", "board", "size") for given in page.take(key)]
    page.refuse_settings(("pieces", "turn", "flip", "region"))
    if not listed:
        raise PuzzleError('the pieces are missing; add a line such as "pieces: XX/X. L4 2*T4"')
    for given in listed:
        given.value = re.sub(r"\s#(\s.*)?$", "", given.value)
        if not given.value:
            raise given.error('pieces needs its value on the same line, with "/" between rows: "pieces: XX/X. XXX"')
    pieces = tuple(piece for given in listed for piece in read_pieces(given))
    if region := region_on(page, regions, marks):
        return Tiling(region, pieces, turn, flip, up_to_symmetry)
    require_one_board(rows := board_rows(page), marks)
    board = read_typed_rows([Field(line, f"line {n}") for n, line in rows.items()], "")
    if page.family == Tiling.family:
        if not {number for row in board for number in row} <= {0, 1, None}:
            raise PuzzleError('a tiling has no numbers; draw it in "X" and ".", or head it "polyomino"')
        region = tuple("".join("X" if number else "." for number in row) for row in board)
        return Tiling(region, pieces, turn, flip, up_to_symmetry)
    return NumberPuzzle(board, pieces, turn, flip, extras={TARGET: target.whole()} if target.present else {})


def region_on(page: Page, settings: list[Field], marks: list[int]) -> Shape | None:
    """Return the region of a tiling puzzle, or None if the page has a board of numbers."""
    if settings:
        if len(settings) > 1 or any(DRAWN.fullmatch(line) or ROW.fullmatch(line) for _, line in page.lines):
            raise settings[-1].error("the board is given twice; give its size or its rows, not both")
        return read_region(settings[0])
    rows = {number: line for number, line in page.verbatim if DRAWN.fullmatch(line)}
    others = [(number, line) for number, line in page.lines if number not in rows]
    if not is_a_region(list(rows.values())) or any(re.match(r"\W*\d|[Xx#.\W]+\d", line) for _, line in others):
        return None
    for number, line in others:
        if page.headed or number > min(number for number, row in rows.items() if row.strip("\t;, ")):
            raise PuzzleError(f'{quote(line)} is neither a row of "X" and "." nor a setting', f"line {number}")
    require_one_board(rows, marks)
    return drawn_region([Field(line, f"line {number}") for number, line in rows.items()], "")


def board_rows(page: Page) -> dict[int, str]:
    """Return the lines as they were written, since a tab at either end is a hole, and a line of tabs a row of holes."""
    rows, plain, begun = dict[int, str](), {number for number, _ in page.lines}, page.headed
    for number, line in page.verbatim:
        if ROW_OR_COMMENT.fullmatch(line):
            raise PuzzleError('is this a comment, or a row? Mark a hole with ".", or add a word', f"line {number}")
        if number in plain and re.match(r"\W*(?!null|none)[^\W\d]{2}", line, re.IGNORECASE):
            # A title may stand above a board that has no heading, unless it could be a row with a word in it.
            if not begun and TITLE.fullmatch(line) and not (number + 1 in plain and re.search(r"\s\d+\W*$", line)):
                continue
            cause = f'{quote(line.strip())} is neither a row of numbers nor a setting such as "turn: no"'
            raise PuzzleError(f"{cause}; {NEXT_PUZZLE}" if rows else cause, f"line {number}")
        if number in plain or not line.strip():
            rows[number], begun = line, begun or bool(line.strip("\t;, "))
    return rows


def require_one_board(rows: dict[int, str], marks: list[int]) -> None:
    """Raise `PuzzleError` if the rows look like two boards. `marks` are the lines that list pieces."""
    filled = [number for number, line in rows.items() if line.strip("\t;, ")]
    blank = {number for number, line in rows.items() if not line.strip(" ")}
    gaps = [after for before, after in pairwise(filled) if not blank.isdisjoint(range(before, after))]
    inside = [mark for mark in marks if filled and filled[0] < mark < filled[-1]]
    if inside or 0 < len(gaps) < len(filled) - 1:
        raise PuzzleError(f"the board's rows are in two parts; {NEXT_PUZZLE}", f"line {(inside or gaps)[0]}")


def setting_lines(puzzle: NumberPuzzle | Tiling) -> list[str]:
    lines = [f"{switch}: no" for switch in ("turn", "flip") if not getattr(puzzle, switch)]
    return [*lines, f"pieces: {' '.join(map('/'.join, puzzle.pieces))}"]


def write_tiling(puzzle: Tiling) -> str:
    return written(puzzle, [*setting_lines(puzzle), *["up_to_symmetry: yes"] * puzzle.up_to_symmetry, *puzzle.region])


def write(puzzle: NumberPuzzle) -> str:
    lines = setting_lines(puzzle) + [f"{TARGET}: {puzzle._target}"] * (puzzle._target is not None)
    width = max(len(str(number)) for number in puzzle.number_at.values())
    rows = [" ".join(("." if n is None else str(n)).rjust(width) for n in row) for row in puzzle.board]
    return written(puzzle, [*lines, *(row + "," * (len(puzzle.board[0]) == 1 < width) for row in rows)])
