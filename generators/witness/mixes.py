"""Which kinds of clue a panel gets, where the request does not say."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import TypeAlias

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Grid

from .kinds import IN_MIXES
from .planter import Planter
from .request import Request

Mix: TypeAlias = tuple[Planter, ...]

MIXES = [mix for size in (2, 3) for mix in combinations(IN_MIXES, size) if any(kind.fills for kind in mix)]
SINGLES = [(kind,) for kind in IN_MIXES]


def mixes_for(request: Request) -> list[Mix]:
    """Return the mixes of two or three kinds that suit the request; and single kinds too, if it has a layout."""
    mixes = [mix for own in (*MIXES, *SINGLES * request.has_layout) if (mix := suited(own, request))]
    if not mixes:
        raise RequestError("no mix of kinds suits those options; name the kinds with --symbols")
    return mixes


def suited(kinds: Iterable[Planter], request: Request) -> Mix:
    """Return these kinds with those that the request implies; or nothing if they do not suit it."""
    barred = frozenset(kind for kind, _, most in request.counts if not most)
    mix, on_grid = tuple(dict.fromkeys((*kinds, *request.mixed_in))), isinstance(request.board, Grid)
    shows_palette = bool(request.palette) and set(request.palette) != set(request.dot_colors)
    return mix * suits(mix, barred, request.colors, len(request.palette), shows_palette, request.fill, on_grid)


@cache
def suits(
    mix: Mix, barred: frozenset[str], colors: int | None, palette: int, shows_palette: bool, fill: bool, on_grid: bool
) -> bool:
    if (colors or shows_palette) and not any(kind.takes_colors for kind in mix):
        return False
    if fill and not any(kind.fills and kind.clue.home == "cell" for kind in mix):
        return False
    return not any(kind.clue.kind in barred or kind.conflict(mix, colors or palette or None, on_grid) for kind in mix)
