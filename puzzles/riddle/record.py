"""A riddle's own keys in our record."""

from __future__ import annotations

from collections.abc import Sequence

from ..parsing.fields import Field
from .clues import Clue, Inscription, read_kind
from .data import MAX_CLUES, read_sets
from .grid_kinds import MATCHES, MAX_DEPTH
from .layouts import read_layout
from .riddle import Riddle
from .room import STEPS, Push, Room

KEYS = ("layout", "blocks", "clues", "inscriptions", "room")
GRID_KEYS = (*KEYS, "categories", "row", "story", "question")
MISPLACED = {"sets": "blocks", "constraints": "clues", "hints": "clues", "rules": "clues", "pushes": "room"}


def read(root: Field) -> Riddle:
    clues = root["clues"].items(optional=True)
    if len(clues) > MAX_CLUES:
        raise root["clues"].error(f"{len(clues):,} is over the limit of {MAX_CLUES:,}")
    stated = tuple(map(read_clue, clues)), tuple(map(read_inscription, root["inscriptions"].items(optional=True)))
    if is_grid(root, stated[0]):
        from .grid import record  # most riddles are no grids, and need not wait for the lexicon

        return record.read(root, *stated)
    room = read_room(root["room"]) if root["room"].present else None
    return Riddle(read_layout(root["layout"]), read_sets(root["blocks"]), *stated, room)


def is_grid(root: Field, clues: Sequence[Clue]) -> bool:
    """Return whether the record is a logic grid's. In version 0.1, "categories" was free for a user's own purposes."""
    categories = root["categories"].value
    if not isinstance(categories, list) or not categories:
        return False
    if not root["layout"].present or any(clue.needs_grid for clue in clues):
        return True
    needs_pads = any(clue.kind not in MATCHES or clue.of[-1].startswith("#") for clue in clues)
    return all(isinstance(each, dict) for each in categories) and (root["row"].present or not needs_pads)


def read_clue(field: Field, depth: int = 0) -> Clue:
    field.only(("kind", "of", "category", "by", "clues"))
    if field["clues"].present:
        if depth == MAX_DEPTH:
            raise field.error(f"clues may stand within clues only {MAX_DEPTH} deep")
        parts = tuple(read_clue(part, depth + 1) for part in field["clues"].items())
        with field.blamed():
            return Clue(
                read_kind(field["kind"]), tuple(each.label() for each in field["of"].items(optional=True)), clues=parts
            )
    operands = [field["of"]] if isinstance(field["of"].value, str) else field["of"].items()
    with field.blamed():
        of, category = tuple(operand.label() for operand in operands), field["category"].text("")
        return Clue(read_kind(field["kind"]), of, category=category, by=field["by"].value)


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
