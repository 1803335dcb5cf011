"""The colors of a panel's squares and stars, where the request names none. They are those that the game favors."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..stream import Stream
from .option_readers import MAX_COLORS
from .planter import Planter
from .request import Request

SQUARE_PAIRS = {("black", "white"): 7, ("red", "green"): 2, ("magenta", "yellow"): 1}
STAR_PAIRS = {("orange", "magenta"): 7, ("blue", "yellow"): 2, ("white", "black"): 1, ("magenta", "green"): 1}
FURTHER = ("orange", "magenta", "blue", "white", "green", "red", "cyan", "black", "yellow", "purple", "pink", "brown")


def palette_for(request: Request, kinds: Sequence[Planter], stream: Stream) -> tuple[str, ...]:
    """Return the colors to use: the setter's first, and none that would make another kind a star's mate."""
    own = [symbol.color for symbol in request.frame.symbols if symbol.usual_color is None] if request.frame else []
    has_stars = any(kind.clue.pairs_by_color for kind in kinds)
    has_squares = any(kind.takes_colors and kind.fills for kind in kinds)
    if request.palette:
        return request.palette[: request.colors]
    if not (has_stars or has_squares):
        return ()
    avoided = {kind.clue.usual_color for kind in kinds if has_stars and kind.clue.home == "cell"}
    first = stream.weighted(SQUARE_PAIRS if has_squares else STAR_PAIRS)
    colors = dict.fromkeys([*own, *(color for color in (*first, *FURTHER) if color not in avoided)])
    if request.colors or not has_stars:
        count = request.colors or 2 + stream.chance(0.2)
    elif has_squares or any(kind.fills for kind in kinds):
        count = 1 + has_squares + stream.chance(0.5)
    else:  # a region holds two stars of each color, and stars alone must fill most of it
        count = min(MAX_COLORS, max(2, round(math.sqrt(request.cell_count)) - 2 + stream.chance(0.6)))
    return tuple(colors)[: max(count, len(set(own)))]
