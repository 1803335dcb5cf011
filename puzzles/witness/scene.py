"""Where a panel's places are in its picture, for the studio's editor."""

from __future__ import annotations

from typing import Any

from .data import PanelData
from .svg import Canvas


def scene(panel: PanelData) -> dict[str, Any]:
    geometry = panel.geometry
    return {
        "points": dict(zip(geometry.names, Canvas(panel).points, strict=True)),
        "cells": geometry.places(geometry.cells),
        "edges": geometry.places(geometry.edges),
        "letters": letters(panel),
    }


def letters(panel: PanelData) -> dict[str, str]:
    """Return, by place, a letter for each color that matters, but for black and white. Each color has its own."""
    starred = any(symbol.pairs_by_color for symbol in panel.symbols)
    colors = {each.at: each.color for each in panel.symbols if starred or each.usual_color is None}
    colors |= {dot.at: dot.color for dot in panel.marks.dots.values() if panel.symmetry and dot.color != "invisible"}
    letter: dict[str, str] = {}
    for color in sorted(set(colors.values()) - {"black", "white"}):
        options = (*(color[:length].title() for length in (1, 2) if color[0].isalpha()), str(len(letter) + 1))
        letter[color] = next(each for each in options if each not in letter.values())
    return {at: letter[color] for at, color in colors.items() if color in letter}
