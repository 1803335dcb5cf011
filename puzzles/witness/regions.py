"""The regions into which a line cuts a panel."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from ..puzzle import Fault, Tick
from .clues import Dot, Symbol
from .geometry import Geometry
from .line import Drawing

if TYPE_CHECKING:
    from .panel import Panel

Kind = TypeVar("Kind")


@dataclass(slots=True)
class Region:
    """Some spots, and the clues that they own: the symbols in its cells and its uncovered dots."""

    panel: Panel
    drawing: Drawing
    spots: list[int]
    clues: dict[int, Dot | Symbol]
    tick: Tick
    ghosts: tuple[str, ...] = ()  # the colors of eliminated symbols that still count as stars' mates

    @property
    def cells(self) -> list[int]:
        sides = self.panel._geometry.sides
        return [spot for spot in self.spots if spot in sides]

    def holding(self, kind: type[Kind]) -> dict[int, Kind]:
        return {spot: clue for spot, clue in self.clues.items() if type(clue) is kind}

    def colored(self, color: str) -> list[int]:
        """The cells whose symbols have this color."""
        return [spot for spot, clue in self.clues.items() if clue.color == color and type(clue) is not Dot]

    def without(self, spots: Collection[int], ghosts: Iterable[str] = ()) -> Region:
        clues = {spot: clue for spot, clue in self.clues.items() if spot not in spots}
        return replace(self, clues=clues, ghosts=tuple(ghosts))

    def fault(self, code: str, spots: Iterable[int], message: str) -> Fault:
        return Fault(code, self.panel._geometry.places(spots), message)


def flood(geometry: Geometry, closed: set[int], seeds: Iterable[int]) -> Iterator[list[int]]:
    """The spots that spread from each seed without entering a closed one. Closes them as it goes."""
    touching, close = geometry.touching, closed.add
    for seed in seeds:
        if seed not in closed:
            close(seed)
            spots = [seed]
            for spot in spots:
                for other in touching[spot]:
                    if other not in closed:
                        close(other)
                        spots.append(other)
            yield spots


def cell_regions(geometry: Geometry, walls: set[int], seeds: Iterable[int]) -> Iterator[list[int]]:
    """As `flood`, but only the cells, and quicker. For one line on a board that `is_simple`."""
    across, seen = geometry.across, set[int]()
    for seed in seeds:
        if seed not in seen:
            seen.add(seed)
            cells = [seed]
            for cell in cells:
                for edge, other in across[cell]:
                    if edge not in walls and other not in seen:
                        seen.add(other)
                        cells.append(other)
            yield cells


def closed_spots(geometry: Geometry, drawing: Drawing, dotted: Iterable[int]) -> set[int]:
    """The spots that are in no region."""
    return drawing.walls.union(geometry.outside, geometry.fringe.difference(dotted))


def regions_of(
    panel: Panel, drawing: Drawing, dots: Mapping[int, Dot], symbols: Mapping[int, Symbol], tick: Tick
) -> Iterator[Region]:
    """The regions that own a clue. A region spreads through every undrawn edge and uncovered node."""
    owned: dict[int, Dot | Symbol] = {spot: dot for spot, dot in dots.items() if spot not in drawing.covered}
    owned.update(symbols)
    for spots in flood(panel._geometry, closed_spots(panel._geometry, drawing, dots), owned):
        yield Region(panel, drawing, spots, {spot: owned[spot] for spot in spots if spot in owned}, tick)
