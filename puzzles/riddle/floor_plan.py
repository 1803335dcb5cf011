"""What a picture of a riddle shows on each square, and the lines of text beside it."""

from __future__ import annotations

from string import ascii_uppercase
from typing import NamedTuple

from ..errors import printable
from ..puzzle import Answer
from .data import RiddleData
from .layouts import Point
from .room import PAD


class Plan(NamedTuple):
    rows: tuple[str, ...]  # as a room's, with a space where there is nothing
    pads: dict[Point, int]  # numbered from 1
    blocks: dict[Point, str]  # the letter of the block that stands there
    letters: dict[str, str]  # by name, if there is one set


def plan_of(riddle: RiddleData, answer: Answer | None) -> Plan:
    room = riddle.room
    rows = room.rows if room else tuple(row.replace(".", " ").replace("X", PAD) for row in riddle.layout.rows)
    pads = room.squares(PAD) if room else riddle.layout.points
    names = riddle.blocks[0] if len(riddle.blocks) == 1 else ()
    letters = {name: ascii_uppercase[index % 26] + "'" * (index // 26) for index, name in enumerate(names)}
    standing = zip(answer[0], pads, strict=True) if answer and letters else room.starts if room else ()
    return Plan(
        rows, {at: pad + 1 for pad, at in enumerate(pads)}, {at: letters[name] for name, at in standing}, letters
    )


def answer_lines(answer: Answer | None) -> list[str]:
    """Return a line for each pad, if there are several sets, whose blocks do not fit on the plan."""
    rows = zip(*answer, strict=True) if answer and len(answer) > 1 else ()
    return [printable(f"{pad + 1}: {', '.join(names)}") for pad, names in enumerate(rows)]


def pushes_line(riddle: RiddleData, answer: Answer | None, letters: dict[str, str]) -> str:
    """Return the room's pushes in words if they end in this answer, and otherwise ""."""
    if not (answer and riddle.room and riddle.room.pushes and (riddle.room.replay(),) == answer):
        return ""
    return "Pushes: " + ", ".join(f"{letters[p.block]}\xa0{p.steps}\xa0{p.direction}" for p in riddle.room.pushes) + "."
