"""The sides of a line that runs from rim to rim. They follow from the rest, but no region has cells of two sides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.rims import RimEdge, always_divides, rims_of
from puzzlesmith.solvers.sat.solver import TRUE

from ..regions import Layer, Regions


def has_sides(panel: Panel) -> bool:
    """Return whether every drawn edge between two cells lies between two sides, whatever the line.

    One line from a pillar's top to its bottom has the same region all round it, but two do not.
    """
    rims = rims_of_tips(panel)
    return always_divides(panel) if None in rims else len(rims) == 1 or bool(panel.symmetry)


def sides_of(regions: Regions) -> list[Layer]:
    """Return bits for the cells, of which some change across each drawn edge, and none across any other; or nothing.

    Holes make no difference, so the cells that they open get bits too.
    """
    panel, line, mirror = regions.panel, regions.line, regions.panel.mirror
    grid, rims = panel.board, rims_of_tips(panel)
    if None in rims or not isinstance(grid, Grid):
        return [regions.side] if regions.side else []
    if len(rims) == 2:
        return [parted_by(regions, line.covered)] if mirror else []
    side = parted_by(regions, line.own)
    if mirror:
        return [side, {cell: side[mirror[cell]] for cell in side}]
    if not grid.pillar and not any(map(panel.geometry.is_edge, panel.start_spots + panel.end_spots)):
        regions.tie_to_rim(side, border_of(grid.width, grid.height))
    return [side]


def rims_of_tips(panel: Panel) -> set[str | None]:
    """Return the rims of the whole grid on which the starts and ends lie, with None for any that lie on none."""
    grid = panel.board
    return {rim_of(grid, tip) if isinstance(grid, Grid) else None for tip in panel.start_spots + panel.end_spots}


@lru_cache(maxsize=128)
def border_of(width: int, height: int) -> Sequence[RimEdge]:
    return rims_of(geometry_of(Grid(width, height)))[0]


def rim_of(grid: Grid, spot: int) -> str | None:
    """Return the rim of the whole grid on which the spot lies, if any."""
    y, x = divmod(spot, grid.columns)
    if grid.pillar:
        return {0: "top", grid.rows - 1: "bottom"}.get(y)
    return "border" if y in (0, grid.rows - 1) or x in (0, grid.columns - 1) else None


def parted_by(regions: Regions, drawn: Sequence[int]) -> Layer:
    """Return a bit for each cell, which changes across just the edges whose literals are true."""
    sat, (first, *others) = regions.sat, regions.geometry.cells
    bit = {first: TRUE} | dict(zip(others, sat.several(len(others)), strict=True))
    for edge, cells in regions.geometry.flanks.items():
        if len(cells) == 2:
            a, b, wall = bit[cells[0]], bit[cells[1]], drawn[edge]
            sat.extend(([wall, -a, b], [wall, a, -b], [-wall, a, b], [-wall, -a, -b]))
    return bit
