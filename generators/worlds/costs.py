"""Borders over a cost raster. Each site's land grows outward, slowly where it is costly, until it meets another's."""

from __future__ import annotations

import heapq
import math
import os
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np
import shapely

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.worlds import Site

from ..evolution.rasters import MAX_SIDE, PICTURES, Raster, read_grays, stretched
from ..voronoi import Border
from .tables import number_rows

DARKEST = 30  # the cost of a black pixel, where a white one's is 1
COSTLY = 4  # times ordinary ground, from which nothing is built on it
MAX_PIXELS = 160_000  # that are searched; there are two to a cell each way, if that allows
STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]


def read_costs(source: Any) -> Raster:
    """Return the costs in a picture, where dark is costly, or in rows of positive numbers. Ordinary ground is 1."""
    costs = raw_costs(source)
    return np.asarray(costs / np.quantile(costs, 0.25))


def raw_costs(source: Any) -> Raster:
    if isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(PICTURES):
        return np.asarray(1 + (255 - read_grays(source)) / 255 * (DARKEST - 1))
    rows = number_rows(source.tolist() if isinstance(source, np.ndarray) else source, "cost")
    for place, row in rows:
        if len(row) != len(rows[0][1]) or min(row) <= 0 or max(len(row), len(rows)) > MAX_SIDE:
            raise PuzzleError(
                f"expected {len(rows[0][1])} costs above 0, in at most {MAX_SIDE} rows and columns", source=place
            )
    return np.array([row for _, row in rows])


def resampled(costs: Raster, width: int, height: int) -> Raster:
    """Return the costs at this size. A pixel takes the highest cost under it, so that a thin river is not lost."""
    for axis, new in enumerate((height, width)):
        if costs.shape[axis] > new:
            costs = np.maximum.reduceat(costs, np.arange(new) * costs.shape[axis] // new, axis)
    return stretched(costs, width, height)


def working_costs(costs: Raster, size: tuple[float, float]) -> Raster:
    fineness = min(2, math.sqrt(MAX_PIXELS / (size[0] * size[1])))
    return resampled(costs, round(size[0] * fineness), round(size[1] * fineness))


def owners(sites: Sequence[Site], size: tuple[float, float], costs: Raster) -> Raster:
    """Return each pixel's nearest site, by Dijkstra's search from every site at once, with steps in 16 directions."""
    height, width = costs.shape
    stride, cost = width + 4, np.pad(costs, 2, constant_values=np.inf).ravel().tolist()
    owner, best, heap = [-1] * len(cost), [math.inf] * len(cost), []
    for index, (x, y, _) in enumerate(sites):
        at = (min(int(y / size[1] * height), height - 1) + 2) * stride + min(int(x / size[0] * width), width - 1) + 2
        if not best[at]:
            raise RequestError(
                f"sites: site {index + 1} is too near another for a cost raster, which would not tell them apart"
            )
        best[at] = 0
        heap.append((0.0, at, index))
    heapq.heapify(heap)
    # A long step pays for the pixel that it passes over too, or it could jump a river.
    steps = [(y * stride + x, int(y / 2) * stride + int(x / 2), math.hypot(x, y) / 2) for x, y in STEPS]
    while heap:
        far, at, index = heapq.heappop(heap)
        if owner[at] < 0:
            owner[at], weight = index, sites[index].weight
            for step, over, half in steps:
                if (
                    owner[to := at + step] < 0
                    and (then := far + weight * half * (cost[at + over] + cost[to])) < best[to]
                ):
                    best[to] = then
                    heapq.heappush(heap, (then, to, index))
    return without_specks(np.array(owner).reshape(-1, stride)[2:-2, 2:-2])


def without_specks(grid: Raster) -> Raster:
    """Return the grid with each stray pixel, which has under two neighbors of its owner, given to another."""
    for _ in range(3):
        wide = np.pad(grid, 1, "edge")
        near = np.stack([wide[:-2, 1:-1], wide[2:, 1:-1], wide[1:-1, :-2], wide[1:-1, 2:]])
        votes = (near[:, None] == near[None]).sum(axis=1)
        commonest = np.take_along_axis(near, votes.argmax(axis=0)[None], 0)[0]
        grid = np.where(((near == grid).sum(axis=0) < 2) & (votes.max(axis=0) >= 3), commonest, grid)
    return grid


def traced(grid: Raster, size: tuple[float, float]) -> Iterator[Border]:
    """Yield the lines between pixels of different owners, smoothed without letting any cross."""
    height, width = grid.shape
    cracks: nx.Graph[tuple[int, int]] = nx.Graph()
    for (dx, dy), one, other in ((1, 0), grid[:, :-1], grid[:, 1:]), ((0, 1), grid[:-1], grid[1:]):
        for y, x in np.argwhere(one != other).tolist():
            cracks.add_edge((x + dx, y + dy), (x + 1, y + 1), sites=tuple(sorted((int(one[y, x]), int(other[y, x])))))
    chains, scale = list(chains_of(cracks)), np.array([size[0] / width, size[1] / height])
    lines = [shapely.LineString(smoothed(np.array(chain, float)) * scale) for chain, _ in chains]
    simple = shapely.simplify(shapely.MultiLineString(lines), 0.55 * scale.max(), preserve_topology=True)
    for line, (_, sites) in zip(shapely.get_parts(simple), chains, strict=True):
        yield from (Border(complex(*a), complex(*b), 0, sites) for a, b in pairwise(line.coords))


def chains_of(cracks: Any) -> Iterator[tuple[list[tuple[int, int]], tuple[int, ...]]]:
    """Yield the chains from junction to junction, and then the rings that have none. This empties the graph."""
    junctions = {node for node, degree in cracks.degree if degree != 2}
    for start in [*sorted(junctions), *cracks]:
        while cracks[start]:
            chain, sites = [start], next(iter(cracks[start].values()))["sites"]
            while cracks[chain[-1]] and (len(chain) == 1 or chain[-1] not in junctions):
                chain.append(next(iter(cracks[chain[-1]])))
                cracks.remove_edge(*chain[-2:])
            yield chain, sites


def smoothed(corners: Raster) -> Raster:
    """Return a line through the middle of each pixel's side, which turns a staircase into a slope."""
    return np.vstack([corners[:1], (corners[:-1] + corners[1:]) / 2, corners[-1:]])
