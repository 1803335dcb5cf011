"""A logic grid as an SVG picture: its story, its clues, the staircase cross-off grid and its answer's table."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ...errors import printable
from ...facts import Overlay
from ...puzzle import Answer
from ...render.text_width import shortened, width_of, wrapped
from ..describe import clue_lines
from ..signs import signs_of
from ..svg import MARGIN, WIDTH, Sheet, framed
from . import staircase
from .data import Axis, GridData
from .printing import list_parts, story_of

PAPER, INK, BAND, RULE, MARKED, WHITE = "#fdfaf2", "#2a2622", "#ece4d0", "#b9ae97", "#f4cf7a", "#ffffff"
LARGEST_CELL, TITLE, FONT = 22, 18, 12
ROOMY_CELL, BESIDE_CELLS, WIDEST = 18, 180, 1080  # a large grid gets a wider sheet, so that its cells can be marked
LONGEST_LABEL = 10  # in ems
LABEL_SHARE = 0.85  # of a cell's side, which is the size of its label at most


def picture(grid: GridData, answer: Answer | None, overlay: Overlay) -> str:
    columns = len(grid.layout) * len(staircase.steps(grid)[0].across)
    sheet = Sheet(min(max(WIDTH, BESIDE_CELLS + ROOMY_CELL * columns), WIDEST))
    add_prose(sheet, story_of(grid))
    # The staircase names every entry, so a list is printed only if it says more: an order, or a name too long to fit.
    for category, names in zip(grid.categories, grid.blocks, strict=True):
        heading, items = list_parts(category, names)
        is_cut = any(width_of(name, 1) > LONGEST_LABEL for name in names)
        if is_cut or category.heading or heading != category.name or " = " in items:
            add_prose(sheet, f"{heading}: {items}", 0)
    sheet.y += 4
    lines = clue_lines(grid, overlay)
    marked = [index for index, (_, is_named) in enumerate(lines) if is_named]
    sheet.paragraphs(
        [(f"{'» ' * is_named}{n}.", text) for n, (text, is_named) in enumerate(lines, 1)], INK, BAND, marked
    )
    add_prose(sheet, grid.question)
    add_staircase(sheet, grid, overlay)
    if overlay.found or overlay.rival:
        sheet.words(sheet.width / 2, sheet.y + 6, "; ".join(staircase.legend(overlay)), INK, 12, "middle")
        sheet.y += 22
    if answer:
        add_table(sheet, list(staircase.table(grid, answer)))
    return framed(grid, sheet, PAPER)


def add_prose(sheet: Sheet, text: str, gap: float = 8) -> None:
    for paragraph in text.splitlines():
        for line in wrapped(printable(paragraph), sheet.inner, 14):
            sheet.words(MARGIN, sheet.y + 13, line, INK)
            sheet.y += 19
        sheet.y += gap


def add_staircase(sheet: Sheet, grid: GridData, overlay: Overlay) -> None:
    steps, size, signs = staircase.steps(grid), len(grid.layout), signs_of(overlay)

    def room_for(axes: Sequence[Axis]) -> float:
        """Return the width of the longest label, in ems."""
        return min(max(width_of(grid.listed_as[e], 1) for axis in axes for e in axis.entries), LONGEST_LABEL)

    # The labels shrink with the cells, so the cells get what is left at the smaller of two sizes.
    columns, side_ems, room = (
        size * len(steps[0].across),
        room_for([step.side for step in steps]),
        sheet.inner - TITLE - 10,
    )
    cell = min(LARGEST_CELL, max((room - FONT * side_ems) / columns, room / (columns + LABEL_SHARE * side_ems)))
    box, font = cell * size, min(FONT, cell * LABEL_SHARE)
    wide, tall = font * side_ems + 10, font * room_for(steps[0].across) + 10
    left = (sheet.width - TITLE - wide - box * len(steps[0].across)) / 2 + TITLE + wide
    top = sheet.y + TITLE + tall

    def label(entry: str) -> str:
        return shortened(printable(grid.listed_as[entry]), LONGEST_LABEL * font + 0.1, font)

    def title(axis: Axis) -> tuple[str, float]:
        text = printable(staircase.title_of(grid, axis))
        fitting = max(7.0, min(12, (box - 4) / width_of(text, 1)))
        return shortened(text, box - 2, fitting), fitting

    for column, axis in enumerate(steps[0].across):
        x, (text, title_font) = left + column * box, title(axis)
        frame(sheet, x, sheet.y, box, TITLE, BAND)
        sheet.words(x + box / 2, sheet.y + 13, text, INK, title_font, "middle")
        frame(sheet, x, top - tall, box, tall, WHITE)
        for index, entry in enumerate(axis.entries):
            if axis is grid.axes.get(""):
                sheet.words(x + (index + 0.5) * cell, top - 5, label(entry), INK, font, "middle")
            else:
                upright(sheet, x + (index + 0.5) * cell + font * 0.35, top - 5, label(entry), font, "start")
    for band, (side, across) in enumerate(steps):
        y, (text, title_font) = top + band * box, title(side)
        frame(sheet, left - wide - TITLE, y, TITLE, box, BAND)
        upright(sheet, left - wide - 5, y + box / 2, text, title_font, "middle")
        frame(sheet, left - wide, y, wide, box, WHITE)
        for index, entry in enumerate(side.entries):
            sheet.words(left - 5, y + (index + 0.5) * cell + font * 0.35, label(entry), INK, font, "end")
        for column, axis in enumerate(across):
            marks = [[signs.get(frozenset((one, other))) for other in axis.entries] for one in side.entries]
            add_box(sheet, left + column * box, y, cell, marks)
    sheet.y = top + box * len(steps) + 18


def add_box(sheet: Sheet, x: float, y: float, cell: float, marks: Sequence[Sequence[tuple[str, bool] | None]]) -> None:
    """Add the square in which two categories meet."""
    side = cell * len(marks)
    sheet.box(x, y, side, side, WHITE)
    for row, own in enumerate(marks):
        for column, mark in enumerate(own):
            if mark and mark[1]:
                sheet.box(x + column * cell, y + row * cell, cell, cell, MARKED)
            if mark:
                sheet.words(x + (column + 0.5) * cell, y + (row + 0.75) * cell, mark[0], INK, cell * 0.72, "middle")
    rules = (
        f"M{x + n * cell:.1f} {y:.1f}v{side:.1f}M{x:.1f} {y + n * cell:.1f}h{side:.1f}" for n in range(1, len(marks))
    )
    sheet.parts.append(f'<path d="{"".join(rules)}" stroke="{RULE}" stroke-width=".7"/>')
    frame(sheet, x, y, side, side, "none")


def frame(sheet: Sheet, x: float, y: float, width: float, height: float, fill: str) -> None:
    sheet.box(x, y, width, height, fill, more=f' stroke="{INK}" stroke-width="1.2"')


def upright(sheet: Sheet, x: float, y: float, text: str, size: float, anchor: str) -> None:
    """Add text that reads upward."""
    style = f'font-size="{size:.1f}" fill="{INK}" text-anchor="{anchor}"'
    sheet.parts.append(f'<text transform="translate({x:.1f} {y:.1f}) rotate(-90)" {style}>{escape(text)}</text>')


def add_table(sheet: Sheet, rows: Sequence[Sequence[str]]) -> None:
    cells = [list(map(printable, row)) for row in rows]
    needed = [min(max(width_of(text, 1) for text in column), 24) + 1.2 for column in zip(*cells, strict=True)]
    font = min(13, sheet.inner / sum(needed))
    x = (sheet.width - font * sum(needed)) / 2
    for column, width in zip(zip(*cells, strict=True), needed, strict=True):
        for index, text in enumerate(column):
            y = sheet.y + 22 * index
            sheet.box(x, y, font * width, 22, WHITE if index else BAND, more=f' stroke="{RULE}"')
            sheet.words(x + font * 0.6, y + 11 + font * 0.35, shortened(text, font * (width - 1), font), INK, font)
        x += font * width
    sheet.y += 22 * len(cells) + 14
