"""A panel's own keys in our record."""

from __future__ import annotations

from typing import Any

from ..fields import Field
from .boards import Board, Graph, Grid
from .clues import KINDS, USUAL_COLOR, Break, Clue, Negative, Piece, Triangle, color_named
from .exits import DIRECTIONS
from .line import read_place, read_places
from .panel import Panel
from .switches import SWITCHES, name_of, read_rules
from .symmetry import SYMMETRIES, symmetry_flipping

KEYS = ("rules", "board", "symmetry", "starts", "ends", "exits", "clues")
MISPLACED = {
    **dict.fromkeys(("pillar", "missing"), "board"),
    **dict.fromkeys(("symbols", "gaps", *(f"{kind}s" for kind in KINDS)), "clues"),
    **dict.fromkeys(SWITCHES, "rules"),
    "start": "starts",
    "end": "ends",
}


def fields_of(panel: Panel) -> dict[str, Any]:
    name = name_of(panel.rules)
    record: dict[str, Any] = {
        "rules": f"{name}/1" if name else {switch: getattr(panel.rules, switch) for switch in SWITCHES},
        "board": board_fields(panel),
    }
    if panel.symmetry:
        record["symmetry"] = panel.symmetry
    record.update(starts=list(panel.starts), ends=list(panel.ends))
    if panel.exits:
        record["exits"] = dict(panel.exits)
    record["clues"] = [clue_fields(clue) for clue in panel.clues]
    return record


def board_fields(panel: Panel) -> dict[str, Any]:
    board = panel.board
    if isinstance(board, Graph):
        return {part: [list(item) for item in getattr(board, part)] for part in ("nodes", "edges", "cells")}
    record: dict[str, Any] = {"width": board.width, "height": board.height}
    if board.pillar:
        record["pillar"] = True
    if board.missing:
        record["missing"] = list(panel._geometry.places(panel._geometry.missing))
    return record


def clue_fields(clue: Clue) -> dict[str, Any]:
    record: dict[str, Any] = {"kind": clue.kind, "at": clue.at}
    if isinstance(clue, Triangle):
        record["count"] = clue.count
    if isinstance(clue, Piece | Negative):
        record.update(shape=list(clue.shape), turn=clue.turn)
    if not isinstance(clue, Break) and clue.color != USUAL_COLOR.get(clue.kind):
        record["color"] = clue.color
    return record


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
    )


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
    kind = KINDS[field["kind"].word(KINDS)]
    keys = kind.__match_args__
    field.only(("kind", *keys))
    values: dict[str, Any] = {"at": read_place(field["at"])}
    if "color" in keys:
        values["color"] = read_color(field["color"], USUAL_COLOR.get(kind.kind))
    if "count" in keys:
        values["count"] = field["count"].whole()
    if "shape" in keys:
        values.update(shape=[row.text() for row in field["shape"].items()], turn=field["turn"].flag())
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
