"""Drawings for paper, in black and grays, measured in points."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from ..errors import printable
from .text_width import letter_width

BLACK, DARK, MID, LIGHT, PALE, WHITE = "#000000", "#555555", "#999999", "#d6d6d6", "#ededed", "#ffffff"
FONTS = "'Libertinus Serif', 'Times New Roman', 'Liberation Serif', Times, serif"
SMALLEST_TYPE = 6.5
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and the Indic scripts
NO_BREAK = "\N{NO-BREAK SPACE}"
PIXELS = 96 / 72  # to a point


class Figure(NamedTuple):
    """SVG elements, at the least size at which they are legible. A page with room may enlarge them by `growth`."""

    body: str
    width: float
    height: float
    growth: float = 1.5

    def svg(self) -> str:
        """Return it as a whole picture."""
        size = f'width="{self.width * PIXELS:.0f}" height="{self.height * PIXELS:.0f}"'
        box = f'viewBox="0 0 {self.width:.1f} {self.height:.1f}"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {box} {size} font-family="{FONTS}">{self.body}</svg>'

    def at(self, x: float, y: float) -> str:
        """Return its elements, moved so that its top left corner is at this point."""
        return f'<g transform="translate({x:.2f} {y:.2f})">{self.body}</g>'

    def scaled(self, factor: float) -> Figure:
        body = f'<g transform="scale({factor:.4f})">{self.body}</g>'
        return Figure(body, self.width * factor, self.height * factor, self.growth)


def one_line(text: str) -> str:
    """Return a user's text with each run of breaking white space as a space, and control characters spelled out."""
    spaced = re.sub(rf"[^\S{NO_BREAK}]+", " ", text).strip()
    return "".join(each if each in JOINERS or each == NO_BREAK else printable(each) for each in spaced)


def figure_of(picture: str, scale: float) -> Figure:
    """Return a whole SVG picture as a figure, with so many points to each of its pixels."""
    root = re.search(r"<svg\b[^>]*>", picture)
    assert root, "a puzzle's picture must be SVG"
    side = r"""\s(width|height)\s*=\s*["']([\d.]+)[^"']*["']"""
    size = {name: float(value) * scale for name, value in re.findall(side, root[0])}
    width, height = size["width"], size["height"]
    start = re.sub(side, "", root[0]).replace("<svg", f'<svg width="{width:.1f}" height="{height:.1f}"', 1)
    return Figure(start + picture[root.end() :], width, height, 2)


def type_width(text: str, size: float) -> float:
    """Return a width that the text does not exceed in any of `FONTS`, whose Latin letters are narrow."""
    return size * sum(letter_width(each) * (0.86 if each.isascii() and each not in "W_" else 1) for each in text)


def cut_to(text: str, room: float, size: float) -> str:
    """Return the text, or as much of it as fits the room with an ellipsis."""
    if type_width(text, size) <= room:
        return text
    width = size
    fitting = next((end for end, each in enumerate(text) if (width := width + type_width(each, size)) > room), 0)
    return text[:fitting].rstrip() + "…"


def label(x: float, y: float, text: str, size: float, anchor: str = "middle", more: str = "") -> str:
    """Return a text element whose capitals are centered on `y`."""
    place = f'x="{x:.2f}" y="{y + size * 0.32:.2f}" font-size="{size:.2f}" text-anchor="{anchor}"'
    return f"<text {place}{more and ' '}{more}>{escape(one_line(text))}</text>"


def box(x: float, y: float, width: float, height: float, fill: str, edge: str = "none", weight: float = 0.5) -> str:
    size = f'x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"'
    return f'<rect {size} fill="{fill}" stroke="{edge}" stroke-width="{weight}"/>'


def stroke(path: str, color: str = BLACK, weight: float = 0.5, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{weight}"{more and " "}{more}/>'


def shelves(figures: Iterable[Figure], room: float, gap: float) -> Iterator[Figure]:
    """Yield rows of the figures, in order, with as many in each as fit the room."""
    row: list[Figure] = []
    for figure in figures:
        if row and sum(each.width + gap for each in row) + figure.width > room:
            yield side_by_side(row, gap)
            row = []
        row.append(figure)
    if row:
        yield side_by_side(row, gap)


def side_by_side(figures: Sequence[Figure], gap: float) -> Figure:
    """Return the figures as one, centered on a common line."""
    parts, left, height = [], 0.0, max(each.height for each in figures)
    for figure in figures:
        parts.append(figure.at(left, (height - figure.height) / 2))
        left += figure.width + gap
    return Figure("".join(parts), left - gap, height, min(each.growth for each in figures))


def table(rows: Sequence[Sequence[str]], size: float = 8) -> Figure:
    """Return a table whose first row is its heading."""
    parts, left, pitch = [], 0.0, size * 1.45
    for column in zip(*rows, strict=True):
        for index, text in enumerate(column):
            parts.append(label(left, (index + 0.5) * pitch, text, size, "start", "" if index else 'font-weight="bold"'))
        left += max(type_width(one_line(text), size) for text in column) + size * 0.7
    return Figure("".join(parts) + stroke(f"M0 {pitch:.1f}h{left:.1f}", MID), left, pitch * len(rows) + 1, 1.15)
