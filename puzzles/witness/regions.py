"""The regions into which a line cuts a panel."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ..puzzle import Tick
from .clue import Clue, Frame, Region
from .geometry import Geometry
from .line import Drawing
from .symbols.custom import track_asked_in


def flood(geometry: Geometry, closed: set[int], seeds: Iterable[int]) -> Iterator[list[int]]:
    """Yield the spots that spread from each seed without entering a closed one. Closes them as it goes."""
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
    """Yield the cells of each seed's region. It is a quicker `flood`, for one line on a board that `is_simple`."""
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
    """Return the spots that are in no region."""
    return drawing.walls.union(geometry.outside, geometry.fringe.difference(dotted))


def regions_of(
    panel: Frame, drawing: Drawing, dots: Mapping[int, Clue], symbols: Mapping[int, Clue], tick: Tick
) -> Iterator[Region]:
    """Yield the regions that own a clue. A region spreads through every undrawn edge and uncovered node."""
    owned = {spot: dot for spot, dot in dots.items() if spot not in drawing.covered}
    owned.update(symbols)
    for spots in flood(panel.geometry, closed_spots(panel.geometry, drawing, dots), owned):
        yield Region(panel, drawing, spots, {spot: owned[spot] for spot in spots if spot in owned}, tick)


def cells_by_region(panel: Frame, drawing: Drawing, dotted: Iterable[int]) -> list[list[int]]:
    """Return the cells of each region, in reading order. A cell that is open to the outside is in none."""
    geometry = panel.geometry
    if geometry.is_simple and not panel.symmetry:
        return list(map(sorted, cell_regions(geometry, drawing.walls, geometry.cells)))
    closed = closed_spots(geometry, drawing, dotted)
    return [sorted(filter(geometry.is_cell, spots)) for spots in flood(geometry, closed, geometry.cells)]


def spots_that_decide(region: Region) -> set[int]:
    """Return the spots that decide the region's verdict: those in and round it, and any that its symbols ask about."""
    touching = region.panel.geometry.touching
    return track_asked_in(region).union(region.spots, *(touching[spot] for spot in region.spots))
