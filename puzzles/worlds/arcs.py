"""Circular arcs. A point is a complex number, and an arc is its ends and the angle through which it turns."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise

TOLERANCE = 0.02  # in cells: how far a polyline may stray from its arc


def along(start: complex, end: complex, turn: float, share: float) -> complex:
    """Return the point at this share of an arc. Unlike a center and a radius, this stays exact as the arc flattens."""
    if share in (0, 1) or not turn:
        return end if share == 1 else start + (end - start) * share
    return start + (end - start) * math.sin(turn * share / 2) / math.sin(turn / 2) * cmath.exp(
        0.5j * turn * (share - 1)
    )


def length_of(start: complex, end: complex, turn: float) -> float:
    return abs(end - start) * (turn / 2 / math.sin(turn / 2) if turn else 1)


def polyline(start: complex, end: complex, turn: float, tolerance: float = TOLERANCE) -> list[complex]:
    bulge = length_of(start, end, turn) * abs(turn) / 8
    steps = max(math.ceil(math.sqrt(bulge / tolerance)), math.ceil(abs(turn) / 0.4), 1)
    return [along(start, end, turn, step / steps) for step in range(steps + 1)]


def nearest_on(points: list[complex], point: complex) -> complex:
    """Return the point of a polyline that is nearest to this one."""
    shares = ((a, b, ((point - a) / (b - a)).real if a != b else 0) for a, b in pairwise(points))
    return min((a + (b - a) * min(max(share, 0), 1) for a, b, share in shares), key=lambda each: abs(each - point))
