"""Making one logic grid: cast its theme, draw an answer, choose clues, and put them into words."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.puzzles.riddle.grid.logic_grid import LogicGrid

from ...item import Item, Unworded
from ...stream import Stream
from ..drafts import Draft, chosen_draft, settled
from .casting import Cast, cast
from .clue_choice import choose_clues
from .theme import Theme
from .true_clues import WEIGHTS, TrueClues
from .writer import inscriptions

# The kinds that are added to make a grid easier, since each is crossed off at once.
EASING = ("same_pad", "less_by", "directly_west_of", "just_before", "neither", "different_pad")


@dataclass(frozen=True)
class GridRequest:
    """The checked options for logic grids. `kinds` is empty if any will do."""

    themes: tuple[Theme, ...]
    categories: int
    items: int
    kinds: tuple[str, ...] = ()


def make_grid(request: GridRequest, grade: str | None, stream: Stream) -> Unworded:
    """Return one certified grid with its story, of the grade if one is given, and what adds its sentences."""
    return chosen_draft(partial(draft_grid, request, stream), grade, stream)


def draft_grid(request: GridRequest, stream: Stream) -> Draft:
    own = cast(stream.choice(request.themes), request.categories, request.items, request.kinds, stream)
    grid, pads = own.grid, range(request.items)
    pad_of = dict(grid.pad_index)
    for index, entries in enumerate(grid.entries):
        pad_of.update(zip(entries, stream.shuffled(pads) if index or grid.row else pads, strict=True))
    source = TrueClues(grid, pad_of, own.comparisons, stream)
    weights = {kind: WEIGHTS.get(kind, 3) for kind in request.kinds or WEIGHTS if source.can_draw(kind)}
    if not weights:
        needs = "a comparison needs a row, or an ordered list with words for it. Add a kind such as same_pad"
        raise RequestError(f"kinds: such a grid has no clues of {', '.join(request.kinds)}; {needs}")
    return Draft(settled_clues(source, weights), partial(easing_clues, source, weights), partial(worded, own, stream))


def settled_clues(source: TrueClues, weights: dict[str, float]) -> Item:
    """Return a certified item."""
    allowance = 400 * (len(source.grid.axis_index) ** 2 + 50) ** 1.5
    refusal = "the solver could not settle such a grid; try fewer items, or kinds that say more"
    return settled(partial(choose_clues, source, weights), allowance, source.stream, refusal)


def easing_clues(source: TrueClues, weights: dict[str, float]) -> list[Clue]:
    kinds = [kind for kind in EASING if kind in weights][:2] or list(weights)
    drawn = (source.draw(source.stream.choice(kinds)) for _ in range(2 * len(source.grid.set_index)))
    return list(dict.fromkeys(filter(None, drawn)))


def worded(own: Cast, stream: Stream, item: Item) -> Item:
    grid = item.puzzle
    assert isinstance(grid, LogicGrid)
    return replace(item, puzzle=grid.with_labels(inscriptions=inscriptions(own, grid.clues, stream)))
