"""A number puzzle as a question in words, and the placements in a reply to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate

from ..quiz import Asking, Mention, Quiz
from ..render.sheets import SIZE
from ..replies import pairs_in, runs_of
from ..shapes import Square
from . import svg
from .answers import arranged
from .cells import squares_in
from .number_puzzle import NumberPuzzle
from .pieces import joined_parts, piece_label

BETWEEN = r"""[\s\d/|,;:&"'\[\]()*{}•-]"""
ROW_HEADING = re.compile(r"(?im)\b(?:row|y) ?=? ?\d+ ?[:=]|^ {0,12}\d+\.|^#+ (?=[a-z]{3})")
CELL_JOIN = re.compile(r"""(?:[\s,;:=|()\[\]{}"'*•-]|\b(?:[A-Z]{1,2}|[Pp]iece|and|on|at|covers)\b)*+""")
NEXT_PIECE = re.compile(r"[;\n:]|\b[A-Z]{1,2}\b")
MAX_STRAY = 3  # labels beside a board that belong to the prose, such as a full stop or "I"


def question(puzzle: NumberPuzzle, asking: Asking) -> str:
    cells = [["#" if number is None else str(number) for number in row] for row in puzzle.board]
    if asking.layout == "ascii":
        cells = [["y\\x", *map(str, range(len(cells[0])))], *([f"{y}:", *row] for y, row in enumerate(cells))]
    wide, spaced = max(len(cell) for row in cells for cell in row), len(puzzle.pieces) > 26
    holes = " A # is a hole, which no piece may cover." * any(None in row for row in puzzle.board)
    holes = holes.replace("A #", "A gap") if asking.layout == "picture" else holes
    claim = "Exactly one placement scores most." if asking.unique else "Any placement that scores most is right."
    parts = [
        "Lay pieces on this board, without overlap, for the highest total score. A piece scores the larger of the sum"
        " and the product of the numbers under it. Each piece can be used once, and any may be left out."
        f" {puzzle._moves_allowed()}{holes} A cell is called x,y, from 0,0 at the top left.",
        "\n".join(" ".join(cell.rjust(wide) for cell in row) for row in cells),
        "\n".join(
            [
                'The pieces, each in rows from the top, parted by "/", with X for a square:',
                *(f"{piece_label(position)}: {'/'.join(piece)}" for position, piece in enumerate(puzzle.pieces)),
            ]
        ),
        f"{claim} Write the board with each covered cell as its piece's letter and any other"
        f' as ".", with "/" between rows{" and spaces between cells" * spaced}. Finish with a line in the form'
        f' "Answer: {"A A B/. B B" if spaced else "AAB/.BB"}".',
    ]
    if asking.layout == "picture":
        parts[1:3] = ["The picture shows the board, and under it the pieces with their letters."]
    return "\n\n".join(parts)


def form(puzzle: NumberPuzzle, asking: Asking) -> str:
    row = r"(?:[A-Z]{1,2}|\.)(?: (?:[A-Z]{1,2}|\.))*" if len(puzzle.pieces) > 26 else "[A-Z.#]+"
    return f"{row}(?:/{row})*"


def picture(puzzle: NumberPuzzle) -> str:
    """Return the puzzle's picture, with x above its board and y beside it."""
    plain, across = puzzle.svg(), len(puzzle.board[0])
    left = (float(SIZE.findall(plain)[0][0]) - across * svg.CELL) / 2
    labels = [svg.words(left + (x + 0.5) * svg.CELL, svg.MARGIN - 4, x, 11, svg.MIST) for x in range(across)]
    labels += [
        svg.words(left - 8, svg.MARGIN + (y + 0.6) * svg.CELL, y, 11, svg.MIST) for y in range(len(puzzle.board))
    ]
    return "\n".join([plain.removesuffix("</svg>"), *labels, "</svg>"])


def mentions(puzzle: NumberPuzzle, text: str) -> Iterator[Mention]:
    """Yield each board of letters in the text; or, if there is none, each list of cells."""
    plain = ROW_HEADING.sub("\n", text)
    for found in map(list, (in_letters(puzzle, plain), in_cells(puzzle, text), in_letters(puzzle, plain.upper()))):
        if any(each.whole for each in found):
            yield from found
            return
    yield from in_letters(puzzle, plain)


def in_letters(puzzle: NumberPuzzle, text: str) -> Iterator[Mention]:
    width, size = len(puzzle.board[0]), len(puzzle.board[0]) * len(puzzle.board)
    label = "[A-Z]" if len(puzzle.pieces) > 26 else f"[A-{piece_label(max(len(puzzle.pieces), 1) - 1)}]"
    word = rf"(?<![\w.#])(?:{label}|[.#·])++(?!\w|'[a-z])"
    for stretch in re.finditer(rf"{word}(?:{BETWEEN}++{word})*+", text):
        words = re.findall(word, stretch[0])
        cells = [re.findall(r"[A-Z]{1,2}|." if len(puzzle.pieces) > 26 else ".", each) for each in words]
        labels, edges = [each for own in cells for each in own], {0, *accumulate(map(len, cells))}
        edges |= {len(labels) - dots for dots in (1, 3) if labels[-dots:] == ["."] * dots}
        breaks = re.split(word, stretch[0])[1:]
        rows = {end for end, gap in zip(accumulate(map(len, cells)), breaks, strict=True) if re.search(r"[/\n\]]", gap)}
        spare = len(labels) - size
        firsts = [at for at in range(spare + 1) if {at, at + size} <= edges] if spare <= MAX_STRAY else []
        if firsts:
            first = max(firsts, key=lambda at: len(rows.intersection(range(at, at + size + 1, width))))
            marked: dict[str, list[Square]] = {}
            for index, each in enumerate(labels[first : first + size]):
                marked.setdefault(each, []).append((index % width, index // width))
            patches = (part for each, own in marked.items() if each.isalpha() for part in joined_parts(own))
            yield Mention(arranged(puzzle, patches), True)
        elif len(labels) > max(size // 2, MAX_STRAY):
            yield Mention((), False)  # a board of the wrong size


def in_cells(puzzle: NumberPuzzle, text: str) -> Iterator[Mention]:
    for run in runs_of(pairs_in(text), CELL_JOIN.fullmatch):
        # Where brackets part the pieces, they close more often there than between cells.
        least = min((token.gap.count("]") for token in run[1:]), default=0)
        parts = {token.gap for token in run[1:] if token.gap.count("]") > least}
        parts = parts or {token.gap for token in run[1:] if NEXT_PIECE.search(token.gap)}
        within = {token.gap for token in run} - parts
        patches = [squares_in(token.value for token in piece) for piece in runs_of(run, within.__contains__)]
        yield Mention(arranged(puzzle, patches), len(patches) >= min(2, len(puzzle.pieces)), may_be_part=True)


QUIZ = Quiz(
    question=question,
    form=form,
    picture=picture,
    mentions=mentions,
    names=lambda puzzle: list(map(piece_label, range(len(puzzle.pieces)))),
    size=lambda puzzle: (len(puzzle.board[0]), len(puzzle.board)),
    rules=lambda puzzle: {name for name in ("turn", "flip") if getattr(puzzle, name)},
)
