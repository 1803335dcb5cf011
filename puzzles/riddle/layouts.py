"""The pattern of pads. A pad is its index in reading order; users count from "#1"."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import TypeAlias

from ..errors import PuzzleError, quote
from ..parsing.fields import Field, fold

MAX_PADS = 36
MAX_SPAN = 72
NAMED = {
    "cross": (".X.", "XXX", ".X."),
    "ring": ("XXX", "X.X", "XXX"),
    "star": ("..X..", ".XXX.", "XX.XX", ".XXX.", "..X.."),
}

Point: TypeAlias = tuple[int, int]
Turn: TypeAlias = tuple[bool, bool, bool]  # flip x, flip y, then swap them
TURNS: tuple[Turn, ...] = tuple((x, y, swap) for x, y, swap in product((False, True), repeat=3))


@dataclass(frozen=True)
class Layout:
    """Rows of "X" for a pad and "." for none, north first."""

    rows: tuple[str, ...]
    points: tuple[Point, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for row in self.rows:
            if row.strip("Xx#. "):
                raise PuzzleError(f'a layout\'s rows hold only "X" and ".", not {quote(row)}')
        points = [(x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark in "Xx#"]
        check_pads(len(points))
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*points, strict=True))
        if max(len(xs), len(ys)) > MAX_SPAN:
            raise PuzzleError(f"the layout is over the limit of {MAX_SPAN} steps across")
        object.__setattr__(self, "rows", tuple("".join(".X"[(x, y) in points] for x in xs) for y in ys))
        object.__setattr__(self, "points", tuple((x - xs[0], y - ys[0]) for x, y in points))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def name(self) -> str | None:
        if len(self) == self.width * self.height:
            return f"{self.width}x{self.height}"
        return next((name for name, rows in NAMED.items() if rows == self.rows), None)

    @property
    def is_line(self) -> bool:
        """Whether it is one unbroken row."""
        return len(self) == self.width and self.height == 1

    def turned(self, turn: Turn) -> list[Point]:
        """Return where each pad goes."""
        flip_x, flip_y, swap = turn
        flipped = [(self.width - 1 - x if flip_x else x, self.height - 1 - y if flip_y else y) for x, y in self.points]
        return [(y, x) for x, y in flipped] if swap else flipped

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """Each different way to turn or reflect the pattern onto itself, as where each pad goes."""
        pad_at = {point: pad for pad, point in enumerate(self.points)}
        images = (self.turned(turn) for turn in TURNS)
        return tuple(dict.fromkeys(tuple(map(pad_at.__getitem__, i)) for i in images if pad_at.keys() == set(i)))


def check_pads(count: int) -> None:
    if not 1 <= count <= MAX_PADS:
        raise PuzzleError(f"a layout has 1 to {MAX_PADS} pads, not {count:,}")


def read_layout(field: Field) -> Layout:
    """Return the layout in "WxH", a name, a list of rows, or one string with "/" between rows."""
    if isinstance(field.value, Layout):
        return field.value
    with field.blamed():
        if isinstance(field.value, list | tuple):
            return Layout(tuple(row.text() for row in field.items()))
        text = fold(field.value) if isinstance(field.value, str) else ""
        if size := re.fullmatch(r"(\d{1,9})\s*[x×*]\s*(\d{1,9})", text):
            check_pads(int(size[1]) * int(size[2]))
            return Layout(("X" * int(size[1]),) * int(size[2]))
        # A space within a row could be a gap, a new row or nothing, so it is refused.
        rows = tuple(row.strip() for row in re.split(r"[/,]", text))
        if text in NAMED or all(re.fullmatch(r"[x#.]+", row) for row in rows):
            return Layout(NAMED.get(text, rows))
    raise field.expected(f'"WxH", {", ".join(NAMED)}, or rows such as ".X./XXX/.X.", with "." for each gap')


def layout_json(layout: Layout) -> str | list[str]:
    # Other tools know only the cross and the star by name.
    return layout.name if layout.name and layout.name != "ring" else list(layout.rows)
