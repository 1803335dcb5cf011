"""The sites of a street map: random, on a grid, or the user's."""

from __future__ import annotations

import math
import os
import re
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import fold
from puzzlesmith.puzzles.worlds import Site
from puzzlesmith.puzzles.worlds.record import MAX_SIDE

from ..evolution.rasters import Raster
from ..ranges.metrics import NUMBER, SPAN
from ..stream import Stream
from .costs import COSTLY
from .tables import number_rows

MAX_SITES = 5000
MAX_RATIO = 100  # of the weights
SPACING = 20  # cells between sites, unless a size is given
SAME = 0.01  # sites that are nearer than this, in cells, are one
PATTERN = re.compile(r"random\s*:\s*(\d{1,9})|grid\s*:\s*(\d{1,9})(?:\s*[x×*]\s*(\d{1,9}))?(?:\s*\+\s*(\d{1,9}))?")
COLUMNS = (("x",), ("y",), ("weight", "w", "weights", "wt"))


class Layout(NamedTuple):
    """Sites in a frame of this size, which is yet to be scaled to cells."""

    sites: list[Site]
    size: tuple[float, float]
    corner: tuple[float, float] | None = None  # of the frame, if the sites are the user's, in their units

    def usual_size(self) -> tuple[int, int]:
        scale = min(SPACING * math.sqrt(max(len(self.sites), 4) / math.prod(self.size)), MAX_SIDE / max(self.size))
        return max(round(self.size[0] * scale), 8), max(round(self.size[1] * scale), 8)

    def fit(self, size: tuple[int, int]) -> tuple[float, float, float]:
        """Return the scale, and where the frame's corner goes."""
        scale = min(size[0] / self.size[0], size[1] / self.size[1])
        return scale, (size[0] - self.size[0] * scale) / 2, (size[1] - self.size[1] * scale) / 2

    def placing(self, size: tuple[int, int]) -> dict[str, Any]:
        """Return how the user's own points map to cells, for the world's origin."""
        if self.corner is None:
            return {}
        scale, left, top = self.fit(size)
        return {"scale": scale, "shift": [left - self.corner[0] * scale, top - self.corner[1] * scale]}

    def scaled(self, size: tuple[int, int]) -> tuple[list[Site], int]:
        """Return the sites, centered on the map without stretching, and how many repeats were left out."""
        scale, left, top = self.fit(size)
        kept: dict[tuple[int, int], Site] = {}
        for x, y, weight in self.sites:
            site = Site(round(left + x * scale, 6), round(top + y * scale, 6), weight)
            column, row = int(site.x / SAME), int(site.y / SAME)
            around = ((column + dx, row + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            key = next((each for each in around if each in kept), (column, row))
            kept[key] = min(kept.get(key, site), site, key=lambda each: each.weight)  # the lighter would take it all
        return list(kept.values()), len(self.sites) - len(kept)


def read_weights(given: Any) -> tuple[float, float]:
    text = fold("-".join(map(str, given)) if isinstance(given, list | tuple) else str(given))
    found = SPAN.fullmatch(text) or re.fullmatch(f"(({NUMBER}))", text)
    if not found or not 0 < float(found[1]) <= float(found[2]) <= min(MAX_RATIO * float(found[1]), 1e6):
        raise RequestError(
            f"weights: expected a range such as 1-1.5, above 0 and at most {MAX_RATIO}-fold, not {quote(given)}"
        )
    return float(found[1]), float(found[2])


def layout_of(
    given: Any,
    weights: tuple[float, float],
    frame: tuple[float, float] | None,
    exact: bool,
    costs: Raster | None,
    stream: Stream,
) -> Layout:
    """Return the sites in a frame. Random ones fill `frame`; the user's use it only if it is `exact`."""

    def weight() -> float:
        return round(weights[0] + (weights[1] - weights[0]) * stream.fraction(), 9)

    if isinstance(given, str) and (found := PATTERN.fullmatch(fold(given))):
        across, down, extra = int(found[2] or 0), int(found[3] or found[2] or 0), int(found[1] or found[4] or 0)
        check_count(across * down + extra)
        costly = None if costs is None else costs >= COSTLY
        width, height = frame or ((across, down) if across * down else (1, 1))
        points = [((x + 0.5) * width / across, (y + 0.5) * height / down) for y in range(down) for x in range(across)]
        points += [cheap_point(width, height, costly, stream) for _ in range(extra)]
        return Layout([Site(x, y, weight()) for x, y in points], (width, height))
    if isinstance(given, str) and re.match(r"(?i)(random|grid)\b", given) and not os.path.exists(given):
        raise RequestError(f"sites: expected random:100, grid:9x9, grid:9x9+19 or a file, not {quote(given)}")
    rows = number_rows(given, "sites", COLUMNS)
    check_count(len(rows))
    sites = [Site(*row) if len(row) == 3 else Site(*row[:2], weight()) for _, row in rows if len(row) in (2, 3)]  # type: ignore[call-arg]
    heaviest = max((site.weight for site in sites), default=1)
    for place, row in rows:
        if len(row) not in (2, 3):
            raise PuzzleError(f"expected x, y and perhaps a weight, but this has {len(row)} numbers", source=place)
        if len(row) == 3 and not (0 < heaviest <= MAX_RATIO * row[2] and row[2] <= 1e6):
            raise PuzzleError(
                f"weights must be above 0, up to a million, and within {MAX_RATIO}-fold of each other", source=place
            )
        if exact and frame and not (0 <= row[0] <= frame[0] and 0 <= row[1] <= frame[1]):
            raise PuzzleError(f"this site is outside the map, which is {frame[0]}x{frame[1]}", source=place)
    return Layout(sites, frame, (0, 0)) if exact and frame else framed(sites)


def cheap_point(width: float, height: float, costly: Raster | None, stream: Stream) -> tuple[float, float]:
    """Return a random point that is not on costly ground, unless nearly all of the ground is costly."""
    for _ in range(20):
        x, y = stream.fraction() * width, stream.fraction() * height
        if costly is None or not costly[int(y), int(x)]:
            break
    return x, y


def framed(sites: list[Site]) -> Layout:
    """Return the sites in a frame with a margin all round, which sites in a straight line need most."""
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in list(zip(*sites, strict=True))[:2])
    margin = (max(right - left, bottom - top) or 1) / (2 * math.sqrt(len(sites)))
    moved = [Site(x - left + margin, y - top + margin, weight) for x, y, weight in sites]
    return Layout(moved, (right - left + 2 * margin, bottom - top + 2 * margin), (left - margin, top - margin))


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_SITES:
        raise RequestError(f"sites: expected 1 to {MAX_SITES:,} of them, not {count:,}")
