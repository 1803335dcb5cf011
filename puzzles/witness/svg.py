"""A panel as an SVG picture, in the game's manner."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise
from statistics import median
from typing import TypeAlias

from ..errors import printable
from . import exits
from .boards import Grid
from .clue import Clue
from .data import PanelData
from .glyphs import number
from .line import Drawing
from .palette import BLUE_LINE, FACE, FRAME, ONE_LINE, TRACK, YELLOW_LINE

Point: TypeAlias = tuple[float, float]

CELL, WIDTH, START, NUB, MARGIN = 100, 22, 26, 32, 66


class Canvas:
    """Where each spot of a panel falls in its picture."""

    def __init__(self, panel: PanelData) -> None:
        self.panel, self.geometry = panel, panel.geometry
        board, points = panel.board, self.geometry.points
        lengths = [math.dist(points[a], points[b]) for a, b in self.geometry.ends.values()]
        scale = CELL / 2 if isinstance(board, Grid) else 1.7 * CELL / max(median(lengths or [1]), 1e-9)
        left, top = (min(axis) for axis in zip(*points, strict=True))
        self.points = [(MARGIN + (x - left) * scale, MARGIN + (y - top) * scale) for x, y in points]
        self.width, self.height = (max(axis) + MARGIN for axis in zip(*self.points, strict=True))
        # A pillar is cut open along its first column of nodes, which is shown again, faded, on the right.
        self.girth = board.width * CELL if isinstance(board, Grid) and board.pillar else 0
        self.width += CELL / 2 if self.girth else 0
        self.height += 12 if panel.symmetry else 0  # for the caption

    def half(self, edge: int, node: int) -> tuple[Point, Point]:
        """Return the segment from an edge's middle to one of its nodes, which on a pillar may be across the cut."""
        (x, y), (to_x, to_y) = self.points[edge], self.points[node]
        return (x, y), (to_x + self.girth if self.girth and x - to_x > CELL else to_x, to_y)

    def nub(self, end: int) -> tuple[Point, Point]:
        x, y = self.points[end]
        if isinstance(self.panel.board, Grid):
            dx, dy = map(float, exits.DIRECTIONS[self.panel.exit_direction(self.geometry.names[end])])
            if any(self.leads_along(end, edge, dx, dy) for edge, _ in self.geometry.steps.get(end, ())):
                dx, dy = (dx + dy) * 0.75, (dy - dx) * 0.75  # it would be hidden under that edge
        else:
            angles = sorted(
                math.atan2(self.points[other][1] - y, self.points[other][0] - x)
                for other in self.geometry.touching[end]
            ) or [0]
            low, high = max(pairwise([*angles, angles[0] + math.tau]), key=lambda gap: gap[1] - gap[0])
            dx, dy = math.cos((low + high) / 2), math.sin((low + high) / 2)
        reach = NUB + 12 * (end in self.panel.start_spots)
        return (x, y), (x + reach * dx, y + reach * dy)

    def leads_along(self, node: int, edge: int, dx: float, dy: float) -> bool:
        (x, y), (from_x, from_y) = self.half(edge, node)
        return edge not in self.geometry.missing and (x - from_x) * dx + (y - from_y) * dy > 0

    def clue_places(self) -> Iterator[tuple[float, float, Clue]]:
        """Yield each dot and symbol with its x and y. One on a pillar's cut is at both sides."""
        marks = self.panel.marks
        for spot, clue in *marks.dots.items(), *marks.symbols.items():
            x, y = self.points[spot]
            for shift in (0, self.girth) if self.girth and x == MARGIN else (0,):
                yield x + shift, y, clue


def picture(panel: PanelData, drawing: Drawing | None) -> str:
    canvas = Canvas(panel)
    return framed(canvas, lines(canvas, drawing) if drawing else (), ())


def framed(canvas: Canvas, under: Iterable[str], over: Iterable[str]) -> str:
    """Return the whole picture, with these parts under and over its clues."""
    panel = canvas.panel
    width, height = number(canvas.width), number(canvas.height)
    title = escape(printable(panel.id)) or "Witness panel"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
        f' width="{number(canvas.width * 0.6)}" height="{number(canvas.height * 0.6)}">',
        f"<title>{title}</title>",
        f'<rect x="4" y="4" width="{number(canvas.width - 8)}" height="{number(canvas.height - 8)}" rx="18"'
        f' fill="{FACE}" stroke="{FRAME}" stroke-width="8"/>',
        *track(canvas),
        *under,
        *clues(canvas),
        *([cut(canvas)] if canvas.girth else ()),
        *(mirror_marks(canvas) if panel.symmetry else ()),
        *over,
        "</svg>",
    ]
    return "\n".join(parts)


def strokes(segments: Sequence[tuple[Point, Point]], color: str, cap: str = "round", width: int = WIDTH) -> str:
    path = "".join(f"M{number(a[0])} {number(a[1])}L{number(b[0])} {number(b[1])}" for a, b in segments)
    return f'<path d="{path}" stroke="{color}" stroke-width="{width}" stroke-linecap="{cap}" fill="none"/>'


def disc(point: Point, color: str, radius: float = START) -> str:
    return f'<circle cx="{number(point[0])}" cy="{number(point[1])}" r="{radius}" fill="{color}"/>'


def track(canvas: Canvas, color: str = TRACK) -> Iterator[str]:
    panel, geometry = canvas.panel, canvas.geometry
    whole, stubs = [], []
    for edge in geometry.edges:
        if edge not in geometry.missing:
            halves = [canvas.half(edge, node) for node in geometry.ends[edge]]
            if len(set(geometry.ends[edge])) == 1:  # it goes right round the pillar
                middle, (x, y) = halves[1]
                halves[1] = middle, (x + canvas.girth, y)
            shown = [halves]
            if canvas.girth and all(x == MARGIN for _, (x, _) in halves):
                shown.append([((a + canvas.girth, b), (c + canvas.girth, d)) for (a, b), (c, d) in halves])
            for (middle, a), (_, b) in shown:
                if edge in panel.marks.breaks:
                    whole += [(a, a), (b, b)]
                    stubs += [(tip, between(tip, middle, 0.7)) for tip in (a, b)]
                else:
                    whole.append((a, b))
    starts, ends = set(panel.start_spots), set(panel.end_spots)
    yield strokes(whole + [canvas.nub(end) for end in sorted(ends)], color)
    if stubs:
        yield strokes(stubs, color, "butt")
    yield from (disc(canvas.points[start], color) for start in sorted(starts))


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def lines(canvas: Canvas, drawing: Drawing) -> Iterator[str]:
    mirror = canvas.panel.mirror
    held = [(drawing.path, ONE_LINE)]
    if mirror:
        held = [([mirror[spot] for spot in drawing.path], YELLOW_LINE), (drawing.path, BLUE_LINE)]
    for path, color in held:
        yield strokes(line_segments(canvas, path), color) + disc(canvas.points[path[0]], color)


def line_segments(canvas: Canvas, path: Sequence[int]) -> list[tuple[Point, Point]]:
    steps = [pair if canvas.geometry.is_edge(pair[0]) else pair[::-1] for pair in pairwise(path)]
    segments = [canvas.half(edge, node) for edge, node in steps]
    if canvas.girth:
        on_cut = [(a, b) for a, b in segments if a[0] == b[0] == MARGIN]
        segments += [((x + canvas.girth, y), (x + canvas.girth, to_y)) for (x, y), (_, to_y) in on_cut]
    if path[-1] in canvas.panel.end_spots:
        segments.append(canvas.nub(path[-1]))
    return segments


def clues(canvas: Canvas) -> Iterator[str]:
    for x, y, clue in canvas.clue_places():
        yield f'<g transform="translate({number(x)} {number(y)})">{clue.painted()}</g>'


def cut(canvas: Canvas) -> str:
    """Return SVG that fades a pillar's repeated column, and points to where the pillar goes on."""
    x, middle = MARGIN + canvas.girth, canvas.height / 2
    chevrons = f"M{number(x + 30)} {number(middle - 14)}l12 14l-12 14M{MARGIN - 30} {number(middle - 14)}l-12 14l12 14"
    return (
        f'<rect x="{number(x - WIDTH / 2 - 1)}" y="12" width="{WIDTH + 2}" height="{number(canvas.height - 24)}"'
        f' fill="{FACE}" opacity=".55"/><path d="{chevrons}" stroke="#dfeef0" stroke-width="4" fill="none"/>'
    )


def mirror_marks(canvas: Canvas) -> Iterator[str]:
    """Yield a caption that names the symmetry, which cannot be seen from the clues."""
    yield (
        f'<text x="{number(canvas.width / 2)}" y="{number(canvas.height - 14)}" text-anchor="middle" font-size="17"'
        f' font-family="sans-serif" fill="{FRAME}">symmetry {canvas.panel.symmetry}</text>'
    )
