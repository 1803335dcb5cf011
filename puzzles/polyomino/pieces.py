"""A puzzle's pieces, as people draw and name them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from ..errors import PuzzleError, quote
from ..parsing.fields import Field, fold
from ..shapes import Shape, Square, area_of, orientations, shape_of, squares_of, trimmed

MAX_PIECES = 80

# A letter alone would be ambiguous: there is an L of three, four and five squares, and "X" is a drawing.
DRAWINGS = {
    "I1": "X", "I2": "XX", "I3": "XXX", "L3": "X./XX",
    "I4": "XXXX", "O4": "XX/XX", "T4": "XXX/.X.", "L4": "X./X./XX", "J4": ".X/.X/XX", "S4": ".XX/XX.", "Z4": "XX./.XX",
    "F5": ".XX/XX./.X.", "I5": "XXXXX", "L5": "X./X./X./XX", "N5": "XX../.XXX", "P5": "XX/XX/X.", "T5": "XXX/.X./.X.",
    "U5": "X.X/XXX", "V5": "X../X../XXX", "W5": "X../XX./.XX",
    "X5": ".X./XXX/.X.", "Y5": "..X./XXXX", "Z5": "XX./.X./.XX",
}  # fmt: skip
NAMED = {name.lower(): tuple(drawing.split("/")) for name, drawing in DRAWINGS.items()}
SETS = {"monomino": 1, "domino": 2, "tromino": 3, "triomino": 3, "tetromino": 4, "pentomino": 5, "hexomino": 6}
TIMES = re.compile(r"(\d{1,9})(?:[*×]|x(?=[a-z]\d|[a-w]))(.+)")
# In "L4 X5" the second word is a piece, so an "x" counts only where it touches a name.
TIMES_AFTER = re.compile(r"(.+?)(?:[*×]|(?<=[a-z]\d)x)(\d{1,9})")


def beside(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)


def joined_parts(squares: Iterable[Square]) -> Iterator[list[Square]]:
    """Yield each connected part of these squares."""
    left = dict.fromkeys(squares)
    while left:
        part = [next(iter(left))]
        del left[part[0]]
        for square in part:
            for other in beside(square):
                if other in left:
                    del left[other]
                    part.append(other)
        yield part


@cache
def all_of_size(size: int) -> tuple[Shape, ...]:
    """Return each polyomino once, however it is turned or flipped."""
    if size == 1:
        return (("X",),)
    smaller = map(squares_of, all_of_size(size - 1))
    grown = {shape_of((*own, new)) for own in smaller for old in own for new in beside(old) if new not in own}
    usual = {orientations(shape, True, True)[0]: shape for shape in reversed(NAMED.values())}
    return tuple(usual.get(shape, shape) for shape in sorted({orientations(s, True, True)[0] for s in grown}))


def size_of_set(word: str) -> int | None:
    return SETS.get(re.sub(r"e?s$", "", fold(word)))


def piece_words(text: str) -> list[str]:
    return re.sub(r"\s*([*×/])\s*", r"\1", fold(text)).replace(",", " ").replace(";", " ").split()


def read_pieces(field: Field) -> tuple[Shape, ...]:
    """Return the pieces. Each is a list of rows, or a word: "XX/X.", "L4", "3*L4", "L4*3" or "pentominoes"."""
    items = [field] if isinstance(field.value, str) else field.items()
    if len(items) > 1 and all(isinstance(item.value, str) and re.fullmatch(r"[Xx#. ]+", item.value) for item in items):
        raise field.error('is this one piece or several? Give each its own list of rows, as in [["XX", "X."], ["XX"]]')
    pieces: list[Shape] = []
    for item in items:
        words = piece_words(item.value) if isinstance(item.value, str) else [tuple(map(read_row, item.items()))]
        for word in words:
            with item.blamed():
                pieces += named_by(word) if isinstance(word, str) else [polyomino(word)]
            if len(pieces) > MAX_PIECES:
                raise field.error(f"there are more pieces than the limit of {MAX_PIECES}")
    if not pieces:
        raise field.error("a puzzle needs at least one piece")
    return tuple(pieces)


def read_row(field: Field) -> str:
    """Return one row of a piece. A list of numbers could be a drawing or coordinates, so it is refused."""
    if not isinstance(field.value, str):
        raise field.expected('a row of the piece, such as "XX."')
    return field.value


def named_by(word: str) -> list[Shape]:
    after = TIMES_AFTER.fullmatch(word)
    times = TIMES.fullmatch(f"{after[2]}*{after[1]}" if after else word)
    count, word = (min(int(times[1]), MAX_PIECES + 1), times[2]) if times else (1, word)
    if size := size_of_set(word):
        return list(all_of_size(size)) * count
    if word in NAMED:
        return [NAMED[word]] * count
    if re.fullmatch(r"[x./]+", word):
        return [polyomino(tuple(word.split("/")))] * count
    close = [name for name in DRAWINGS if word == name[0].lower()]
    advice = f"add its size, as in {' or '.join(close)}" if close else 'draw it, as "XX/X.", or name it, as "L4"'
    raise PuzzleError(f"{quote(word.upper())} is no piece; {advice}")


def polyomino(rows: Shape) -> Shape:
    shape = trimmed(rows)
    if len(list(joined_parts(squares_of(shape)))) != 1:
        cause = "has squares that are not joined edge to edge" if shape else "has no squares"
        raise PuzzleError(f"the piece {quote('/'.join(rows).upper())} {cause}")
    return shape


def piece_label(position: int) -> str:
    """Return the piece's letter: A to Z, then AA and on, as a spreadsheet names its columns."""
    return (piece_label(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)


def tray_of(pieces: Iterable[Shape], turn: bool, flip: bool) -> tuple[Shape, ...]:
    """Return each piece in its flattest turn, and the smallest first, so that the tray cannot hint at an answer."""
    kinds = (orientations(piece, turn, flip) for piece in pieces)
    flattest = (min(kind, key=lambda shape: (len(shape), [-row.count("X") for row in shape], shape)) for kind in kinds)
    return tuple(sorted(flattest, key=lambda shape: (area_of(shape), shape)))
