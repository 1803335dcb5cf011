"""A room graph as SVG, as a grid of tiles, and as pixels. Rooms are gray, corridors blue and the first room red."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from .rasters import Raster, colored

if TYPE_CHECKING:
    import networkx as nx

COLORS = {"ground": "#1d2a2c", "obstacle": "#3f6b4f", "wall": "#0d1214", "door": "#ffd66b"}
COLORS |= {"room": "#b9bcc0", "corridor": "#5b8fd6", "first": "#d9534a"}
TILES = {name: number for number, name in enumerate(COLORS)}
MARKS = " ~#+.,@"


def obstacles_of(graph: nx.Graph[Any]) -> Raster:
    return np.array([[cell == "#" for cell in row] for row in graph.graph["obstacles"].split("/")])


def tiles(graph: nx.Graph[Any]) -> Raster:
    """Return tiles twice as fine as the cells, so that a wall has a tile to itself. The cell x,y is at 2x+1, 2y+1."""
    grid: Raster = np.pad(obstacles_of(graph).repeat(2, 0).repeat(2, 1), ((0, 1), (0, 1)), "edge") * np.uint8(
        TILES["obstacle"]
    )
    for _, room in graph.nodes(data=True):
        left, top, right, bottom = (
            2 * room["x"],
            2 * room["y"],
            2 * (room["x"] + room["width"]),
            2 * (room["y"] + room["height"]),
        )
        grid[top : bottom + 1, left : right + 1] = TILES["wall"]
        grid[top + 1 : bottom, left + 1 : right] = TILES[room["kind"]]
    for *_, door in graph.edges(data=True):
        grid[round(2 * door["y"]), round(2 * door["x"])] = TILES["door"]
    return grid


def text(graph: nx.Graph[Any]) -> str:
    return "\n".join("".join(MARKS[tile] for tile in row) for row in tiles(graph).tolist())


def pixels(graph: nx.Graph[Any]) -> Raster:
    """Return the rooms as pixels, with thin walls."""
    grid = tiles(graph)
    down, across = (1 + 4 * (np.arange(count) % 2) for count in grid.shape)
    return colored(grid.repeat(down, 0).repeat(across, 1), list(COLORS.values()))


def svg(graph: nx.Graph[Any]) -> str:
    height, width = (obstacles := obstacles_of(graph)).shape
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width + 2} {height + 2}" role="img"'
        f' width="{12 * (width + 2)}" height="{12 * (height + 2)}">',
        f'<rect x="-1" y="-1" width="{width + 2}" height="{height + 2}" fill="{COLORS["ground"]}"/>',
        f'<path d="{outline(obstacles)}" fill="{COLORS["obstacle"]}"/>',
        f'<g stroke="{COLORS["wall"]}" stroke-width=".2">',
    ]
    for _, room in graph.nodes(data=True):
        box = " ".join(f'{key}="{room[key]}"' for key in ("x", "y", "width", "height"))
        parts.append(f'<rect {box} fill="{COLORS[room["kind"]]}"/>')
    doors = "".join(door_stroke(door["x"], door["y"]) for *_, door in graph.edges(data=True))
    return "\n".join([*parts, f'</g><path d="{doors}" stroke="{COLORS["door"]}" stroke-width=".26"/>', "</svg>"])


def door_stroke(x: float, y: float) -> str:
    return f"M{x:g} {y - 0.35:g}v.7" if x == int(x) else f"M{x - 0.35:g} {y:g}h.7"


def outline(mask: Raster) -> str:
    """Return an SVG path that fills the mask's cells."""
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for y, row in enumerate(mask.tolist()) for x, length in runs(row))


def runs(row: list[bool]) -> Iterator[tuple[int, int]]:
    x = 0
    for filled, cells in groupby(row):
        x += (length := len(list(cells)))
        if filled:
            yield x - length, length
