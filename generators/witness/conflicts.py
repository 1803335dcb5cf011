"""Refusing at once a request that plainly cannot be met."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.shapes import area_of
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.symmetry import mirror_table

from ..stream import Stream
from .attempts import FailedAttempt
from .brief import ALL, plural
from .frames import frame_for_attempt, patterns_for
from .option_readers import MAX_COLORS
from .request import Request
from .tips import POINTS, spots_named

TRIES_AT_TIPS = 200
PATTERN_WORDS = {"mirror": "a mirror", "turn": "a half turn", "any": "any mirror or turn"}


def require_possible(request: Request) -> None:
    """Raise `RequestError` with the first reason why no panel could meet the request, if there is one."""
    geometry = geometry_of(request.board)
    cells = len(set(geometry.cells) - geometry.outside - request.holes)
    for conflict in chain(symbol_conflicts(request), room_conflicts(request, cells), count_conflicts(request, cells)):
        raise RequestError(conflict)
    check_tips(request)


def symbol_conflicts(request: Request) -> Iterator[str]:
    """Yield each way in which the kinds of clue and their colors do not go together."""
    kinds, colors, palette = request.kinds or request.mixed_in, request.colors, request.palette
    on_grid = isinstance(request.board, Grid)
    if colors is not None and not 1 <= colors <= MAX_COLORS:
        yield f"colors: expected 1 to {MAX_COLORS}, not {colors}"
    if colors and palette and colors > len(palette):
        yield f"colors: the palette has only {len(palette)}"
    for kind in kinds:
        is_beyond_help = request.kinds or (kind.clue.needs_grid and not on_grid)  # otherwise a mix may add its partner
        if is_beyond_help and (conflict := kind.conflict(kinds, colors or len(palette) or None, on_grid)):
            yield conflict
    present = {*(kind.clue for kind in kinds), *map(type, request.frame.clues if request.frame else ())}
    for kind in request.mixed_in:
        if kind.clue not in present and not (kind.name == "dots" and request.all_dots):
            yield f"symbols: the other options ask for {kind.name}, so add those to the symbols"


def room_conflicts(request: Request, cells: int) -> Iterator[str]:
    """Yield each way in which the board, with so many cells for symbols, cannot hold the layout."""
    kinds = request.kinds or request.mixed_in
    needed = sum(kind.cells_needed for kind in kinds)
    if any(kind.takes_colors for kind in kinds):
        needed = max(needed, request.colors or 0)
    if needed > cells:
        yield f"those symbols need at least {needed} cells, and the board has {cells}"
    if request.fill and request.kinds and not any(kind.clue.home == "cell" for kind in kinds):
        yield "fill: none of those symbols goes in a cell; add squares, stars or triangles"
    is_only_stars = [kind.clue.pairs_by_color for kind in request.kinds if kind.cells_needed] == [True]
    if request.fill and cells % 2 and is_only_stars and not request.frame:
        yield f"fill: stars come in pairs, and the board has {cells} cells; add another symbol"
    if request.pieces and area_of(request.pieces.shapes[0][0]) > cells:
        yield f"the smallest of those pieces is larger than the board's {cells} cells"
    if request.pattern in PATTERN_WORDS and not patterns_for(request):
        yield f"pattern: this board is not its own image in {PATTERN_WORDS[request.pattern]}"


def count_conflicts(request: Request, cells: int) -> Iterator[str]:
    """Yield each count of clues that is too low for the other options, or too high for the board."""
    dots = len(geometry_of(request.board).joined_nodes) * request.all_dots
    own = [clue.kind for clue in request.frame.clues] if request.frame else []
    least_of = {kind.clue.kind: max(1, kind.cells_needed) for kind in request.kinds}
    least_of = {kind: max(least_of.get(kind, 0), own.count(kind)) for kind in (*least_of, *own)}
    least_of |= {"dot": max(dots, least_of.get("dot", 0))}
    all_in_cells = bool(request.kinds) and all(each.clue.home == "cell" for each in request.kinds)
    for kind, least, most in sorted(request.counts, key=lambda count: count[0] == ALL):
        if kind == ALL:
            needed = max(sum(least_of.values()), dots + cells * request.fill)
            is_too_many = all_in_cells and least > cells + dots + len(own)
        else:
            needed = least_of.get(kind, 0)
            is_too_many = kind not in ("dot", "break") and least > cells
        if most < needed:
            yield f"clues: the other options take at least {needed} {plural(kind)}, and not {most}"
        if is_too_many:
            yield f"clues: {least} {plural(kind)} do not fit in {cells} cells"
        least_of[kind] = max(least, least_of.get(kind, 0))


def check_tips(request: Request) -> None:
    """Raise `RequestError` if the starts and ends have no places that suit the other options."""
    for name, words in ("starts", request.starts), ("ends", request.ends):
        for word in words:
            try:
                spots = spots_named(request.board, word)
            except RequestError as error:
                raise RequestError(f"{name}: {error}") from None
            mirror = mirror_table(request.board, request.symmetry) if request.symmetry else None
            if mirror and all(mirror[spot] == spot for spot in spots) and (word in POINTS or not request.frame):
                raise RequestError(f"{name}: the two lines would meet at {word}; choose another place or symmetry")
    stream, failure = Stream("tips"), None
    for _ in range(TRIES_AT_TIPS if request.starts or request.ends or request.all_dots else 0):
        try:
            frame_for_attempt(request, stream)
            return
        except FailedAttempt as error:
            failure = error
    if failure:
        raise RequestError(str(failure))
