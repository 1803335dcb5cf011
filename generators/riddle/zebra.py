"""Zebra puzzles: riddles in the everyday voice on one row, which are written as logic grids with houses."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from puzzlesmith.puzzles.riddle import Layout
from puzzlesmith.puzzles.riddle.kinds import KINDS

from ..stream import Stream
from .drafts import Draft
from .grid.casting import cast
from .grid.generator import GridRequest, draft_grid, worded
from .grid.theme_files import street
from .pad_clues import choose_clues, easing_clues
from .request import Request
from .vocabulary import Vocabulary

# On one row, the first two only repeat other kinds, and the last takes many words. They must be asked for.
UNWANTED = ("same_row", "corner", "opposite")


def draft_zebra(request: Request, layout: Layout, stream: Stream) -> Draft:
    """Return a zebra puzzle. A level, and a proof of the fewest clues, keep to the kinds of other riddles."""
    is_any_kind = request.kinds == tuple(KINDS)
    if not (request.fewest or request.few_directions):
        return draft_grid(
            GridRequest((street(),), request.sets, len(layout), () if is_any_kind else request.kinds), stream
        )
    if is_any_kind and not request.fewest:
        request = replace(request, kinds=tuple(kind for kind in KINDS if kind not in UNWANTED))
    own = cast(street(), request.sets, len(layout), (), stream)
    answer = tuple(tuple(stream.shuffled(names)) for names in own.grid.blocks)
    item = choose_clues(request, own.grid, Vocabulary(layout, answer, request.kinds), stream)
    return Draft(item, partial(easing_clues, request, item, stream), partial(worded, own, stream))
