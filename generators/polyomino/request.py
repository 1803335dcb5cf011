"""What a user asks of the number puzzle generator, checked before any work."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.fields import Field, fold
from puzzlesmith.puzzles.polyomino.boards import MAX_NUMBER, MAX_SIDE
from puzzlesmith.puzzles.polyomino.pieces import MAX_PIECES, all_of_size, piece_words, read_pieces, size_of_set
from puzzlesmith.puzzles.polyomino.scoring import MAX_CUTS, MAX_PRODUCT, cut_count
from puzzlesmith.puzzles.shapes import Shape, area_of

from ..options import RequestError

MAX_CUT = 8  # squares in a piece that we cut. There are 369 such shapes, and four times as many with each square
RANGE = re.compile(r"(\d{1,30})\s*(?:(?:[-–:]|\.\.|to)\s*(\d{1,30}))?")


@dataclass(frozen=True)
class Request:
    """Exactly one of `shapes`, `sizes` and `choices` is set: the pieces, each one's size, or the sizes allowed."""

    width: int
    height: int
    low: int
    high: int
    at_bound: bool
    naive: bool
    turn: bool
    flip: bool
    shapes: tuple[Shape, ...] = ()
    sizes: tuple[int, ...] = ()
    choices: tuple[int, ...] = ()

    @property
    def area(self) -> int:
        return self.width * self.height


def read_numbers(field: Field) -> list[int]:
    found = RANGE.fullmatch(fold(field.value)) if isinstance(field.value, str) else None
    if found and found[2]:
        low, high = int(found[1]), int(found[2])
    elif isinstance(field.value, list | tuple) and len(field.value) == 2:
        low, high = (each.whole() for each in field.items())
    else:
        low, high = 0, -1
    if not 0 <= low <= high <= MAX_NUMBER:
        raise field.expected(f"the least and the greatest, from 0 to {MAX_NUMBER:,}, such as 1-9")
    return [low, high]


def read_pieces_option(field: Field) -> Any:
    """A count; a list of sizes; a text of sizes or sets; or a list of shapes."""
    value = field.value
    if isinstance(value, str):
        words = piece_words(value)
        if found := RANGE.fullmatch(fold(value)):
            return f"{int(found[1])}-{int(found[2])}" if found[2] else int(found[1])
        if words and all(map(size_of_set, words)) and len(set(words)) == len(words):
            return ",".join(words)
        value = words if words and all(map(str.isdecimal, words)) else value
    if type(value) is int:
        return value
    if isinstance(value, list | tuple) and value and all(str(each).isdecimal() for each in value):
        return [each.whole() for each in Field(value, field.path).items()]
    return list(map(list, read_pieces(field)))


def request_for(
    size: Sequence[int] = (6, 6),
    pieces: Any = None,
    numbers: Sequence[int] = (1, 9),
    at_bound: bool = False,
    naive: bool = False,
    turn: bool = True,
    flip: bool = True,
) -> Request:
    width, height = size
    if max(size) > MAX_SIDE:
        raise RequestError(f"size: {width}x{height} is over the limit of {MAX_SIDE}x{MAX_SIDE} for a number puzzle")
    if at_bound and naive:
        raise RequestError("at_bound and naive are two different kinds of puzzle; choose one")
    area, (low, high) = width * height, numbers
    request = Request(width, height, low, high, at_bound, naive, turn, flip, **pieces_for(pieces, area))
    sizes = [*map(area_of, request.shapes), *request.sizes]
    if sum(sizes) > area or min(request.choices, default=0) > area:
        raise RequestError(f"pieces: they have more squares than the {area} cells of a {width}x{height} board")
    if request.sizes and sum(sizes) < area:
        raise RequestError(
            f"pieces: these sizes add up to {sum(sizes)}, and the board has {area} cells. For a choice of sizes,"
            f" give a range such as {min(sizes)}-{max(sizes)}"
        )
    if len(sizes) > MAX_PIECES or (request.choices and area // max(request.choices) > MAX_PIECES):
        raise RequestError(f"pieces: a {width}x{height} board would take more of them than the limit of {MAX_PIECES}")
    if high ** (largest := max([*sizes, *request.choices])) > MAX_PRODUCT:
        raise RequestError(
            f"numbers: a piece of {largest} squares over {high:,}s would have a product too large for the solver;"
            f" the limit is {MAX_PRODUCT:,}. Use smaller numbers or pieces"
        )
    if cut_count(sizes) > MAX_CUTS:
        raise RequestError("pieces: they have too many different sizes for the grouping bound to be found")
    if not (at_bound or naive) and (len(sizes) == 1 or low == high or largest == 1):
        raise RequestError("greedy play cannot be made to lose with one piece, one number or single squares")
    return request


def pieces_for(pieces: Any, area: int) -> dict[str, Any]:
    if pieces is None:
        pieces = "4-5" if 25 <= area <= 320 else "5-6" if area > 320 else "3-4" if area >= 12 else "2-3"
    if isinstance(pieces, int):
        if not 1 <= pieces <= min(area, MAX_PIECES):
            raise RequestError(f"pieces: expected from 1 to {min(area, MAX_PIECES)} of them, not {pieces}")
        pieces = [(area + index) // pieces for index in range(pieces)]
    if isinstance(pieces, list):
        return {"sizes": cuttable(pieces)} if isinstance(pieces[0], int) else {"shapes": tuple(map(tuple, pieces))}
    if found := RANGE.fullmatch(pieces):
        least, most = cuttable(sorted(map(int, found.groups())))
        return {"choices": tuple(range(least, most + 1))}
    choices = tuple(sorted({size_of_set(word) or 0 for word in piece_words(pieces)}))
    whole = tuple(shape for size in choices for shape in all_of_size(size))
    return {"shapes": whole} if sum(map(area_of, whole)) == area else {"choices": choices}


def cuttable(sizes: Sequence[int]) -> tuple[int, ...]:
    for size in sizes:
        if not 1 <= size <= MAX_CUT:
            raise RequestError(f"pieces: we cut pieces of 1 to {MAX_CUT} squares, not {size}. Larger ones can be drawn")
    return tuple(sizes)
