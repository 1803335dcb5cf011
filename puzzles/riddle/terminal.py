"""A riddle as a picture for a terminal."""

from __future__ import annotations

import textwrap

from ..errors import printable
from ..puzzle import Answer
from .data import RiddleData
from .floor_plan import Plan, answer_lines, plan_of, pushes_line
from .room import DOOR, FLOOR, WALL

WIDTH = 88
MARKS = {WALL: "████", FLOOR: "  · ", DOOR: "door"}


def picture(riddle: RiddleData, answer: Answer | None, color: bool) -> str:
    plan = plan_of(riddle, answer)
    rows = ["".join(square(plan, x, y, color) for x in range(len(row))) for y, row in enumerate(plan.rows)]
    if not riddle.layout.is_line or len(riddle.blocks) == 1:
        rows[0] += "   ↑ north"
    if plan.letters:
        sets = [wrapped("   ".join(f"{a}\xa0{name}".replace(" ", "\xa0") for name, a in plan.letters.items()))]
    else:
        sets = [wrapped(", ".join(names), "• ") for names in riddle.blocks]
    readings = [wrapped(text, f"{number}. ".rjust(4)) for number, text in enumerate(riddle.printed_clues(), 1)]
    solved = [*answer_lines(answer), wrapped(pushes_line(riddle, answer, plan.letters))]
    parts = ("\n".join(line.rstrip() for line in part if line) for part in (rows, sets, readings, solved))
    return "\n\n".join(filter(None, parts))


def square(plan: Plan, x: int, y: int, color: bool) -> str:
    if letter := plan.blocks.get((x, y)):
        text, tint = f"[{letter}]".rjust(4), "1;33"
    elif pad := plan.pads.get((x, y)):
        text, tint = f"({pad})".rjust(4), "36"
    else:
        text, tint = MARKS.get(plan.rows[y][x], "    "), "2"
    return f"\x1b[{tint}m{text}\x1b[0m" if color else text


def wrapped(text: str, lead: str = "") -> str:
    safe = "\xa0".join(map(printable, text.split("\xa0")))
    lines = textwrap.wrap(safe, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)
    return "\n".join(lines).replace("\xa0", " ")
