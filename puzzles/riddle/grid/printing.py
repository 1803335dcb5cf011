"""A grid as it is printed: its story, its lists and its numbered clues. The reader gives the same grid back."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..amounts import number_json
from ..english.scales import scale_of
from ..english.setting import row_in
from .data import Category, GridData


def story_of(grid: GridData) -> str:
    """Return the story, with a sentence about the row unless it has one."""
    size = len(grid.layout)
    if grid.row is None or row_in(grid.story, size) == grid.row:
        return grid.story
    return f"{grid.story} {grid.row.sentence(size)}".strip()


def list_parts(category: Category, names: Sequence[str]) -> tuple[str, str]:
    """Return a list's heading and its entries. An order that the entries do not show by themselves is spelled out."""
    heading, values = category.heading or category.name, category.values
    items = [f'"{name}"' if re.search(r"[;=<|]|:(?!\d)|,(?!\d{3})|^(?:an?|and) |\.$", name) else name for name in names]
    if values is None or values == scale_of(category.name, tuple(names)).values:
        return heading, ", ".join(items)
    if values == tuple(range(1, len(names) + 1)):
        return f"{heading} (in order)", ", ".join(items)
    return heading, ", ".join(f"{item} = {number_json(value)}" for item, value in zip(items, values, strict=True))


def list_lines(grid: GridData) -> list[str]:
    return [": ".join(list_parts(*each)) for each in zip(grid.categories, grid.blocks, strict=True)]


def printed(grid: GridData) -> list[list[str]]:
    """Return the paragraphs, each as its lines: the story, the lists, the clues and the question."""
    clues = [f"{number}. {text}" for number, text in enumerate(grid.printed_clues(), 1)]
    paragraphs = [story_of(grid).splitlines(), list_lines(grid), clues, grid.question.splitlines()]
    return [lines for lines in paragraphs if lines]
