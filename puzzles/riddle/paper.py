"""A riddle on paper: its words, its floor plan and a cross-off grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..puzzle import Answer
from ..render.figures import BLACK, LIGHT, MID, WHITE, Figure, box, label, one_line, stroke, table, type_width
from ..render.printouts import Paragraph, Printer, Printout, Rule, Space
from . import cross_off
from .cross_off import Names
from .data import RiddleData
from .floor_plan import Plan, plan_of
from .room import DOOR, FLOOR, WALL, Push

PAD_SIDE, ROOM_SIDE, COMPASS = 24.0, 13.0, 16.0
NAME_SIZE = 8.0

PADS = Rule(
    "Pads",
    "Put one block on each numbered pad, so that every clue is true. A clue may describe a block in place of naming it."
    " North is at the top of the plan, and west on the left. In the grid, cross off each pad that a block cannot be on,"
    " and tick the one that it must.",
    cross_off.example("123", ["frog", "owl", "sun"]),
)
SETS = Rule("Several sets", "Each pad, or house, takes one from every set, and each is used once.", rank=1)
SMALL_ROOM = Plan(
    (WALL * 6, DOOR + FLOOR * 4 + WALL, WALL + FLOOR * 4 + WALL, WALL * 6),
    {(4, 1): 1, (4, 2): 2},
    {(3, 1): "A", (2, 2): "B"},
    {},
)


def floor(plan: Plan, side: float) -> Figure:
    """Return the plan, with an arrow that points north."""
    parts = []
    for y, row in enumerate(plan.rows):
        for x, mark in enumerate(row):
            if mark in (WALL, FLOOR):
                parts.append(box(x * side, y * side, side, side, LIGHT if mark == WALL else "none", LIGHT, 0.4))
            elif mark == DOOR:
                parts.append(door(plan, x, y, side))
    for (x, y), pad in plan.pads.items():
        parts.append(box(x * side + 0.8, y * side + 0.8, side - 1.6, side - 1.6, "none", BLACK, 0.7))
        if (x, y) not in plan.blocks:
            corner = (3, 6, str(pad), 7, "start") if side == PAD_SIDE else (side / 2, side / 2, str(pad), 7.5, "middle")
            parts.append(Figure(label(*corner), 0, 0).at(x * side, y * side))
    for (x, y), letter in plan.blocks.items():
        middle = (x + 0.5) * side, (y + 0.5) * side
        parts.append(f'<circle cx="{middle[0]}" cy="{middle[1]}" r="{side * 0.4:.1f}" fill="{BLACK}"/>')
        parts.append(label(*middle, letter, 7.5, more=f'font-weight="bold" fill="{WHITE}"'))
    right = len(plan.rows[0]) * side + COMPASS * 0.65
    parts += [label(right, 4.5, "N", 8), stroke(f"M{right} 22v-12m-2.5 4l2.5 -4l2.5 4", BLACK, 0.7)]
    return Figure("".join(parts), right + COMPASS * 0.35, max(len(plan.rows) * side, 23), 1.4)


def door(plan: Plan, x: int, y: int, side: float) -> str:
    """Return an arrow that points from the doorway into the room."""
    turn = 90 if y == 0 else 270 if y == len(plan.rows) - 1 else 180 if x == len(plan.rows[0]) - 1 else 0
    place = f'transform="translate({(x + 0.5) * side} {(y + 0.5) * side}) rotate({turn})"'
    return stroke("M-4.5 0h9m-3.5 -3l3.5 3l-3.5 3", BLACK, 0.9, place)


def covered_pads(plan: Plan) -> Iterator[Paragraph]:
    """Yield the numbers of the pads that the plan hides under blocks."""
    if hidden := [f"{letter} starts on pad {plan.pads[at]}" for at, letter in plan.blocks.items() if at in plan.pads]:
        yield Paragraph(f"{'; '.join(hidden)}.")


def printout(riddle: RiddleData, space: Space) -> Printout:
    shown = riddle.without_spoilers()
    plan, pads = plan_of(shown, None), Names("", [pad[1:] for pad in riddle.pad_index])
    if riddle.room:
        lists = [Paragraph(", ".join(f"{name} ({letter})" for name, letter in plan.letters.items()), "Blocks:")]
    elif len(shown.blocks) == 1:
        lists = [Paragraph(", ".join(shown.blocks[0]), "Blocks:")]
    else:
        lists = [Paragraph(", ".join(names), f"Set {number}:") for number, names in enumerate(shown.blocks, 1)]
    drawn = floor(plan, ROOM_SIDE if riddle.room else PAD_SIDE)
    drawn = drawn if drawn.width <= space.width else floor(plan, ROOM_SIDE)
    grids = cross_off.tables(pads, [Names("", names) for names in shown.blocks], space)
    figures = [drawn, *grids]
    return Printout(opening=lists, clues=riddle.printed_clues(), figures=figures, captions=list(covered_pads(plan)))


def named_pads(riddle: RiddleData, names: Sequence[str]) -> Figure:
    """Return the pads, each with its number and the name of its block."""
    wide, tall, parts = max(type_width(one_line(name), NAME_SIZE) for name in names) + 5, 21, []
    for pad, ((x, y), name) in enumerate(zip(riddle.layout.points, names, strict=True), 1):
        inside = label(2.5, 5, str(pad), 6.5, "start") + label(wide / 2, 13.5, name, NAME_SIZE)
        parts.append(Figure(box(0, 0, wide, tall, "none", MID) + inside, 0, 0).at(x * wide + 0.5, y * tall + 0.5))
    return Figure("".join(parts), riddle.layout.width * wide + 1, riddle.layout.height * tall + 1, 1.1)


def tabulated(rows: Sequence[Sequence[str]], space: Space) -> Printout:
    """Return the rows as a table under the first; or, if that is too wide, each of the others as a paragraph."""
    if (figure := table(rows)).width <= space.width:
        return Printout(figures=[figure])
    return Printout(opening=[Paragraph(", ".join(others), f"{first}:") for first, *others in rows[1:]])


def pushes_in_words(pushes: Sequence[Push]) -> str:
    """Return text such as "frog 2 north, 1 east; owl 3 west."."""
    runs = groupby(pushes, lambda push: push.block)
    return "; ".join(f"{block} {', '.join(f'{p.steps} {p.direction}' for p in own)}" for block, own in runs) + "."


def printed_answer(riddle: RiddleData, answer: Answer, space: Space) -> Printout:
    rows = [[str(pad), *names] for pad, names in enumerate(zip(*answer, strict=True), 1)]
    if len(answer) > 1:
        return tabulated(
            [["House" if riddle.people else "Pad", *(f"Set {n + 1}" for n in range(len(answer)))], *rows], space
        )
    pushes = riddle.room.pushes if riddle.room and (riddle.room.replay(),) == answer else ()
    route = [Paragraph(pushes_in_words(pushes), "Push")] * bool(pushes)
    if (figure := named_pads(riddle, answer[0])).width <= space.width and figure.height <= space.height:
        return Printout(figures=[figure], captions=route)
    return Printout(opening=[Paragraph("; ".join(f"{pad}: {name}" for pad, name in rows))], captions=route)


ROOMS = Rule(
    "Rooms",
    "In a room, the letters show where the blocks start. When you know their pads, find a way to push them there. You"
    " come in at the arrow, and push one block at a time. You can neither pull a block nor push it into the doorway.",
    floor(SMALL_ROOM, ROOM_SIDE),
    rank=2,
)


def rules(riddle: RiddleData) -> list[Rule]:
    return [PADS, *[SETS] * (len(riddle.blocks) > 1), *[ROOMS] * bool(riddle.room)]


PRINTER = Printer("Riddles", printout, printed_answer, rules)
