"""A panel's track, as a page needs it in order to trace a line over its picture."""

from __future__ import annotations

from typing import Any

from ..puzzle import Answer
from .data import PanelData
from .svg import MARGIN, Canvas


def scene(panel: PanelData) -> dict[str, Any]:
    canvas, geometry, mirror = Canvas(panel), panel.geometry, panel.mirror
    names, barred = geometry.names, panel.marks.breaks.keys() | geometry.missing
    barred |= {mirror[spot] for spot in barred} if mirror else set()
    track = [spot for spot in range(len(names)) if not geometry.is_cell(spot)]
    return {
        "points": dict(zip(names, canvas.points, strict=True)),
        "next": {
            names[spot]: [
                names[near] for near in geometry.touching[spot] if not geometry.is_cell(near) and near not in barred
            ]
            for spot in track
        },
        "edges": geometry.places(geometry.edges),
        "starts": panel.starts,
        "ends": panel.ends,
        "nubs": {names[end]: canvas.nub(end)[1] for end in panel.end_spots},
        "mirror": {names[spot]: names[mirror[spot]] for spot in track} if mirror else None,
        "girth": canvas.girth,
        "left": MARGIN,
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


def played(panel: PanelData, answer: Answer) -> Answer:
    """Return the answer with every edge listed, as the studio's player spells it."""
    drawing = panel.drawing_of(answer)
    assert drawing
    return tuple(panel.geometry.names[spot] for spot in drawing.path)
