"""Which kinds of clue a panel gets, where the request does not say."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Grid

from .brief import ALL
from .kinds import BUILT_IN_BY_NAME, IN_MIXES
from .planter import Planter
from .request import Request

Mix: TypeAlias = tuple[Planter, ...]

MIXES = [mix for size in (2, 3) for mix in combinations(IN_MIXES, size) if any(kind.fills for kind in mix)]
SINGLES = [(kind,) for kind in IN_MIXES]


class Demands(NamedTuple):
    """What a request needs of any mix."""

    mixed_in: Mix
    barred: frozenset[str]
    colors: int | None
    palette_size: int
    needs_colors: bool
    fill: bool
    on_grid: bool
    cells: int
    total: tuple[int, int] | None  # the least and the most clues


def demands_of(request: Request) -> Demands:
    barred = frozenset(kind for kind, _, most in request.counts if not most)
    needs_colors = bool(request.colors) or not set(request.palette) <= set(request.dot_colors)
    is_for_dots = bool(request.palette) and not needs_colors and bool(request.symmetry)
    mixed_in = request.mixed_in + (BUILT_IN_BY_NAME["dots"],) * is_for_dots
    on_grid = isinstance(request.board, Grid)
    is_counted = not (request.fill or request.all_dots or request.frame)
    total = next(((least, most) for kind, least, most in request.counts if kind == ALL and is_counted), None)
    return Demands(
        mixed_in,
        barred,
        request.colors,
        len(request.palette),
        needs_colors,
        request.fill,
        on_grid,
        request.cell_count,
        total,
    )


def mixes_for(request: Request) -> list[Mix]:
    """Return the mixes of two or three kinds that suit the request; and single kinds too, if it has a layout."""
    if mixes := suited_mixes(demands_of(request), request.has_layout):
        return mixes
    raise RequestError("no mix of kinds suits those options; name the kinds with --symbols")


@lru_cache(maxsize=64)
def suited_mixes(demands: Demands, with_singles: bool) -> list[Mix]:
    mixes = [mix for own in (*MIXES, *SINGLES * with_singles) if (mix := suited(own, demands))]
    return ([mix for mix in mixes if is_promising(mix, demands)] if demands.total else []) or mixes


def is_promising(mix: Mix, demands: Demands) -> bool:
    """Return whether the mix has room on the board, and tends to take about as many clues as are demanded."""
    if not demands.total:
        return sum(kind.cells_needed for kind in mix) <= demands.cells
    usual = demands.cells * fmean(kind.share_alone for kind in mix)
    return demands.total[0] <= 1.25 * usual and 0.85 * usual <= demands.total[1]


def suited(kinds: Iterable[Planter], demands: Demands) -> Mix:
    """Return these kinds with those that are demanded; or nothing if they do not suit the demands."""
    mix, colors = tuple(dict.fromkeys((*kinds, *demands.mixed_in))), demands.colors or demands.palette_size or None
    if demands.needs_colors and not any(kind.takes_colors for kind in mix):
        return ()
    if demands.fill and not any(kind.fills and kind.clue.home == "cell" for kind in mix):
        return ()
    if any(kind.clue.kind in demands.barred or kind.conflict(mix, colors, demands.on_grid) for kind in mix):
        return ()
    return mix
