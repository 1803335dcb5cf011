"""A riddle as an SVG picture: its floor plan, its blocks, and a tablet of inscriptions."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from ..errors import printable
from ..puzzle import Answer
from ..render.text_width import shortened, width_of, wrapped
from .data import RiddleData
from .floor_plan import Plan, answer_lines, plan_of, pushes_line
from .room import DOOR, FLOOR, PAD, WALL

WIDTH, MARGIN, LINE = 560, 24, 19
INNER = WIDTH - 2 * MARGIN
NIGHT, SAND, STONE, MORTAR, INK, GOLD, TEAL = (
    "#2b2119",
    "#e9d7ae",
    "#7d6547",
    "#4b3b29",
    "#33261a",
    "#e8b34b",
    "#2f7f7a",
)


class Sheet:
    """The parts of a picture, laid one below another."""

    def __init__(self, width: int = WIDTH) -> None:
        self.width, self.inner = width, width - 2 * MARGIN
        self.parts: list[str] = []
        self.y: float = MARGIN

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, radius: float = 0, more: str = ""
    ) -> None:
        size = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius:.1f}"'
        self.parts.append(f'<rect {size} fill="{fill}"{more}/>')

    def words(self, x: float, y: float, text: str, fill: str, size: float = 14, anchor: str = "start") -> None:
        style = f'font-size="{size:.1f}" fill="{fill}" text-anchor="{anchor}"'
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(printable(text))}</text>')

    def plan(self, plan: Plan, largest: float = 64) -> None:
        columns, rows = len(plan.rows[0]), len(plan.rows)
        side = min(largest, (INNER - 30) / columns, 440 / rows)
        left = (WIDTH - side * columns) / 2
        for y, row in enumerate(plan.rows):
            for x, mark in enumerate(row):
                self.square(plan, x, y, mark, left + x * side, self.y + y * side, side)
        self.words(WIDTH - 20, self.y + 8, "▲", SAND, 11, "middle")
        self.words(WIDTH - 20, self.y + 22, "N", SAND, 12, "middle")
        self.y += max(side * rows, 24) + 18

    def square(self, plan: Plan, x: int, y: int, mark: str, left: float, top: float, side: float) -> None:
        middle, inset = left + side / 2, side * 0.07
        if mark in (WALL, FLOOR, DOOR, PAD):
            ground = {WALL: STONE, DOOR: GOLD}.get(mark, MORTAR)
            self.box(left, top, side, side, ground, more=f' stroke="{NIGHT}" stroke-opacity=".45"')
        if mark == DOOR:
            self.words(middle, top + side * 0.6, "door", INK, side * 0.32, "middle")
        if pad := plan.pads.get((x, y)):
            self.box(left + inset, top + inset, side - 2 * inset, side - 2 * inset, TEAL, side * 0.16)
            self.words(middle, top + side * 0.63, str(pad), "#d5f2ee", side * 0.36, "middle")
        if letter := plan.blocks.get((x, y)):
            self.block(left + 2 * inset, top + 2 * inset, side - 4 * inset, letter)

    def block(self, left: float, top: float, side: float, letter: str) -> None:
        self.box(left, top + side * 0.07, side, side, "#9c8558", side * 0.12)
        self.box(left, top, side, side * 0.96, SAND, side * 0.12)
        self.words(left + side / 2, top + side * 0.7, letter, INK, side * 0.62, "middle")

    def legend(self, letters: dict[str, str]) -> None:
        x: float = MARGIN
        for name, letter in letters.items():
            name = shortened(printable(name), INNER - 28, 14)
            width = 28 + width_of(name, 14) + 16
            if x > MARGIN and x + width - 16 > WIDTH - MARGIN:
                x, self.y = MARGIN, self.y + 28
            self.block(x, self.y, 21, letter)
            self.words(x + 28, self.y + 16, name, SAND)
            x += width
        self.y += 38

    def paragraphs(self, items: Sequence[tuple[str, str]], ink: str, ground: str, marked: Sequence[int] = ()) -> None:
        """Add a box of paragraphs, each a short lead such as its number and a text. `marked` ones stand out."""
        if not items:
            return
        indent = max(30, *(width_of(lead, 12) for lead, _ in items)) if any(lead for lead, _ in items) else 0
        parts = (re.sub(r"[\t\r\n]", " ", text).split("\xa0") for _, text in items)
        texts = ("\xa0".join(map(printable, each)) for each in parts)
        blocks = [list(wrapped(text, self.inner - 28 - indent, 14)) for text in texts]
        blocks = [[line.replace("\xa0", " ") for line in lines] for lines in blocks]
        height = sum(len(lines) * LINE + 7 for lines in blocks) + 15
        self.box(MARGIN, self.y, self.inner, height, ground, 8)
        y = self.y + 6
        for index, ((lead, _), lines) in enumerate(zip(items, blocks, strict=True)):
            if index in marked:
                self.box(MARGIN + 3, y + 2, self.inner - 6, len(lines) * LINE + 5, GOLD, 5)
            if lead:
                self.words(MARGIN + 4 + indent, y + LINE, lead, ink, 12, "end")
            for line in lines:
                y += LINE
                self.words(MARGIN + 14 + indent, y, line, ink)
            y += 7
        self.y += height + 12


def picture(riddle: RiddleData, answer: Answer | None) -> str:
    plan, sheet = plan_of(riddle, answer), Sheet()
    sheet.plan(plan)
    if plan.letters:
        sheet.legend(plan.letters)
    else:
        sheet.paragraphs([("•", ", ".join(names)) for names in riddle.blocks], SAND, MORTAR)
    sheet.paragraphs([(f"{number}.", text) for number, text in enumerate(riddle.printed_clues(), 1)], INK, SAND)
    solved = filter(None, [*answer_lines(answer), pushes_line(riddle, answer, plan.letters)])
    sheet.paragraphs([("", line) for line in solved], "#eafaf7", TEAL)
    return framed(riddle, sheet)


def framed(riddle: RiddleData, sheet: Sheet, ground: str = NIGHT) -> str:
    width, height = sheet.width, round(sheet.y + MARGIN - 12)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
            f' width="{width * 0.8:.0f}" height="{height * 0.8:.0f}" font-family="Georgia, \'DejaVu Serif\', serif">',
            f"<title>{escape(printable(riddle.id)) or 'Riddle'}</title>",
            f'<rect width="{width}" height="{height}" rx="14" fill="{ground}"/>',
            *sheet.parts,
            "</svg>",
        ]
    )
