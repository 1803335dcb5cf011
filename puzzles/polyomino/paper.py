"""A number puzzle or a tiling on paper: its board, its lettered pieces and the score to reach."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..puzzle import Answer
from ..render.figures import BLACK, DARK, LIGHT, MID, NO_BREAK, PALE, Figure, box, label, shelves
from ..render.printouts import Paragraph, Printer, Printout, Rule, Space
from ..shapes import Shape, squares_of
from .cells import squares_in
from .number_puzzle import NumberPuzzle
from .pieces import piece_label
from .scoring import working
from .svg import outline
from .tiling import Tiling

PUZZLE_CELL, ANSWER_CELL, PIECE_CELL = 19.0, 17.0, 6.5
LEAST_TRAY, EDGE = 125.0, 1.0
MOST_LINES = 8  # of an answer's sums; more are run together


def board(puzzle: NumberPuzzle, answer: Answer, side: float, *, numbered: bool) -> Figure:
    """Return the board, with each piece of the answer outlined and lettered. Long numbers get larger cells."""
    texts = {at: str(number).replace("-", "\N{MINUS SIGN}") for at, number in puzzle.number_at.items()}
    size = side * 0.56
    side = max(side, size * 0.55 * max(map(len, texts.values())) + 5)
    parts = [box(x * side, y * side, side, side, "none", LIGHT if answer else MID, 0.4) for x, y in texts]
    edge = outline(texts, 0, 0, side, 0)
    parts.append(f'<path d="{edge}" fill="none" stroke="{MID if answer else BLACK}" stroke-width=".9"/>')
    for position, cells in enumerate(answer):
        if squares := squares_in(cells):
            path, (x, y) = outline(set(squares), 0, 0, side, 1), squares[0]
            parts.append(f'<path d="{path}" fill="{PALE}" fill-rule="evenodd" stroke="{BLACK}" stroke-width=".8"/>')
            place = (x * side + 2.2, y * side + 4.6) if numbered else ((x + 0.5) * side, (y + 0.5) * side)
            lettering = (5.5, "start") if numbered else (size, "middle")
            parts.append(label(*place, piece_label(position), *lettering, 'font-weight="bold"'))
    shift = 1.2 * bool(answer)  # away from the letters
    for (x, y), text in texts.items() if numbered else ():
        parts.append(label((x + 0.5) * side + shift, (y + 0.5) * side + shift, text, size))
    width, height = len(puzzle.board[0]) * side, len(puzzle.board) * side
    return Figure(
        Figure("".join(parts), 0, 0).at(EDGE, EDGE), width + 2 * EDGE, height + 2 * EDGE, 1.2 if answer else 2.2
    )


def piece(shape: Shape, letter: str) -> Figure:
    """Return the piece, with its letter on its left."""
    left, tall = 3 + 5.5 * len(letter), len(shape) * PIECE_CELL + 2 * EDGE
    corners = ((left + x * PIECE_CELL, EDGE + y * PIECE_CELL) for x, y in squares_of(shape))
    squares = "".join(box(x, y, PIECE_CELL, PIECE_CELL, PALE, DARK, 0.5) for x, y in corners)
    return Figure(label(0.5, tall / 2, letter, 7, "start") + squares, left + len(shape[0]) * PIECE_CELL + EDGE, tall)


def tray(puzzle: NumberPuzzle, room: float) -> Figure:
    rows = list(shelves((piece(shape, piece_label(n)) for n, shape in enumerate(puzzle.pieces)), room, 8))
    width, top, parts = max(row.width for row in rows), 0.0, []
    for row in rows:
        parts.append(row.at((width - row.width) / 2, top))
        top += row.height + 5
    return Figure("".join(parts), width, top - 5, 2.2)


def printout(puzzle: NumberPuzzle, space: Space, *, numbered: bool = True) -> Printout:
    drawn = board(puzzle, (), PUZZLE_CELL, numbered=numbered)
    pieces = tray(puzzle.without_spoilers(), min(max(drawn.width, LEAST_TRAY), space.width))
    target = [Paragraph("", line) for line in puzzle._target_lines()]
    return Printout(figures=[drawn, pieces], captions=[*target, Paragraph(puzzle._moves_allowed())])


def sums(puzzle: NumberPuzzle, answer: Answer) -> Iterator[str]:
    for position, numbers in enumerate(puzzle.numbers_under(answer)):
        yield f"{piece_label(position)}: {working(numbers) if numbers else 'left out'}"


def printed_answer(puzzle: NumberPuzzle, answer: Answer, space: Space, *, numbered: bool = True) -> Printout:
    shown = puzzle.without_spoilers()
    laid = shown.read_answer(answer)  # its pieces are in another order
    lines = list(sums(shown, laid))
    lines = lines if len(lines) <= MOST_LINES else ["; ".join(line.replace(" ", NO_BREAK) for line in lines)]
    captions = [*map(Paragraph, lines), Paragraph("", f"Total: {shown.total_score(laid):,}")]
    return Printout(figures=[board(shown, laid, ANSWER_CELL, numbered=numbered)], captions=captions * numbered)


def tiling_printout(tiling: Tiling, space: Space) -> Printout:
    plain = printout(tiling.blank_board, space, numbered=False)
    alike = [Paragraph("Turned or mirrored copies of a tiling are one answer.")] * tiling.up_to_symmetry
    return replace(plain, captions=[*plain.captions, *alike])


def tiling_answer(tiling: Tiling, answer: Answer, space: Space) -> Printout:
    return printed_answer(tiling.blank_board, answer, space, numbered=False)


def example(puzzle: NumberPuzzle, answer: str, *, numbered: bool) -> Figure:
    return board(puzzle, puzzle.read_answer(answer), PUZZLE_CELL, numbered=numbered)


SCORING = Rule(
    "Scoring",
    "Lay the pieces on the board, without overlap, to reach the score under it, which is the highest possible. You may"
    " leave pieces out, and cells bare. A piece scores the sum or the product of the numbers under it, whichever is"
    " larger. Here A scores 1+3 = 4 and B scores 2×5×4 = 40, for a total of 44.",
    example(NumberPuzzle(((1, 2, 5), (3, 1, 4)), (("XX",), ("XX", "X."))), "ABB/A.B", numbered=True),
)
COVERING = Rule(
    "Covering",
    "Cover every cell of the board, without overlap, with all the pieces.",
    example(NumberPuzzle(((1, 1, 1), (1, 1, 1)), (("XX",), ("XXX", "X.."))), "AAB/BBB", numbered=False),
)
PRINTER = Printer("Number puzzles", printout, printed_answer, lambda _: [SCORING])
TILING_PRINTER = Printer("Tilings", tiling_printout, tiling_answer, lambda _: [COVERING])
