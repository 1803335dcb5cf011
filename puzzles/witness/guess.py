"""A wrong guess that players make at a rule, written as a rule. Each symbol's module lists those about it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from .clue import Clue, Frame, Region, field_names
from .line import Drawing


class Attempt(NamedTuple):
    """A line on a panel. `regions` are those that own a clue, and `dots` are spots."""

    panel: Frame
    drawing: Drawing
    regions: Sequence[Region]
    dots: Collection[int]

    def distance(self, spot: int, other: int) -> float:
        """Return how far apart two spots are, across and down."""
        (x, y), (other_x, other_y) = self.panel.geometry.points[spot], self.panel.geometry.points[other]
        return abs(x - other_x) + abs(y - other_y)


class Guess(NamedTuple):
    """A player who holds it takes each clue as `reads` returns it, and thinks that a line must also meet `demands`.

    A misread rule is a kind of clue, so that an eliminator removes what the player takes for a fault. A *lax* guess
    only lets more lines pass. Every true solution pleases it too, unless it leaves an eliminator nothing to remove.
    """

    words: str
    reads: Callable[[Any], Clue | None] = lambda clue: clue
    demands: Callable[[Attempt], bool] = lambda attempt: True
    is_lax: bool = False
    is_plausible: bool = True  # whether simple panels bear it out, so that a player can come to rely on it
    needs: tuple[str, ...] = ()  # the other kinds of clue that a lesson must have in order to take it up


def taking(kind: type[Clue], other: type[Any] | None) -> Callable[[Any], Any]:
    """Return a reading that takes each clue of one kind for another kind with the same fields, or for nothing."""

    def read(clue: Any) -> Any:
        return (
            other and other(**{name: getattr(clue, name) for name in field_names(kind)}) if type(clue) is kind else clue
        )

    return read


def one_region_for_each_color(kind: type[Clue]) -> Callable[[Attempt], bool]:
    """Return the demand that no two regions hold this kind in the same color."""

    def demands(attempt: Attempt) -> bool:
        colors = [color for each in attempt.regions for color in {clue.color for clue in each.holding(kind).values()}]
        return len(colors) == len(set(colors))

    return demands


def in_each_region(kind: type[Clue], *counts: int) -> Callable[[Attempt], bool]:
    """Return the demand that each region hold one of these numbers of the kind."""
    return lambda attempt: all(len(each.holding(kind)) in counts for each in attempt.regions)
