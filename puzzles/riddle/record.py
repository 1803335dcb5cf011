"""A riddle's own keys in our record."""

from __future__ import annotations

from ..parsing.fields import Field
from .clues import Clue, Inscription, read_kind
from .data import MAX_CLUES, read_sets
from .layouts import read_layout
from .riddle import Riddle
from .room import STEPS, Push, Room

KEYS = ("layout", "blocks", "clues", "inscriptions", "room")
MISPLACED = {"sets": "blocks", "constraints": "clues", "hints": "clues", "rules": "clues", "pushes": "room"}


def read(root: Field) -> Riddle:
    clues = root["clues"].items(optional=True)
    if len(clues) > MAX_CLUES:
        raise root["clues"].error(f"{len(clues):,} is over the limit of {MAX_CLUES:,}")
    return Riddle(
        read_layout(root["layout"]),
        read_sets(root["blocks"]),
        tuple(map(read_clue, clues)),
        tuple(map(read_inscription, root["inscriptions"].items(optional=True))),
        read_room(root["room"]) if root["room"].present else None,
    )


def read_clue(field: Field) -> Clue:
    field.only(("kind", "of"))
    operands = [field["of"]] if isinstance(field["of"].value, str) else field["of"].items()
    with field.blamed():
        return Clue(read_kind(field["kind"]), tuple(operand.label() for operand in operands))


def read_inscription(field: Field) -> Inscription:
    field.only(("text", "clues"))
    return Inscription(field["text"].text(), tuple(each.whole() for each in field["clues"].items(optional=True)))


def read_room(field: Field) -> Room:
    field.only(("rows", "starts", "pushes"))
    starts = []
    for name, value in field["starts"].mapping().items():
        at = Field(value, f"{field.path}.starts")
        if len(at.items()) != 2:
            raise at.expected("[x, y]")
        starts.append((name, (at.items()[0].whole(), at.items()[1].whole())))
    pushes = tuple(map(read_push, field["pushes"].items(optional=True)))
    return Room(tuple(row.text() for row in field["rows"].items()), tuple(starts), pushes)


def read_push(field: Field) -> Push:
    field.only(("block", "direction", "steps"))
    return Push(field["block"].label(), field["direction"].word(STEPS), field["steps"].whole(1))
