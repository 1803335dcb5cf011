"""A request for logic grids, checked as a whole."""

from __future__ import annotations

from dataclasses import replace

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle.grid.data import MAX_CATEGORIES, MAX_ENTRIES
from puzzlesmith.puzzles.riddle.layouts import read_layout

from .grid.casting import comparisons_in, usable_lists
from .grid.generator import GridRequest
from .grid.theme import Theme
from .grid.theme_files import built_in, theme_for
from .grid.theme_names import theme_names
from .options import FOR_PADS, RiddleOptions

USUAL_CATEGORIES, USUAL_ITEMS = 4, 5


def request_for(options: RiddleOptions) -> GridRequest:
    """Return the options as one request. Raises `RequestError` if they conflict."""
    for name in FOR_PADS:
        if getattr(options, name):
            raise RequestError(f"{name}: this is for riddles on pads, and cannot go with categories, items or theme")
    themes = [theme_for(options.theme)] if options.theme else list(map(built_in, theme_names()))
    options, lists = in_grid_terms(options), max(len(theme.lists) for theme in themes)
    categories = min(USUAL_CATEGORIES, lists) if options.categories is None else options.categories
    if not 2 - bool(options.theme and themes[0].row) <= categories <= MAX_CATEGORIES:
        raise RequestError(f"categories: expected 2 to {MAX_CATEGORIES}, not {categories}")
    most = max(most_items(theme, categories) for theme in themes)
    items = min(USUAL_ITEMS, most or 2) if options.items is None else options.items
    if not 2 <= items <= MAX_ENTRIES:
        raise RequestError(f"items: expected 2 to {MAX_ENTRIES}, not {items}")
    if items > most:
        whose = "this theme has" if options.theme else "our themes have"
        have = f"only {most} entries in so many lists" if most else f"only {lists} lists"
        cause = f"it takes {categories} lists of {items} entries, and {whose} {have}"
        raise RequestError(f"{cause}; ask for less, or bring more with --theme FILE")
    able, kinds = [each for each in themes if most_items(each, categories) >= items], tuple(options.kinds or ())
    best = max(len(comparisons_in(each).intersection(kinds)) for each in able)
    suited = tuple(each for each in able if len(comparisons_in(each).intersection(kinds)) == best)
    return GridRequest(suited, categories, items, kinds)


def in_grid_terms(options: RiddleOptions) -> RiddleOptions:
    """Return the options with `sets` as `categories`, and a row's `layout` as `items`, unless those are given too."""
    if options.layout and options.items is None:
        if not (layout := read_layout(Field(options.layout))).is_line:
            raise RequestError("layout: a logic grid's places are in one row")
        options = replace(options, items=len(layout))
    return replace(options, categories=options.sets) if options.sets != 1 and options.categories is None else options


def most_items(theme: Theme, categories: int) -> int:
    """Return the most entries that so many of the theme's lists all have, its first list among them; or 0."""
    sizes = range(len(theme.lists[0].entries), 1, -1)
    return next((size for size in sizes if len(usable_lists(theme, size)) >= categories), 0)
