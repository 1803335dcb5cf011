"""The keys that a logic grid adds to a riddle's record."""

from __future__ import annotations

from ...parsing.fields import Field
from ..amounts import read_number
from ..clues import Clue, Inscription
from ..data import read_sets
from ..english.setting import Row
from ..layouts import read_layout
from .data import Category
from .logic_grid import LogicGrid


def read(root: Field, clues: tuple[Clue, ...], inscriptions: tuple[Inscription, ...]) -> LogicGrid:
    blocks = read_sets(root["blocks"])
    if root["room"].present:
        raise root["room"].error("a logic grid has no room")
    if len(blocks) == 1 and not root["row"].present:
        raise root["categories"].error('one category has nothing to be matched with; add another, or a "row"')
    layout = root["layout"] if root["layout"].present or not blocks else Field(f"{len(blocks[0])}x1", "blocks")
    return LogicGrid(
        read_layout(layout),
        blocks,
        clues,
        inscriptions,
        categories=tuple(map(read_category, root["categories"].items())),
        row=read_row(root["row"]) if root["row"].present else None,
        story=root["story"].text(""),
        question=root["question"].text(""),
    )


def read_category(field: Field) -> Category:
    """Return the category. An unordered one may be given as just its name."""
    if isinstance(field.value, str):
        return Category(field.value.strip())
    field.only(Category._fields)
    values = tuple(map(read_number, field["values"].items())) if field["values"].present else None
    return Category(field["name"].text().strip(), values, field["heading"].text(""))


def read_row(field: Field) -> Row:
    """Return the row. One that runs from the left may be given as just its name."""
    if isinstance(field.value, str):
        return Row(field.value.strip() or Row().name)
    field.only(Row._fields)
    return Row(field["name"].text("").strip() or Row().name, field["first"].name(Row().first))
