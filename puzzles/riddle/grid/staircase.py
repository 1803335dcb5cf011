"""The cross-off grid, in which each pair of categories meets once, and the table of an answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...facts import Overlay
from ...puzzle import Answer
from .data import Axis, GridData

YES, NO, FOUND, RULED_OUT, OTHER_WAY = "●", "·", "◆", "×", "◇"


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


def signs(overlay: Overlay) -> dict[frozenset[str], tuple[str, bool]]:
    """Return the sign for each pair of entries that has one, and whether it stands out."""
    found = {frozenset(f[:2]): (YES if f.holds else NO, False) for f in overlay.known}
    found |= {frozenset(f[:2]): (FOUND if f.holds else RULED_OUT, True) for f in overlay.found}
    return found | {frozenset(f[:2]): (OTHER_WAY, True) for f in overlay.rival if f.holds}


def legend(overlay: Overlay) -> str:
    meanings = {
        YES: "together",
        NO: "apart",
        RULED_OUT: "ruled out",
        FOUND: "one way" if overlay.rival else "found",
        OTHER_WAY: "the other way",
    }
    shown = {sign for sign, _ in signs(overlay).values()}
    return "   ".join(f"{sign} {meaning}" for sign, meaning in meanings.items() if sign in shown)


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
