"""Each clue as SVG, centered on the origin, for cells that are 100 units across."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..shapes import squares_of
from .clues import Dot, Eliminator, Negative, Piece, Square, Star, Symbol, Triangle
from .palette import rgb

DOT_FILLS = {"black": "#101214", "blue": "#27b8f5", "yellow": "#ffd21f", "invisible": "none"}


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def polygon(points: Iterable[tuple[float, float]], paint: str) -> str:
    return f'<polygon points="{" ".join(f"{number(x)},{number(y)}" for x, y in points)}" {paint}/>'


def ring(radii: list[float]) -> list[tuple[float, float]]:
    step = math.tau / len(radii)
    return [(radius * math.cos(i * step), radius * math.sin(i * step)) for i, radius in enumerate(radii)]


def dot_glyph(dot: Dot) -> str:
    # An invisible dot is outlined faintly: whoever looks at our pictures has to know that it is there.
    edges = {"black": 'stroke="#dfeef0"', "invisible": 'stroke="#7fa3a8" stroke-dasharray="3 3"'}
    edge = edges.get(dot.color, 'stroke="#101214"')
    return polygon(ring([9.5] * 6), f'fill="{DOT_FILLS[dot.color]}" {edge} stroke-width="1.8"')


def symbol_glyph(symbol: Symbol) -> str:
    fill = f'fill="{rgb(symbol.color)}"'
    match symbol:
        case Square():
            return f'<rect x="-19" y="-19" width="38" height="38" rx="11" {fill}/>'
        case Star():
            return polygon(ring([24, 17.5] * 8), fill)
        case Triangle():
            return triangles(symbol.count, fill)
        case Eliminator():
            arms = "M0 4V-17M0 4L18 15M0 4L-18 15"
            return f'<path d="{arms}" stroke="{rgb(symbol.color)}" stroke-width="9" fill="none"/>'
        case Piece() | Negative():
            return tile(symbol)


def triangles(count: int, fill: str) -> str:
    across = count if count < 4 else math.ceil(math.sqrt(count))
    rows = [min(across, count - first) for first in range(0, count, across)]
    centers = [
        (23 * (column - (length - 1) / 2), 22 * (row - (len(rows) - 1) / 2))
        for row, length in enumerate(rows)
        for column in range(length)
    ]
    return "".join(polygon([(x, y - 9), (x + 10, y + 8.5), (x - 10, y + 8.5)], fill) for x, y in centers)


def tile(symbol: Piece | Negative) -> str:
    color = rgb(symbol.color)
    if not symbol.shape:
        return f'<circle r="6" fill="{color}"/>'
    wide, tall = len(symbol.shape[0]), len(symbol.shape)
    pitch = min(21, (60 if symbol.turn else 68) / max(wide, tall))
    hollow = isinstance(symbol, Negative)
    side = pitch * (0.62 if hollow else 0.84)
    paint = f'fill="none" stroke="{color}" stroke-width="{number(pitch * 0.22)}"' if hollow else f'fill="{color}"'
    squares = "".join(
        f"M{number(pitch * (x - (wide - 1) / 2) - side / 2)} {number(pitch * (y - (tall - 1) / 2) - side / 2)}"
        f"h{number(side)}v{number(side)}h-{number(side)}z"
        for x, y in squares_of(symbol.shape)
    )
    tilt = ' transform="rotate(-15)"' if symbol.turn else ""
    return f'<path d="{squares}" {paint}{tilt}/>'
