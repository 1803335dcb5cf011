"""The cross-off grid, in which each pair of categories meets once, and the table of an answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...facts import Overlay
from ...puzzle import Answer
from ..signs import legend_of
from .data import Axis, GridData


class Step(NamedTuple):
    """One band of the staircase: the axis down its side, and the axes across it."""

    side: Axis
    across: list[Axis]


def steps(grid: GridData) -> list[Step]:
    """Return the bands from the top. The first has every other axis, and each later one has one fewer."""
    first, *others = grid.axes.values()
    if grid.row and len(others) > 1:  # players work from the row, so it goes first
        others = [others[-1], *others[:-1]]
    return [Step(side, others[: len(others) - index]) for index, side in enumerate([first, *others[:0:-1]])]


def legend(overlay: Overlay) -> list[str]:
    return legend_of(overlay, "together", "apart")


def title_of(grid: GridData, axis: Axis) -> str:
    """Return the axis's name. A row that does not run from the left says which end is 1."""
    if not grid.row or axis is not grid.axes[""]:
        return axis.name
    if grid.row.first != "leftmost":
        return f"1 = {grid.row.first}"
    return axis.name.capitalize() if grid.categories[0].name[0].isupper() else axis.name


def table(grid: GridData, answer: Answer) -> Iterator[list[str]]:
    """Yield the categories' names, and then each group of entries that go together."""
    yield ([title_of(grid, grid.axes[""])] if grid.row else []) + [category.name for category in grid.categories]
    for pad, group in enumerate(zip(*answer, strict=True), 1):
        yield [str(pad)] * bool(grid.row) + list(group)
