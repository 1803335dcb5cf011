"""A number puzzle as a picture for a terminal."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..puzzle import Answer
from ..shapes import Square
from .answers import owners_of
from .data import NumberPuzzleData
from .pieces import piece_label
from .scoring import working

WIDTH = 88
JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the arms that meet: up 1, right 2, down 4, left 8
TINTS = (217, 153, 151, 222, 183, 116, 216, 187, 218, 147, 158, 180)  # pale ones, of the 256 colors
BARE, OUTSIDE = -1, -2


def picture(puzzle: NumberPuzzleData, answer: Answer | None, color: bool, *, numbered: bool = True) -> str:
    """Return the board and the tray as text. A tiling puzzle is drawn as a board of ones that is not `numbered`."""
    notes = [puzzle._moves_allowed(), *puzzle._target_lines()]
    parts = [board_lines(puzzle, answer, color, numbered=numbered), tray_lines(puzzle, color), notes]
    if answer is not None and numbered:
        scores = [
            f"{piece_label(i)}  {working(g) if g else 'left out'}" for i, g in enumerate(puzzle.numbers_under(answer))
        ]
        parts.append([*scores, f"Total: {puzzle.total_score(answer):,}"])
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def tinted(text: str, owner: int, color: bool) -> str:
    return f"\x1b[30;48;5;{TINTS[owner % len(TINTS)]}m{text}\x1b[0m" if color and owner >= 0 else text


def board_lines(
    puzzle: NumberPuzzleData,
    answer: Answer | None,
    color: bool,
    marked: Collection[Square] = (),
    *,
    numbered: bool = True,
) -> Iterator[str]:
    owners = dict.fromkeys(puzzle.number_at, BARE) | owners_of(answer or ())
    wide = max(len(str(number)) for number in puzzle.number_at.values()) + 2

    def owner(x: int, y: int) -> int:
        return owners.get((x, y), OUTSIDE)

    for y in range(len(puzzle.board) + 1):
        border = row = ""
        for x in range(len(puzzle.board[0]) + 1):
            here, west, north, corner = owner(x, y), owner(x - 1, y), owner(x, y - 1), owner(x - 1, y - 1)
            arms = (corner != north) + 2 * (north != here) + 4 * (west != here) + 8 * (corner != west)
            border += JOINTS[arms] if arms else tinted(" ", here, color)
            border += "─" * wide if north != here else tinted(" " * wide, here, color)
            blank = "" if here == OUTSIDE else "·" if here == BARE else piece_label(here)
            number = f"{puzzle.number_at.get((x, y), '') if numbered else blank} ".rjust(wide)
            if (x, y) in marked:
                number = f"◇{number.strip()} ".rjust(wide)
            elif answer is not None and here == BARE and numbered:
                number = f"({number.strip()})".rjust(wide)
            row += ("│" if west != here else tinted(" ", here, color)) + tinted(number, here, color)
        yield from (border, row)[: 1 + (y < len(puzzle.board))]


def tray_lines(puzzle: NumberPuzzleData, color: bool) -> Iterator[str]:
    shelves: list[list[int]] = [[]]
    for position in range(len(puzzle.pieces)):
        if shelves[-1] and sum(2 * len(puzzle.pieces[i][0]) + 3 for i in (*shelves[-1], position)) > WIDTH:
            shelves.append([])
        shelves[-1].append(position)
    for shelf in shelves:
        yield "".join(piece_label(i).ljust(2 * len(puzzle.pieces[i][0]) + 3) for i in shelf)
        for y in range(max(len(puzzle.pieces[i]) for i in shelf)):
            line = ""
            for i in shelf:
                shape, block = puzzle.pieces[i], tinted("  ", i, color) if color else "██"
                line += "".join(
                    block if y < len(shape) and row == "X" else "  " for row in shape[min(y, len(shape) - 1)]
                )
                line += "   "
            yield line
