"""A number puzzle as an SVG picture: its board, and its pieces in a tray below."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from html import escape
from typing import TypeAlias

from ..errors import printable
from ..puzzle import Answer
from ..shapes import Square, squares_of
from .cells import squares_in
from .data import NumberPuzzleData
from .pieces import piece_label
from .scoring import score_of

Patches: TypeAlias = Sequence[Sequence[Square]]

CELL, SMALL, MARGIN, MIN_WIDTH = 48, 13, 20, 300
NIGHT, PAPER, INK, MIST = "#222b45", "#f6f1e4", "#1b2033", "#c4cce6"
TINTS = (
    "#f6a09a", "#8fc7f5", "#9edb9b", "#f9d46b", "#c9aaf2", "#6fd8d0",
    "#f9b577", "#d3e07a", "#f5a8d5", "#a9b4fa", "#c2ecd4", "#d8b79a",
)  # fmt: skip


def tint(position: int) -> str:
    return TINTS[position % len(TINTS)]


def outline(squares: Collection[Square], left: float, top: float, side: float, inset: float) -> str:
    """Return a path round the squares, a little inside their edges. It keeps them on its right."""
    sides = {((x, y), (dx, dy)) for x, y in squares for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))}
    sides = {((x, y), (dx, dy)) for (x, y), (dx, dy) in sides if (x + dy, y - dx) not in squares}
    loops = []
    while sides:
        at, points = min(sides), []
        while at in sides:
            sides.remove(at)
            (x, y), (dx, dy) = at
            reach, out = side / 2 - inset, side / 2 - inset
            if (x + dx, y + dy) not in squares:
                at = (x, y), (-dy, dx)
            elif (x + dx + dy, y + dy - dx) in squares:
                at, reach = ((x + dx + dy, y + dy - dx), (dy, -dx)), side / 2 + inset
            else:
                at = (x + dx, y + dy), (dx, dy)
                continue
            across, down = (x + 0.5) * side + dx * reach + dy * out, (y + 0.5) * side + dy * reach - dx * out
            points.append(f"{left + across:.1f} {top + down:.1f}")
        loops.append(f"M{'L'.join(points)}Z")
    return "".join(loops)


def piece(squares: Collection[Square], left: float, top: float, side: float, fill: str) -> str:
    """Return a piece's path. A stroke in the fill's own color rounds the corners."""
    style = f'fill="{fill}" stroke="{fill}" stroke-width="{side / 4:.1f}" stroke-linejoin="round"'
    return f'<path d="{outline(set(squares), left, top, side, side / 8 + side / 22)}" {style}/>'


def words(x: float, y: float, text: object, size: float, fill: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" fill="{fill}"{more}>{text}</text>'


def board(puzzle: NumberPuzzleData, answer: Answer | None, left: float, numbered: bool) -> Iterator[str]:
    laid = [squares_in(cells) for cells in answer or ()]
    covered = {square for squares in laid for square in squares}
    for x, y in puzzle.number_at:
        if (x, y) not in covered:
            box = (
                f'x="{left + x * CELL + 1.5:.1f}" y="{MARGIN + y * CELL + 1.5}" width="{CELL - 3}" height="{CELL - 3}"'
            )
            yield f'<rect {box} rx="6" fill="{PAPER}"/>'
    for position, squares in enumerate(laid):
        if squares:
            yield piece(squares, left, MARGIN, CELL, tint(position))
            x, y = squares[0]
            yield words(left + x * CELL + 10, MARGIN + y * CELL + 14, piece_label(position), 9.5, INK)
    size = min(22, 52 / max(len(str(number)) for number in puzzle.number_at.values()))
    for (x, y), number in puzzle.number_at.items() if numbered else ():
        middle = MARGIN + (y + 0.5) * CELL + size * 0.36
        yield words(left + (x + 0.5) * CELL, middle, number, size, INK, ' font-weight="bold"')


def tray(puzzle: NumberPuzzleData, answer: Answer | None, width: float, top: float) -> tuple[list[str], float]:
    """Return the parts, and where they end. Its layout is the same with or without the answer, so neither jumps."""
    largest = sorted((abs(number) for number in puzzle.number_at.values()), reverse=True)
    shelves: list[list[tuple[int, float]]] = [[]]
    for position, shape in enumerate(puzzle.pieces):
        digits = len(f"{score_of(largest[: len(squares_of(shape))] or [0]):,}")
        need = max(len(shape[0]) * SMALL, 7 * max(min(digits, 18) + len(piece_label(position)) + 1, 6)) + 10
        if shelves[-1] and sum(each for _, each in shelves[-1]) + need > width - MARGIN:
            shelves.append([])
        shelves[-1].append((position, need))
    parts, groups = [], puzzle.numbers_under(answer or ())
    for shelf in shelves:
        left = (width - sum(room for _, room in shelf)) / 2
        tall = max(len(puzzle.pieces[position]) for position, _ in shelf) * SMALL
        for position, room in shelf:
            shape, middle = puzzle.pieces[position], left + room / 2
            corner = middle - len(shape[0]) * SMALL / 2, top + (tall - len(shape) * SMALL) / 2
            for x, y in squares_of(shape):
                box = f'x="{corner[0] + x * SMALL:.1f}" y="{corner[1] + y * SMALL:.1f}"'
                parts.append(f'<rect {box} width="{SMALL - 1}" height="{SMALL - 1}" rx="2" fill="{tint(position)}"/>')
            score = "" if answer is None else f" {score_of(groups[position]):,}" if groups[position] else " –"
            parts.append(words(middle, top + tall + 14, piece_label(position) + score, 11, MIST))
            left += room
        top += tall + 28
    return parts, top


def outlined(patches: Patches, left: float, inset: float, style: str) -> Iterator[str]:
    for patch in patches:
        path = outline(set(patch), left, MARGIN, CELL, inset)
        yield f'<path d="{path}" fill="none" stroke-linejoin="round" {style}/>'


def picture(
    puzzle: NumberPuzzleData, answer: Answer | None, found: Patches = (), rival: Patches = (), *, numbered: bool = True
) -> str:
    """Return the whole SVG. A tiling puzzle is drawn as a board of ones that is not `numbered`."""
    across = len(puzzle.board[0]) * CELL
    width = max(across, MIN_WIDTH - 2 * MARGIN, *(len(shape[0]) * SMALL for shape in puzzle.pieces)) + 2 * MARGIN
    pieces, bottom = tray(puzzle, answer if numbered else None, width, MARGIN + len(puzzle.board) * CELL + 18)
    goal = "Each scores the larger of sum and product." if answer is None else f"Total {puzzle.total_score(answer):,}"
    goal = goal if numbered else "Cover every cell, with all the pieces."
    notes = [puzzle._moves_allowed(), *puzzle._target_lines()]
    height = round(bottom + 22 + 18 * len(notes))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" width="{width}"'
            f' height="{height}" font-family="Verdana, \'DejaVu Sans\', sans-serif" text-anchor="middle">',
            f"<title>{escape(printable(puzzle.id)) or ('Number puzzle' if numbered else 'Tiling')}</title>",
            f'<rect width="{width}" height="{height}" rx="14" fill="{NIGHT}"/>',
            *board(puzzle, answer, (width - across) / 2, numbered),
            *outlined(found, (width - across) / 2, 1, 'stroke="#fff" stroke-width="4"'),
            *outlined(rival, (width - across) / 2, 6, 'stroke="#b3126b" stroke-width="3.5" stroke-dasharray="7 5"'),
            *pieces,
            words(width / 2, bottom + 6, goal, 14 if answer is not None and numbered else 11, PAPER),
            *(words(width / 2, bottom + 24 + 18 * row, note, 11, MIST) for row, note in enumerate(notes)),
            "</svg>",
        ]
    )
