"""The shapes from which clues draw themselves in SVG."""

from __future__ import annotations

import math
from collections.abc import Iterable


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def polygon(points: Iterable[tuple[float, float]], paint: str) -> str:
    return f'<polygon points="{" ".join(f"{number(x)},{number(y)}" for x, y in points)}" {paint}/>'


def ring(radii: list[float]) -> list[tuple[float, float]]:
    step = math.tau / len(radii)
    return [(radius * math.cos(i * step), radius * math.sin(i * step)) for i, radius in enumerate(radii)]
