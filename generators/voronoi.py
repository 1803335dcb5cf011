"""The borders of a weighted Voronoi diagram, in which a point belongs to the site with the least distance × weight.

A border is a circle, or a line if the weights are equal. With m the point where it passes between its sites, n the way
from the first to the second, and k its curvature, it is m + n(iu - ku²/2) / (1 + k²u²/4) for all u. That needs no
center, which would be far off for nearly equal weights. Each other site, and each side of the frame, forbids the u for
which a quadratic is positive.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.worlds import Site

FEW = 5  # candidates, at which a tile is not cut further
MAX_AT_A_POINT = 250


class Border(NamedTuple):
    """An arc between two sites' cells. `turn` is its angle in radians, 0 if it is straight."""

    start: complex
    end: complex
    turn: float
    sites: tuple[int, ...]


class Tiles:
    """A quadtree over the frame. Each leaf lists the sites that might own some of its area."""

    def __init__(self, sites: Sequence[Site], size: tuple[float, float]) -> None:
        (xs, ys, weights), self.size = np.array(sites).T, size
        self.leaves: dict[tuple[int, int, int], list[int]] = {}
        self.depth = math.ceil(math.log(len(sites), 4)) + 4
        column = row = np.zeros(len(sites), np.int64)
        site = np.arange(len(sites))
        for level in range(self.depth + 1):
            width, height = size[0] / 2**level, size[1] / 2**level
            across, down = abs(xs[site] - (column + 0.5) * width), abs(ys[site] - (row + 0.5) * height)
            least = weights[site] * np.hypot(np.maximum(across - width / 2, 0), np.maximum(down - height / 2, 0))
            most = weights[site] * np.hypot(across + width / 2, down + height / 2)
            tiles, tile = np.unique(column << 32 | row, return_inverse=True)
            np.minimum.at(limit := np.full(len(tiles), np.inf), tile, most)
            possible = least <= limit[tile] * (1 + 1e-9)
            done = (np.bincount(tile[possible], minlength=len(tiles))[tile] <= FEW) | (level == self.depth)
            for x, y, index in zip(*(each[possible & done].tolist() for each in (column, row, site)), strict=True):
                self.leaves.setdefault((level, x, y), []).append(index)
            column, row, site = (each[possible & ~done].repeat(4) for each in (column, row, site))
            column, row = 2 * column + np.arange(len(site)) % 2, 2 * row + np.arange(len(site)) // 2 % 2
            if not len(site):
                break

    def at(self, point: complex) -> list[int]:
        """Return the sites listed in the leaf that holds the point."""
        for level in range(self.depth + 1):
            x, y = (
                min(max(int(coordinate / side * 2**level), 0), 2**level - 1)
                for coordinate, side in zip((point.real, point.imag), self.size, strict=True)
            )
            if (level, x, y) in self.leaves:
                return self.leaves[level, x, y]
        raise AssertionError("the leaves cover the frame")


def borders(sites: Sequence[Site], size: tuple[float, float]) -> Iterator[Border]:
    """Yield the borders within the frame. The sites must be in it, and all different."""
    tiles, near = Tiles(sites, size), [set[int]() for _ in sites]
    for leaf_sites in {tuple(each) for each in tiles.leaves.values()}:
        if len(leaf_sites) > MAX_AT_A_POINT:
            raise RequestError(f"sites: over {MAX_AT_A_POINT} of them crowd round one spot; spread them out")
        for one, other in combinations(leaf_sites, 2):
            near[one].add(other)
            near[other].add(one)
    points, squares = [complex(x, y) for x, y, _ in sites], [weight**2 for *_, weight in sites]
    for i, others in enumerate(near):
        ranked = sorted(others, key=lambda k: (abs(points[k] - points[i]), k))  # the nearest forbid most
        for j in (each for each in ranked if each > i):
            circle = Circle(sites[i], sites[j])
            spans = [(-math.inf, math.inf)]
            for outward, limit in (-1, 0), (-1j, 0), (1, size[0]), (1j, size[1]):
                spans = spans and circle.allowed(spans, 0, outward, (circle.middle / outward).real - limit)
            from_i = circle.middle - points[i]
            for k in ranked:
                if k != j and spans:
                    from_k, a, b = circle.middle - points[k], squares[i], squares[k]
                    spans = circle.allowed(
                        spans, a - b, 2 * (a * from_i - b * from_k), a * abs(from_i) ** 2 - b * abs(from_k) ** 2
                    )
            for low, high in spans:
                # Far from both sites, the circle may be free only because a site there is not among those near.
                if {i, j} <= set(tiles.at(circle.inside(low, high))):
                    yield from (Border(*each, (i, j)) for each in circle.arcs(low, high))


class Circle:
    """The circle or line on which two sites are at equal weighted distance, with the parameter u described above."""

    def __init__(self, one: Site, other: Site) -> None:
        offset = complex(other.x - one.x, other.y - one.y)
        self.middle = complex(one.x, one.y) + offset * other.weight / (one.weight + other.weight)
        self.normal = offset / abs(offset)
        self.curvature = (
            (one.weight - other.weight) * (one.weight + other.weight) / (one.weight * other.weight * abs(offset))
        )

    def allowed(
        self, spans: list[tuple[float, float]], square: float, slope: complex, c: float
    ) -> list[tuple[float, float]]:
        """Return the parts of the spans where square·|y|² + slope·y + c ≤ 0, for y measured from the middle."""
        local = slope / self.normal
        a, b = square - local.real * self.curvature / 2 + c * self.curvature**2 / 4, local.imag
        if (discriminant := b * b - 4 * a * c) <= 0:
            return spans if (a or c) <= 0 else []
        q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # so that neither root is a small difference
        low, high = sorted((c / q, q / a if a else math.copysign(math.inf, q)))
        kept = [(low, high)] if a >= 0 else [(-math.inf, low), (high, math.inf)]
        overlaps = ((max(one, first), min(other, last)) for one, other in spans for first, last in kept)
        return [(one, other) for one, other in overlaps if one < other]

    def at(self, u: float) -> complex:
        """Return the point with the parameter u."""
        if abs(u) == math.inf:
            return self.middle - 2 * self.normal / self.curvature
        return self.middle + self.normal * complex(-self.curvature * u * u / 2, u) / (1 + (self.curvature * u / 2) ** 2)

    def angle(self, u: float) -> float:
        """Return the angle around the circle from the middle to the point u."""
        return 2 * math.atan(self.curvature * u / 2) if self.curvature else 0

    def at_angle(self, angle: float) -> complex:
        return self.middle + self.normal * (cmath.exp(1j * angle) - 1) / self.curvature

    def inside(self, low: float, high: float) -> complex:
        """Return a point between the parameters `low` and `high`."""
        bounded = math.isfinite(low + high)
        return self.at((low + high) / 2) if bounded else self.at_angle((self.angle(low) + self.angle(high)) / 2)

    def arcs(self, low: float, high: float) -> Iterator[tuple[complex, complex, float]]:
        """Split the span into arcs of at most a quarter turn, and return each one's start, end and angle."""
        turn = self.angle(high) - self.angle(low)
        count = max(math.ceil(abs(turn) / (math.pi / 2) - 1e-9), 1)
        inner = (self.at_angle(self.angle(low) + turn * step / count) for step in range(1, count))
        return ((start, end, turn / count) for start, end in pairwise([self.at(low), *inner, self.at(high)]))
