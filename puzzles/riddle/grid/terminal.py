"""A logic grid as text for a terminal. The reader passes over its grid and table, by their ruled lines."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import printable
from ...facts import Overlay
from ...puzzle import Answer
from ..describe import clue_lines
from ..signs import signs_of
from ..terminal import WIDTH, wrapped
from . import staircase
from .data import GridData
from .printing import list_lines, story_of

LONGEST_LABEL = 16


def picture(grid: GridData, answer: Answer | None, color: bool) -> str:
    """Return the story, lists and clues; and then the answer's table or, if it fits, the empty cross-off grid."""
    clues = [wrapped(text, f"{number}. ".rjust(4)) for number, text in enumerate(grid.printed_clues(), 1)]
    last = table(list(staircase.table(grid, answer))) if answer else cross_off(grid, Overlay(), color)
    parts = [
        list(map(wrapped, story_of(grid).splitlines())),
        list(map(printable, list_lines(grid))),
        clues,
        list(map(wrapped, grid.question.splitlines())),
        last if answer or len(last[0]) <= WIDTH + 32 else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [" │ ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    return [lines[0], "─┼─".join("─" * width for width in widths), *lines[1:]]


def cross_off(grid: GridData, overlay: Overlay, color: bool) -> list[str]:
    """Return the lines of the staircase, whose top labels read downward."""
    signs, steps = signs_of(overlay), staircase.steps(grid)
    label = {entry: short(printable(name)) for entry, name in grid.listed_as.items()}
    wide = max(len(label[entry]) for step in steps for entry in step.side.entries)
    tall = max(len(label[entry]) for axis in steps[0].across for entry in axis.entries)

    def line(lead: str, boxes: Sequence[Sequence[str]]) -> str:
        return f"{lead:>{wide}} │" + "".join(f" {' '.join(box)} │" for box in boxes)

    def rule(above: int, below: int) -> str:
        box = "─" * (2 * len(grid.layout) + 1)
        corners = ["┼" if index < below else "┴" for index in range(above - 1)] + ["┤" if below == above else "┘"]
        return "─" * (wide + 1) + ("┼" if below else "┴") + "".join(box + corner for corner in corners)

    def cell(one: str, other: str) -> str:
        sign, is_new = signs.get(frozenset((one, other)), (" " if signs else "□", False))
        return f"\x1b[1;33m{sign}\x1b[0m" if color and is_new else sign

    top = steps[0].across
    lines = [line("", [[label[e].rjust(tall)[at] for e in axis.entries] for axis in top]) for at in range(tall)]
    above = len(top)
    for side, across in steps:
        lines.append(rule(above, len(across)))
        lines += [line(label[own], [[cell(own, e) for e in axis.entries] for axis in across]) for own in side.entries]
        above = len(across)
    return [*lines, rule(above, 0)]


def short(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"


def overlaid(grid: GridData, overlay: Overlay, color: bool) -> str:
    """Return the cross-off grid with the overlay's facts, and then its clues."""
    lines = [*cross_off(grid, overlay, color), "   ".join(staircase.legend(overlay))] if signs_of(overlay) else []
    numbered = enumerate(clue_lines(grid, overlay), 1)
    return "\n".join([*lines, *(wrapped(text, f"» {number}. ") for number, (text, is_named) in numbered if is_named)])
