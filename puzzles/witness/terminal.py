"""A panel as a picture for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from string import ascii_uppercase

from ..errors import printable
from .boards import Grid
from .clue import Clue
from .data import PanelData
from .line import Drawing, answer_of
from .palette import BLUE_LINE, FACE, ONE_LINE, TRACK, YELLOW_LINE, rgb
from .symbols.dots import DOT_TINTS

# Indexed by which arms a node has: up 1, right 2, down 4, left 8.
THIN = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
DOUBLE = "╬║═╚║║╔╠═╝═╩╗╣╦╬"


def picture(panel: PanelData, drawing: Drawing | None, color: bool) -> str:
    if not isinstance(panel.board, Grid):
        return listing(panel, drawing)
    sketch = Sketch(panel, panel.board, drawing, color)
    return "\n".join([*sketch.rows(), *sketch.legend()])


def listing(panel: PanelData, drawing: Drawing | None) -> str:
    """Return a list of the panel's parts, for a board that is not a grid and so cannot be drawn in characters."""
    geometry = panel.geometry
    lines = [f"{len(geometry.cells)} cells, from {' or '.join(panel.starts)} to {' or '.join(panel.ends)}"]
    for clue in panel.clues:
        detail = " ".join(map(str, clue.details().values())) or clue.color
        lines.append(printable(f"{clue.at}: {clue.kind} {detail}").strip())
    if drawing:
        lines.append("line: " + " ".join(answer_of(geometry, drawing.path)))
    return "\n".join(lines)


class Sketch:
    def __init__(self, panel: PanelData, grid: Grid, drawing: Drawing | None, color: bool) -> None:
        self.panel, self.grid, self.color = panel, grid, color
        self.own, self.covered = (drawing.own, drawing.covered) if drawing else (set(), set())
        listed = {symbol.legend(): symbol for symbol in panel.symbols if symbol.legend()}
        self.letters = {key: ascii_uppercase[index % 26] + str(index // 26 or "") for index, key in enumerate(listed)}
        self.legends = [symbol.legend(self.letters[key]) for key, symbol in listed.items()]
        self.labels = {spot: self.label(symbol) for spot, symbol in panel.marks.symbols.items()}
        self.width = max([5, *map(len, self.labels.values())]) | 1
        self.signs: dict[int, list[tuple[str, str]]] = {}  # more to show on a node or edge, each with its tint
        self.ringed: set[int] = set()

    def ring(self, spots: set[int]) -> None:
        self.ringed = spots
        self.labels |= {spot: f"»{self.labels.get(spot, ' ')}«" for spot in filter(self.panel.geometry.is_cell, spots)}
        self.width = max([self.width, *map(len, self.labels.values())]) | 1

    def paint(self, text: str, tint: str, ground: str = FACE) -> str:
        if not self.color:
            return text
        front, back = (";".join(str(byte) for byte in bytes.fromhex(code[1:])) for code in (tint, ground))
        return f"\x1b[38;2;{front};48;2;{back}m{text}\x1b[0m"

    def label(self, symbol: Clue) -> str:
        is_named = not self.color and symbol.color != symbol.usual_color
        sign = symbol.legend_sign(self.letters.get(symbol.legend(), ""))
        return printable(sign) + printable(symbol.color)[:8] * is_named

    def rows(self) -> Iterator[str]:
        columns, margin = self.grid.columns, self.paint("  " if self.color else "", FACE)
        for y in range(self.grid.rows):
            row = "".join(self.block(y * columns + x, x, y) for x in range(columns))
            yield (margin + row + margin).rstrip()

    def block(self, spot: int, x: int, y: int) -> str:
        """Return one spot's characters. A cell or a level edge fills its column; any other has room for two marks."""
        geometry, marks = self.panel.geometry, self.panel.marks
        if x % 2 and y % 2:
            tint = rgb(marks.symbols[spot].color) if spot in marks.symbols else FACE
            return self.paint(self.labels.get(spot, "").center(self.width), tint)
        tint, glyphs = TRACK, THIN
        if spot in self.covered:
            tint = ONE_LINE if not self.panel.symmetry else BLUE_LINE if spot in self.own else YELLOW_LINE
            glyphs = DOUBLE
        signs = [("S", "#ffffff")] * (spot in self.panel.start_spots)
        signs += [("E", "#ffffff")] * (spot in self.panel.end_spots)
        if dot := marks.dots.get(spot):
            signs.append((dot.sign(), DOT_TINTS[dot.color]))
        if gap := marks.breaks.get(spot):
            signs.append((gap.sign(), "#dfeef0"))
        width = self.width if x % 2 else 3
        signs = (signs + self.signs.get(spot, []))[:width]
        if spot in self.ringed:
            signs = [("»", "#ffffff"), *signs[: width - 2], ("«", "#ffffff")]
        if spot in geometry.missing:
            return self.paint(" " * width, tint)
        if x % 2:
            left = right = middle = glyphs[10]
        elif y % 2:
            left, right, middle = " ", " ", glyphs[5]
        else:
            arms = self.arms(x, y)
            left, right = (" " if arms[side] is None else (DOUBLE if arms[side] else THIN)[10] for side in (3, 1))
            counted = [arm if spot in self.covered else arm is not None for arm in arms]
            middle = glyphs[sum(1 << index for index, arm in enumerate(counted) if arm)]
        signs = signs or [(middle, tint)]
        before = (width - len(signs)) // 2
        parts = [(left * before, tint), *signs, (right * (width - before - len(signs)), tint)]
        if self.color:
            parts = [(text, TRACK if text.startswith(THIN[10]) else own) for text, own in parts]
        return "".join(self.paint(text, own) for text, own in parts)

    def arms(self, x: int, y: int) -> list[bool | None]:
        """Return a node's edges, up, right, down and left: drawn, undrawn, or None where there is none."""
        grid, found = self.grid, list[bool | None]()
        for to_x, to_y in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
            to_x = to_x % grid.columns if grid.pillar else to_x
            edge = to_y * grid.columns + to_x
            there = 0 <= to_x < grid.columns and 0 <= to_y < grid.rows and edge not in self.panel.geometry.missing
            found.append(edge in self.covered and y * grid.columns + x in self.covered if there else None)
        return found

    def legend(self) -> Iterator[str]:
        notes = ["pillar: the sides join"] * self.grid.pillar
        notes += [f"symmetry {self.panel.symmetry}"] * bool(self.panel.symmetry)
        if notes:
            yield "; ".join(notes)
        for first in range(0, len(self.legends), 6):
            some = self.legends[first : first + 6]
            for index in range(max(map(len, some))):
                cells = ("".join(block[index : index + 1]).ljust(max(map(len, block)) + 3) for block in some)
                yield "".join(cells).rstrip()
