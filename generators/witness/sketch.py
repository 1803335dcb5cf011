"""A panel's clues while a search changes them a few at a time, all of which are meant to hold for one line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from puzzlesmith.puzzles.witness.clue import Clue

from ..stream import Stream
from .draft import Route
from .piece_sets import PieceSet

Clues: TypeAlias = dict[int, Clue]  # by spot


def less(clues: Clues, spots: Iterable[int]) -> Clues:
    """Return the clues without those on these spots."""
    fewer = clues.copy()
    for spot in spots:
        fewer.pop(spot, None)
    return fewer


class Materials(NamedTuple):
    """What new clues are made of."""

    square_colors: Sequence[str]
    star_colors: Sequence[str]
    dot_colors: Sequence[str]
    pieces: PieceSet


class Sketch:
    """`clues` may be changed freely at the `usable` spots. `image` gives each spot's partner in the pattern, if any."""

    def __init__(
        self,
        route: Route,
        clues: Clues,
        usable: frozenset[int],
        image: Sequence[int] | None,
        materials: Materials,
        stream: Stream,
    ) -> None:
        self.route, self.clues, self.usable, self.image = route, clues, usable, image
        self.frame, self.geometry, self.materials, self.stream = route.frame, route.frame.geometry, materials, stream

    def place(self, spot: int) -> str:
        return self.geometry.names[spot]

    def region(self, cell: int) -> list[int]:
        """Return the cells of this one's region."""
        return self.route.regions[self.route.region_of[cell]]

    def symbols_with(self, cell: int) -> Clues:
        """Return the symbols in this cell's region."""
        clues = self.clues
        return {other: clues[other] for other in self.region(cell) if other in clues}

    def is_free(self, spot: int) -> bool:
        return spot in self.usable and spot not in self.clues

    def homes(self, cell: int) -> list[int]:
        """Return the other free cells of this one's region in random order, but first those that the pattern lacks."""
        free = self.stream.shuffled(other for other in self.region(cell) if other != cell and self.is_free(other))
        if (image := self.image) is not None:
            free.sort(key=lambda other: image[other] != cell and image[other] not in self.clues)
        return free

    def remove(self, spots: Iterable[int]) -> None:
        """Take away the clues at these spots, but for any that are fixed."""
        for spot in self.usable.intersection(spots):
            self.clues.pop(spot, None)
