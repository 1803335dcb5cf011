"""A panel's own keys in our record."""

from __future__ import annotations

from typing import Any

from ..parsing.fields import Field, fold
from .boards import Board, Graph, Grid
from .clue import Clue, color_named, field_names
from .exits import DIRECTIONS
from .kinds import BUILT_IN_KINDS, kind_named
from .line import read_place, read_places
from .panel import Panel
from .rule_sets import SWITCHES, read_rules
from .symmetry import SYMMETRIES, symmetry_flipping

KEYS = ("rules", "board", "symmetry", "starts", "ends", "exits", "clues")
MISPLACED = {
    **dict.fromkeys(("pillar", "missing"), "board"),
    **dict.fromkeys(("symbols", "gaps", *(f"{kind}s" for kind in BUILT_IN_KINDS)), "clues"),
    **dict.fromkeys(SWITCHES, "rules"),
    "start": "starts",
    "end": "ends",
}


def read(root: Field) -> Panel:
    exits = root["exits"].mapping() if root["exits"].present else {}
    return Panel(
        read_board(root["board"]),
        read_places(root["starts"]),
        read_places(root["ends"]),
        tuple(read_clue(item) for item in root["clues"].items(optional=True)),
        read_symmetry(root["symmetry"]),
        read_rules(root["rules"]),
        tuple((read_place(Field(key, "exits")), root["exits"][key].word(DIRECTIONS)) for key in exits),
        "regions" if says_regions(root["unique"]) else "line",
    )


def says_regions(field: Field) -> bool:
    """Return whether the record's `unique` is ours. Version 0.1 left that key to the user, so any other value is."""
    return isinstance(field.value, str) and fold(field.value) in ("regions", "region")


def read_board(field: Field) -> Board:
    if not field["nodes"].present:
        field.only(("width", "height", "pillar", "missing"))
        missing = frozenset(read_places(field["missing"]))
        return Grid(field["width"].whole(), field["height"].whole(), field["pillar"].flag(), missing)
    field.only(("nodes", "edges", "cells"))
    nodes: Any = [[read_number(number) for number in point.items()] for point in field["nodes"].items()]
    edges: Any = [[node.whole() for node in edge.items()] for edge in field["edges"].items()]
    cells: Any = [[edge.whole() for edge in cell.items()] for cell in field["cells"].items(optional=True)]
    return Graph(nodes, edges, cells)


def read_number(field: Field) -> float:
    if isinstance(field.value, bool) or not isinstance(field.value, int | float):
        raise field.expected("a number")
    return field.value


def read_clue(field: Field) -> Clue:
    kind = kind_named(field["kind"])
    keys = field_names(kind)
    field.only(("kind", *keys))
    values: dict[str, Any] = {"at": read_place(field["at"])}
    if "color" in keys:
        values["color"] = read_color(field["color"], kind.usual_color)
    values |= kind.read_details(field)
    with field.blamed():
        return kind(**values)


def read_color(field: Field, default: str | None = None) -> str:
    with field.blamed():
        return color_named(field.text(default))


def read_symmetry(field: Field) -> str | None:
    if isinstance(field.value, dict):
        field.only(("x", "y"))
        return symmetry_flipping(field["x"].flag(), field["y"].flag())
    word = field.word((*SYMMETRIES, "none")) if field.value else "none"
    return None if word == "none" else word
