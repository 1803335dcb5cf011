"""What a user asks of the number puzzle generator, checked before any work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.polyomino.boards import MAX_SIDE
from puzzlesmith.puzzles.polyomino.pieces import MAX_PIECES, all_of_size, piece_words, size_of_set
from puzzlesmith.puzzles.polyomino.scoring import MAX_CUTS, MAX_PRODUCT, cut_count
from puzzlesmith.puzzles.shapes import Shape, area_of

from .options import RANGE, NumberOptions

PENCIL_SIZE, PENCIL_NUMBERS = (4, 4), (1, 5)  # five pieces, and no product over 625
FULL_SIZE, FULL_NUMBERS = (6, 6), (1, 9)
MAX_CUT = 8  # squares in a piece that we cut. There are 369 such shapes, and four times as many with each square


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


def requests_for(options: NumberOptions) -> list[Request]:
    """Return the requests to try in turn: the small board, if the options leave that open, and the full one.

    Some grades and ranges of numbers are not found on the small board. Raises `RequestError` if the options conflict.
    """
    full = request_for(options, options.size or FULL_SIZE, options.numbers or FULL_NUMBERS)
    if options.size or options.pieces is not None or options.difficulty == "expert":
        return [full]
    return [request_for(options, PENCIL_SIZE, options.numbers or PENCIL_NUMBERS), full]


def request_for(options: NumberOptions, size: Sequence[int], numbers: Sequence[int]) -> Request:
    width, height = size
    if max(size) > MAX_SIDE:
        raise RequestError(f"size: {width}x{height} is over the limit of {MAX_SIDE}x{MAX_SIDE} for a number puzzle")
    if options.at_bound and options.naive:
        raise RequestError("at_bound and naive are two different kinds of puzzle; choose one")
    area, (low, high) = width * height, numbers
    request = Request(
        width,
        height,
        low,
        high,
        options.at_bound,
        options.naive,
        options.turn,
        options.flip,
        **pieces_for(options.pieces, area),
    )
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
    if not (options.at_bound or options.naive) and (len(sizes) == 1 or low == high or largest == 1):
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
