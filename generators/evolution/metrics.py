"""What can be measured of sprites, room graphs and caves."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any

import numpy as np

from ..ranges.metrics import Metric
from .caves import Cave
from .rasters import Raster
from .sprites import STATES, Sprite


def extent(mask: Raster, axis: int) -> int:
    """Return the distance from the mask's first cell to its last, along this axis."""
    filled = np.flatnonzero(mask.any(axis=1 - axis))
    return int(filled[-1] - filled[0] + 1) if len(filled) else 0


def colors(sprite: Sprite) -> float:
    counts = np.bincount(sprite.cells.ravel(), minlength=STATES)[1:]
    shares = counts[counts > 0] / counts.sum()
    return round(float((shares * np.log(1 / shares)).sum()) / math.log(STATES - 1), 9)


def solidity(sprite: Sprite) -> float:
    live = sprite.cells > 0
    return int(live.sum()) / max(extent(live, 0) * extent(live, 1), 1)


def floor_area(graph: Any) -> int:
    return sum(room["width"] * room["height"] for room in graph.nodes.values())


def depth(graph: Any) -> float:
    away = {0: 0}
    for room in graph:  # a room comes after its parent
        away |= {child: away[room] + 1 for child in graph[room] if child > room}
    return max(away.values())


def roughness(cave: Cave) -> float:
    changes = (np.diff(cave.open, axis=axis) for axis in (0, 1))
    return float(np.concatenate([each.ravel() for each in changes]).mean())


METRICS = {
    "sprite": (
        Metric("fill", lambda sprite: float((sprite.cells > 0).mean()), help="The share of the arena that is alive."),
        Metric("colors", colors, help="How evenly the live states are used: 0 for one, 1 for all seven alike."),
        Metric("width", lambda s: extent(s.cells > 0, 1) / s.cells.shape[1], help="As a share of the arena's."),
        Metric("height", lambda s: extent(s.cells > 0, 0) / s.cells.shape[0], help="As a share of the arena's."),
        Metric("solidity", solidity, help="The share of its bounding box that is alive."),
    ),
    "rooms": (
        Metric("compactness", lambda g: g.graph["fitness"] / floor_area(g), help="The share of its box that is floor."),
        Metric(
            "corridors",
            lambda graph: Counter(room["kind"] for room in graph.nodes.values())["corridor"] / len(graph),
            help="The share of the rooms that are corridors.",
        ),
        Metric("leaves", lambda g: sum(doors == 1 for _, doors in g.degree) / len(g), help="The share with one door."),
        Metric("rooms", len, 0, math.inf, middle=50, help="How many rooms and corridors there are."),
        Metric("depth", depth, 0, math.inf, middle=12, help="The most doors between the first room and another."),
    ),
    "cave": (
        Metric("open", lambda cave: float(cave.open.mean()), help="The share of the cells that are open."),
        Metric("roughness", roughness, help="The share of pairs of neighbors of which just one is open."),
        Metric(
            "reach",
            lambda cave: int(cave.reachable.sum()) / max(int(cave.open.sum()), 1),
            help="The share of the open cells that can be reached from the center.",
        ),
    ),
}
