"""Making one panel: draw its style's options, and then plant it or design it.

Limits are in attempts and propagations, never seconds, so that every machine makes the same panel.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeAlias

from puzzlesmith.puzzles.errors import RequestError

from ..item import Item
from ..stream import Stream
from .attempts import Failures
from .design.designing import design_panel
from .grading import plant_graded_panel
from .planting import plant_panel
from .request import Request
from .styles import styled

Method: TypeAlias = Callable[[Request, Stream, Failures, float], Item | None]

# The share of the full effort that each try in the style gets. The last is a plainer one.
STYLED_EFFORTS = (0.03, 0.03, 0.03, 0.06, 0.15, 0.6)
MAX_TINY = 12  # cells
MAX_PLANTED = 16  # cells, up to which planting readily finds panels of only stars, or only pieces
MAX_PLANTED_MIXED = 49  # and of both


def make_panel(request: Request, stream: Stream) -> Item:
    """Return one certified panel, or raise `RequestError` if every attempt fails."""
    failures = Failures()
    for own, method, effort in tries_for(request, stream):
        if item := method(own, stream, failures, effort):
            return item
    raise RequestError(failures.summary(str(request)))


def tries_for(request: Request, stream: Stream) -> Iterator[tuple[Request, Method, float]]:
    """Yield the request in its style, and last as it is, since a style must never be why a request fails."""
    is_styled = request.style != "free" and not is_past_the_style(request, stream)
    for effort in STYLED_EFFORTS if is_styled else ():
        own = styled(request, stream, plainly=effort == STYLED_EFFORTS[-1])
        yield own, methods_for(own)[0], effort
    for method in methods_for(request):
        yield request, method, 0.2 if is_styled and method is design_panel else 1


def is_past_the_style(request: Request, stream: Stream) -> bool:
    """Return whether to leave the style out of this panel, as a long pack does ever more often on a small board.

    Such a board has few panels in the style, and the pack would run out of them long before it ran out of panels.
    """
    if request.style != "standard" or request.cell_count > MAX_TINY:
        return False
    few = 2 * 2.2**request.cell_count  # about where the repeats begin: 47 for 2x2, and 2,400 for 3x3
    return stream.index > few and stream.chance(1 - few / stream.index)


def methods_for(request: Request) -> list[Method]:
    """Return the ways in which to look for such a panel, the most promising first."""
    planting, kinds = plant_graded_panel if request.grade else plant_panel, request.kinds
    if request.has_layout or request.in_series:
        return [design_panel]
    if kinds and not any(kind.fills for kind in kinds):
        max_cells = MAX_PLANTED_MIXED if {"stars", "pieces"} <= {kind.name for kind in kinds} else MAX_PLANTED
        is_plantable = request.cell_count <= max_cells and not any(kind.clue.removes_faults for kind in kinds)
        if is_plantable and request.style == "free":
            return [planting, design_panel]
        return [design_panel] if request.grade and request.style != "free" else [design_panel, planting]
    return [planting]
