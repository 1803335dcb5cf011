"""Styles: how each panel's options are drawn, where the request leaves them open. The shares follow the game's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from puzzlesmith.puzzles.witness import Grid

from ..stream import Stream
from .kinds import planters_by_name
from .mixes import Mix, demands_of, is_promising, suited
from .outlines import outlined, random_outline
from .palettes import palette_for
from .piece_sets import USUAL_SIZES, USUAL_TILT, of_sizes
from .request import Request


class Theme(NamedTuple):
    """How often some kinds of clue are drawn, and how often they then get a pattern. Each is by `size_class`."""

    weights: tuple[float, float, float, float]
    patterned: tuple[float, float, float, float] = (0, 0, 0, 0)


SIZE_CLASSES = 16, 25, 49  # the most cells of each but the last
# With one line and no spare clue, some of the game's themes and patterns are slow to find. Those are rarer here.
STANDARD = {
    "squares": Theme((25, 16, 16, 16)),
    "stars": Theme((4, 11, 0, 0), (1, 1, 0, 0)),
    "pieces": Theme((10, 9, 0, 0), (1, 0.9, 0, 0)),
    "triangles": Theme((14, 11, 11, 11), (1, 1, 0, 0)),
    "dots": Theme((8, 4, 6, 6)),
    "breaks": Theme((4, 2, 3, 3)),
    "squares stars": Theme((9, 14, 18, 18)),
    "stars pieces": Theme((0, 3, 0, 0), (0, 0.5, 0, 0)),
    "squares pieces": Theme((2, 6, 10, 10)),
    "breaks pieces": Theme((4, 5, 3, 3)),
    "breaks stars": Theme((5, 3, 2, 2)),
    "dots stars": Theme((3, 3, 4, 4)),
    "dots pieces": Theme((2, 3, 4, 4)),
    "dots squares": Theme((6, 4, 8, 8)),
    "stars triangles": Theme((1.5, 4, 8, 8), (1, 1, 0, 0)),
    "squares triangles": Theme((2.5, 2, 7, 7)),
}
# Roughly how many of the game's panels have just these kinds.
CLASSIC = {
    "pieces": 30, "squares stars": 22, "stars": 19, "breaks pieces": 16, "squares": 13, "breaks stars": 13,
    "pieces negatives": 12, "breaks": 6, "squares eliminators": 9, "dots": 7, "dots stars": 6, "stars pieces": 6,
    "dots eliminators": 6, "pieces eliminators": 6, "stars eliminators": 3, "dots squares": 4, "triangles": 6,
}  # fmt: skip
# Of the panels that could have each.
CLASSIC_SHARES = {"regions": 0.8, "outline": 0.07, "fill": 0.3, "all dots": 0.06, "pattern": 0.33, "decoy start": 0.06}
LEAST_TILED = 0.35  # of the cells, by pieces alone. With less, the line only nibbles at the border
BALANCED_TIPS = {("bottom-left", "top-right"): 58, ("bottom", "top"): 24}  # which suit a pattern
TIPS = BALANCED_TIPS | {("bottom-left", "top-left"): 8, ("top-left", "bottom-right"): 8, ("bottom", "top-right"): 8}
TWIN_TIPS = {("bottom-left", "top-left"): 2, ("bottom-left", "corner"): 2, ("corner", "middle"): 1}


def size_class(request: Request) -> int:
    return sum(request.cell_count > most for most in SIZE_CLASSES)


@cache
def mix_named(symbols: str) -> Mix:
    return tuple(map(planters_by_name().__getitem__, symbols.split()))


@cache
def standard_weights(size: int) -> dict[str, float]:
    return {symbols: theme.weights[size] for symbols, theme in STANDARD.items() if theme.weights[size]}


def drawn_mix(weights: Mapping[str, float], request: Request, stream: Stream) -> Mix:
    """Return one of these themes' kinds that suits the request, or nothing if none does."""
    left, demands = dict(weights), demands_of(request)
    while left:
        if (mix := suited(mix_named(symbols := stream.weighted(left)), demands)) and is_promising(mix, demands):
            return mix
        del left[symbols]
    return ()


def styled(request: Request, stream: Stream, *, plainly: bool) -> Request:
    """Return the request with its open options drawn by its style. `plainly` leaves out what is hard to find."""
    is_classic, size = request.style == "classic" and not plainly, size_class(request)
    if not request.kinds and not (request.frame and request.frame.clues):
        weights = CLASSIC if is_classic and size < len(SIZE_CLASSES) else standard_weights(size)
        request = replace(request, kinds=drawn_mix(weights, request, stream))
    if is_classic:
        request = with_classic_layout(request, stream)
    elif not plainly:
        request = with_standard_layout(request, stream)
    starts, ends = tips_for(request, stream, plainly)
    if is_classic and starts and not request.starts and stream.chance(CLASSIC_SHARES["decoy start"]):
        starts += ("corner",)
    (least, most), is_only_pieces = USUAL_SIZES, request.kinds == mix_named("pieces")
    return replace(
        request,
        starts=starts,
        ends=ends,
        favors_nodes=True,
        palette=palette_for(request, request.kinds, stream) if request.kinds else request.palette,
        dot_colors=request.dot_colors or dot_colors_for(request, stream),
        pieces=request.pieces or of_sizes(least + (size > 1), most + (plainly and size > 1), USUAL_TILT),
        least_tiled=int(LEAST_TILED * request.cell_count) * (is_only_pieces and not plainly and not request.counts),
    )


def takes_pattern(request: Request) -> bool:
    """Return whether a pattern that nobody asked for is worth a try."""
    is_bound = request.frame or request.grade or request.length is not None or request.turns is not None
    return isinstance(request.board, Grid) and not is_bound and request.cell_count > 4


def with_standard_layout(request: Request, stream: Stream) -> Request:
    """Return the request with a pattern that has no spare clue, as often as its theme has one."""
    is_open = request.pattern is None and not (request.symmetry or request.has_layout or request.in_series)
    theme = STANDARD.get(" ".join(kind.name for kind in request.kinds))
    if is_open and takes_pattern(request) and theme and stream.chance(theme.patterned[size_class(request)]):
        return replace(request, pattern="any", by_orbits=False)
    return request


def with_classic_layout(request: Request, stream: Stream) -> Request:
    """Return the request with a pattern, a full board, an outline and its uniqueness drawn as often as in the game."""

    def drawn(feature: str) -> bool:
        return stream.chance(CLASSIC_SHARES[feature])

    board, kinds = request.board, request.kinds
    is_plain = not (request.symmetry or (isinstance(board, Grid) and board.pillar))
    if request.unique is None and is_plain and any(kind.clue.uses_region for kind in kinds):
        request = replace(request, unique="regions" if drawn("regions") else "line")
    if not isinstance(board, Grid) or not takes_pattern(request) or size_class(request) > 2:
        return request
    can_be_cut = is_plain and min(board.width, board.height) > 3 and not board.missing
    if can_be_cut and not (request.starts or request.ends) and drawn("outline"):
        request = replace(request, board=outlined(random_outline(board.width, board.height, stream), False)[0])
    has_squares, has_stars = (any(kind.name == name for kind in kinds) for name in ("squares", "stars"))
    if not request.counts and (has_squares or (has_stars and request.cell_count % 2 == 0)) and drawn("fill"):
        return replace(request, fill=True)
    if not (request.counts or request.symmetry) and all(kind.clue.home == "cell" for kind in kinds):
        request = replace(request, all_dots=drawn("all dots") or request.all_dots)
    return replace(request, pattern="any") if request.pattern is None and drawn("pattern") else request


def tips_for(request: Request, stream: Stream, plainly: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the words for the starts and the ends."""
    if request.frame:
        return request.starts, request.ends
    if plainly or request.starts or request.ends:
        start, end = "corner", "middle" if stream.chance(0.2) else "corner"
    else:
        start, end = stream.weighted(TWIN_TIPS if request.symmetry else BALANCED_TIPS if request.has_layout else TIPS)
    return request.starts or (start,), request.ends or (end,)


def dot_colors_for(request: Request, stream: Stream) -> tuple[str, ...]:
    if not (request.symmetry and request.rules.dot_colors):
        return ()
    return stream.weighted({("blue", "yellow"): 5, ("blue", "yellow", "black"): 3, ("black",): 2})
