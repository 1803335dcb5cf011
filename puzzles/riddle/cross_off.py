"""Cross-off grids on paper."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..render.figures import BLACK, MID, PALE, SMALLEST_TYPE, Figure, box, cut_to, label, one_line, stroke, type_width
from ..render.printouts import Space

CELLS = (12.0, 11.0, 10.0, 9.0, 8.0)  # the sides to try, in points. A pencil needs the last
LONGEST_LABEL = 11  # in ems
TITLE, PADDING, EDGE = 11.0, 3.0, 0.5


class Names(NamedTuple):
    """The labels of some rows or columns, perhaps under a title."""

    title: str
    labels: Sequence[str]


class Band(NamedTuple):
    """Rows that meet the first so many groups of columns."""

    side: Names
    reach: int = 1


def grid(across: Sequence[Names], bands: Sequence[Band], cell: float, marks: Mapping[tuple[int, int], bool]) -> Figure:
    """Return the grid, with a tick or a cross in each marked column and row."""
    size = max(SMALLEST_TYPE, cell * 0.7)

    def shown(names: Names) -> list[str]:
        return [cut_to(one_line(each), LONGEST_LABEL * size, size) for each in names.labels]

    def longest(groups: Sequence[Names]) -> float:
        return max(type_width(each, size) for names in groups for each in shown(names)) + 2 * PADDING

    def title(names: Names) -> Figure:
        length = cell * len(names.labels)
        text = label(length / 2, TITLE / 2, cut_to(one_line(names.title), length - 2, size), size)
        return Figure(box(0, 0, length, TITLE, PALE, BLACK) + text, length, TITLE)

    def is_level(names: Names) -> bool:
        return all(type_width(each, size) <= cell * 1.15 for each in shown(names))

    sides = [band.side for band in bands]
    above, beside = (TITLE * any(names.title for names in groups) for groups in (across, sides))
    left, top = beside + longest(sides), above + (cell if all(map(is_level, across)) else longest(across))
    parts, x, y = [], left, top
    for names in across:
        parts += [title(names).at(x, 0), box(x, above, title(names).width, top - above, "none", BLACK)] * bool(above)
        for text in shown(names):
            level = label(x + cell / 2, top - cell / 2, text, size)
            parts.append(
                level if is_level(names) else upright(x + cell / 2, top - PADDING, label(0, 0, text, size, "start"))
            )
            x += cell
    for side, reach in bands:
        tall, start = cell * len(side.labels), left
        if beside:
            parts += [upright(0, y + tall, title(side).body), box(beside, y, left - beside, tall, "none", BLACK)]
        parts += [label(left - PADDING, y + (n + 0.5) * cell, text, size, "end") for n, text in enumerate(shown(side))]
        for names in across[:reach]:
            parts.append(squares(len(names.labels), len(side.labels), cell).at(start, y))
            start += cell * len(names.labels)
        y += tall
    for (column, row), is_ticked in marks.items():
        path = "m-3 0l2 3l4 -6" if is_ticked else "m-2.5 -2.5l5 5m0 -5l-5 5"
        parts.append(stroke(f"M{left + (column + 0.5) * cell:.1f} {top + (row + 0.5) * cell:.1f}{path}", BLACK, 0.8))
    return Figure(Figure("".join(parts), 0, 0).at(EDGE, EDGE), x + 2 * EDGE, y + 2 * EDGE, 1.4)


def example(columns: Sequence[str], rows: Sequence[str]) -> Figure:
    """Return a grid of three by three for a book's rules, with one tick and the crosses that follow from it."""
    marks = {(1, 0): True, (0, 0): False, (2, 0): False, (1, 1): False, (1, 2): False}
    return grid([Names("", columns)], [Band(Names("", rows))], CELLS[0], marks)


def upright(x: float, y: float, elements: str) -> str:
    """Return the elements turned to read upward from this point."""
    return f'<g transform="translate({x:.2f} {y:.2f}) rotate(-90)">{elements}</g>'


def squares(columns: int, rows: int, cell: float) -> Figure:
    width, height = columns * cell, rows * cell
    rules = [f"M{n * cell:.1f} 0v{height:.1f}" for n in range(1, columns)]
    rules += [f"M0 {n * cell:.1f}h{width:.1f}" for n in range(1, rows)]
    return Figure(
        stroke("".join(rules), MID, 0.4) * bool(rules) + box(0, 0, width, height, "none", BLACK, 0.9), width, height
    )


def fitted(across: Sequence[Names], bands: Sequence[Band], space: Space) -> Figure | None:
    """Return the grid with the largest cells that fit the space, or None if even the smallest do not."""
    grids = (grid(across, bands, cell, {}) for cell in CELLS)
    return next((each for each in grids if each.width <= space.width and each.height <= space.height), None)


def tables(across: Names, sides: Sequence[Names], space: Space) -> Iterator[Figure]:
    """Yield grids in which each side meets these columns: one, or as many as it takes to fit the space."""
    rows = sum(len(side.labels) for side in sides)
    if (len(sides) == 1 or rows <= 16) and (whole := fitted([across], list(map(Band, sides)), space)):
        yield whole
    elif len(sides) > 1:
        for side in sides:
            yield from tables(across, [side], space)
    else:
        half = (len(across.labels) + 1) // 2
        for labels in across.labels[:half], across.labels[half:]:
            yield grid([Names(across.title, labels)], [Band(sides[0])], CELLS[-1], {})
