"""A logic grid on paper: its story and clues, and the staircase in which to cross entries off."""

from __future__ import annotations

from collections.abc import Iterator

from ...puzzle import Answer
from ...render.figures import Figure
from ...render.printouts import Paragraph, Printer, Printout, Rule, Space, paragraphs_in
from .. import cross_off
from ..cross_off import Band, Names
from ..paper import tabulated
from . import staircase
from .data import Axis, GridData
from .describe import CUSTOM, relies_on_custom
from .logic_grid import LogicGrid
from .printing import list_parts, story_of

MATCHING = Rule(
    "Matching",
    "Each entry goes with just one entry of every other list, and every clue is true. In the grid, cross off each pair"
    " that cannot go together. When you tick a pair, cross off the rest of its row and column within that box.",
    cross_off.example(["cat", "dog", "fish"], ["Ana", "Ben", "Cleo"]),
)
EITHER = Rule("Either and neither", CUSTOM, rank=1)


def grids(grid: GridData, space: Space) -> list[Figure]:
    """Return the staircase; or, if it is too large, a grid for each list against the row or the first list."""

    def names(axis: Axis) -> Names:
        return Names(staircase.title_of(grid, axis), [grid.listed_as[entry] for entry in axis.entries])

    steps = staircase.steps(grid)
    if not steps[0].across:
        return []
    bands = [Band(names(step.side), len(step.across)) for step in steps]
    if whole := cross_off.fitted(list(map(names, steps[0].across)), bands, space):
        return [whole]
    key = grid.axes.get("", steps[0].side)
    return list(cross_off.tables(names(key), [names(axis) for axis in grid.axes.values() if axis is not key], space))


def lists(grid: GridData) -> Iterator[Paragraph]:
    for category, names in zip(grid.categories, grid.blocks, strict=True):
        heading, items = list_parts(category, names)
        yield Paragraph(items, f"{heading}:")


def printout(grid: GridData, space: Space) -> Printout:
    shown = grid.without_spoilers()
    return Printout(
        opening=[*paragraphs_in(story_of(grid)), *lists(shown)],
        clues=grid.printed_clues(),
        closing=paragraphs_in(grid.question),
        figures=grids(shown, space),
    )


def printed_answer(grid: GridData, answer: Answer, space: Space) -> Printout:
    shown = grid.without_spoilers()
    return tabulated(list(staircase.table(shown, shown.read_answer(answer))), space)


def rules(grid: LogicGrid) -> list[Rule]:
    return [MATCHING, *[EITHER] * relies_on_custom(grid)]


PRINTER = Printer("Logic grids", printout, printed_answer, rules)
