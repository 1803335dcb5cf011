"""A hash that is the same for panels equal up to rotation, reflection and the renaming of colors.

Packs store these, so any change to what is hashed needs a new VERSION.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from ..digests import digest
from .boards import Grid
from .clue import Clue
from .data import PanelData
from .rule_sets import SWITCHES

VERSION = 1


# A spot; its label; its color, or "" if it has none to rename; and the clue, if that has an orientation.
Element: TypeAlias = tuple[int, str, str, Clue | None]


class View(NamedTuple):
    """One way to turn or reflect a grid, and where it takes each spot."""

    flip_x: bool
    flip_y: bool
    swap: bool
    moved: tuple[int, ...]


def of(panel: PanelData) -> str:
    elements = elements_of(panel)
    if isinstance(grid := panel.board, Grid):
        shape = grid.width, grid.height, grid.pillar, "x" in (panel.symmetry or "")
        views = first_views(shape, panel.start_spots, panel.end_spots)
        text = min([described(panel, grid, elements, view) for view in views])
    else:
        text = refined(panel, elements)
    switches = "".join(["01"[getattr(panel.rules, switch)] for switch in SWITCHES])
    return f"{VERSION}:{digest(f'witness {switches} {text}')}"


def elements_of(panel: PanelData) -> list[Element]:
    marked = ("start", panel.start_spots), ("end", panel.end_spots), ("missing", panel.geometry.missing)
    elements: list[Element] = [(spot, label, "", None) for label, spots in marked for spot in spots]
    for spot, clue in zip(panel.clue_spots, panel.clues, strict=True):
        color, has_orientation = f"#{clue.color}" if clue.home == "cell" else "", clue.needs_grid
        elements.append((spot, clue.fingerprint_label(panel), color, clue if has_orientation else None))
    return elements


@lru_cache(maxsize=512)
def first_views(shape: tuple[int, int, bool, bool], starts: tuple[int, ...], ends: tuple[int, ...]) -> list[View]:
    """Return the views that put the starts first, and then the ends. They are those that put a turned copy's first."""
    views, (width, height, *_) = views_of(*shape), shape
    tips = [
        (width if view.swap else height, *(sorted([view.moved[tip] for tip in own]) for own in (starts, ends)))
        for view in views
    ]
    first = min(tips)
    return [view for view, own in zip(views, tips, strict=True) if own == first]


@lru_cache(maxsize=8)
def views_of(width: int, height: int, pillar: bool, mirrored_in_x: bool) -> list[View]:
    grid, views = Grid(width, height, pillar), []
    # A pillar also spins, but one that is mirrored in x must keep its mirror where it is.
    shifts = range(0, grid.columns, width if mirrored_in_x else 2) if pillar else range(1)
    for flip_x, flip_y, swap, shift in product((False, True), (False, True), {False, not pillar}, shifts):
        xs = [((2 * width - x if flip_x else x) + shift) % grid.columns for x in range(grid.columns)]
        ys = range(grid.rows)[:: -1 if flip_y else 1]
        moved = tuple(x * grid.rows + y if swap else y * grid.columns + x for y in ys for x in xs)
        views.append(View(flip_x, flip_y, swap, moved))
    return views


def described(panel: PanelData, grid: Grid, elements: list[Element], view: View) -> str:
    """Return the panel as seen in this view, with colors numbered as they are met."""
    size, symmetry = (grid.width, grid.height), panel.symmetry or ""
    if view.swap:
        size, symmetry = size[::-1], {"x": "y", "y": "x"}.get(symmetry, symmetry)
    moved, numbers = view.moved, {"": 0}
    seen = sorted(
        [
            (moved[spot], label + turning.turned_label(*view[:3]) if turning else label, color)
            for spot, label, color, turning in elements
        ]
    )
    parts = [f"{spot}{label}{numbers.setdefault(color, len(numbers))}" for spot, label, color in seen]
    return f"{size} {grid.pillar} {symmetry} {' '.join(parts)}"


def refined(panel: PanelData, elements: list[Element]) -> str:
    """Return a text of a board that is not a grid, by color refinement. A symbol's color is one more neighbor."""
    geometry = panel.geometry
    labels = {str(spot): geometry.kind_of(spot) for spot in range(len(geometry.names))}
    around = {str(spot): list(map(str, others)) for spot, others in enumerate(geometry.touching)}
    for spot, label, color, _ in sorted(elements, key=lambda element: element[1]):
        labels[str(spot)] += label
        if color:
            labels[color] = "color"
            around.setdefault(color, []).append(str(spot))
            around[str(spot)].append(color)
    classes = 0
    while classes < (classes := len(set(labels.values()))):
        labels = {key: digest(str((own, sorted(labels[n] for n in around[key])))) for key, own in labels.items()}
    return " ".join(sorted(labels.values()))
