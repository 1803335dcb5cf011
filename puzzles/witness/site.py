"""The JSON of witnesspuzzles.com, and the saved pages that hold it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ..errors import PuzzleError, quote
from ..file_formats import Passage
from ..parsing.fields import Field, fold
from ..parsing.json_stream import decode
from ..parsing.json_text import json_line
from ..puzzle import Puzzle
from ..shapes import Shape, shape_of, squares_of
from . import exits
from .boards import lattice_point, place_at
from .clue import Clue
from .kinds import BUILT_IN_KINDS
from .lattice import Lattice, grid_of, require_built_in
from .panel import Panel
from .record import read_color
from .rule_differences import require_same_play
from .rule_sets import Rules
from .symbols.breaks import Break
from .symbols.dots import DOT_COLORS, Dot
from .symbols.tiles import Negative, Piece
from .symbols.triangles import Triangle
from .symmetry import symmetry_flipping

TYPES = {
    "square": "square",
    "star": "star",
    "triangle": "triangle",
    "poly": "piece",
    "ylop": "negative",
    "nega": "eliminator",
}
EMPTY_TYPES = ("", "nonce", "line")
TURN_BIT = 1 << 20
BREAK, MISSING = 1, 2


def matches(root: Field) -> bool:
    return root["grid"].present


def read(root: Field) -> Panel:
    root.once_each(("grid", "pillar", "symmetry", "settings"))
    columns = root["grid"].items()
    if not columns:
        raise root["grid"].error("is empty")
    height = len(columns[0].items())
    for column in columns:
        if not isinstance(column.value, list) or len(column.value) != height:
            raise column.error(f"the grid is ragged: this column has {len(column.items())} entries, not {height}")
    with root["grid"].blamed():
        lattice = Lattice(len(columns), height, root["pillar"].flag())
    for x, column in enumerate(columns):
        for y, value in enumerate(column.value):
            if isinstance(value, dict):
                field = Field({fold(k): v for k, v in value.items() if v is not None}, f"{column.path}[{y}]")
                (read_cell if x % 2 and y % 2 else read_track)(lattice, place_at(x, y), field)
            elif value and not isinstance(value, str):
                raise Field(value, f"{column.path}[{y}]").expected("an object or null")
    read_older_lists(lattice, root)
    symmetry = root["symmetry"]
    flips = symmetry_flipping(symmetry["x"].flag(), symmetry["y"].flag()) if symmetry.value else None
    return lattice.panel(flips, read_settings(root["settings"]))


def read_track(lattice: Lattice, place: str, field: Field) -> None:
    given = field.value
    if given.get("type", "line") != "line" and field["type"].word((*TYPES, *EMPTY_TYPES)) in TYPES:
        raise field.error(f"a {given['type']} belongs in a cell, but {place} is not one")
    if given.get("start") and field["start"].flag():
        lattice.starts.add(place)
    if given.get("end"):
        lattice.ends[place] = None if given["end"] is True else field["end"].word(exits.DIRECTIONS)
    if given.get("dot"):
        lattice.clues.add(Dot(place, DOT_COLORS[read_code(field["dot"], len(DOT_COLORS)) - 1]))
    if given.get("gap"):
        if read_code(field["gap"], MISSING) == BREAK:
            lattice.clues.add(Break(place))
        else:
            lattice.missing.add(place)


def read_code(field: Field, most: int) -> int:
    code = 1 if field.value is True else field.whole()
    if not 1 <= code <= most:
        raise field.expected(f"a number from 1 to {most}")
    return code


def read_cell(lattice: Lattice, place: str, field: Field) -> None:
    name = field["type"].name("") if field.value.get("type") else ""
    if name in EMPTY_TYPES:
        return
    kind = BUILT_IN_KINDS[TYPES[field["type"].word(TYPES)]]
    values: dict[str, Any] = {"at": place, "color": read_color(field["color"], kind.usual_color)}
    if kind is Triangle:
        values["count"] = field["count"].whole()
    elif kind in (Piece, Negative):
        bits = field["polyshape"].whole()
        if bits & ~(0xFFFF | TURN_BIT):
            raise field["polyshape"].expected("a 4x4 shape in bits 0 to 15, and bit 20 if it turns")
        values["shape"] = shape_in_bits(bits)
        values["turn"] = bool(bits & TURN_BIT) or fold(str(field["rot"].value)) == "all"
    lattice.clues.add(kind(**values))


def shape_in_bits(bits: int) -> Shape:
    """Return the shape in a `polyshape` number, whose low 16 bits are a 4x4 box, column by column."""
    return shape_of(divmod(bit, 4) for bit in range(16) if bits >> bit & 1)


def read_older_lists(lattice: Lattice, root: Field) -> None:
    """Add the starts, ends, dots and gaps that older files list at the top, as {x, y}."""

    def points(*keys: str) -> Iterator[tuple[str, Field]]:
        for key in keys:
            listed = root[key]
            for point in [listed] if isinstance(listed.value, dict) else listed.items(optional=True):
                yield place_at(point["x"].whole(), point["y"].whole()), point

    lattice.starts.update(place for place, _ in points("start", "startPoints"))
    for place, point in points("end", "endPoints"):
        lattice.ends[place] = point["dir"].word(exits.DIRECTIONS) if point["dir"].value else None
    dotted = {clue.at for clue in lattice.clues if isinstance(clue, Dot)}
    lattice.clues.update(Dot(place) for place, _ in points("dots") if place not in dotted)
    lattice.clues.update(Break(place) for place, _ in points("gaps") if place not in lattice.missing)


def read_settings(settings: Field) -> Rules:
    if not settings.present:
        return Rules()
    for name in "CUSTOM_MECHANICS", "FAT_STARTPOINTS":
        if settings[name].flag():
            raise settings.error(f"{name} is not supported")
    return Rules(
        line_through_pieces=not settings["PRECISE_POLYOMINOS"].flag(True),
        shapeless_zero=settings["SHAPELESS_ZERO_POLY"].flag(),
        eliminators_cancel=settings["NEGATIONS_CANCEL_NEGATIONS"].flag(True),
    )


def write(panel: Panel) -> str:
    require_built_in(panel)
    grid, rules = grid_of(panel), panel.rules
    held = replace(rules, negatives_overhang=False, eliminated_are_mates=False, dot_colors=True)
    require_same_play(panel, held, "witnesspuzzles")
    columns: list[list[Any]] = [
        [None if x % 2 and y % 2 else {"type": "line", "line": 0} for y in range(grid.rows)]
        for x in range(grid.columns)
    ]

    def track(place: str) -> Any:
        x, y = lattice_point(place)
        return columns[x][y]

    for place in panel.starts:
        track(place)["start"] = True
    for place in panel.ends:
        track(place)["end"] = panel.exit_direction(place)
    for place in grid.missing:
        track(place)["gap"] = MISSING
    for clue in panel.clues:
        if isinstance(clue, Dot):
            track(clue.at)["dot"] = DOT_COLORS.index(clue.color) + 1
        elif isinstance(clue, Break):
            track(clue.at)["gap"] = BREAK
        else:
            x, y = lattice_point(clue.at)
            columns[x][y] = cell_fields(clue)
    record: dict[str, Any] = {"name": panel.id} if panel.id else {}
    record.update(grid=columns, pillar=grid.pillar)
    if panel.symmetry:
        record["symmetry"] = {axis: axis in panel.symmetry for axis in "xy"}
    record["settings"] = {
        "NEGATIONS_CANCEL_NEGATIONS": rules.eliminators_cancel,
        "SHAPELESS_ZERO_POLY": rules.shapeless_zero,
        "PRECISE_POLYOMINOS": not rules.line_through_pieces,
    }
    return json_line(record)


def cell_fields(symbol: Clue) -> dict[str, Any]:
    cell: dict[str, Any] = {"type": next(name for name in TYPES if TYPES[name] == symbol.kind)}
    cell["color"] = symbol.color
    if isinstance(symbol, Triangle):
        cell["count"] = symbol.count
    if isinstance(symbol, Piece | Negative):
        cell["polyshape"] = polyshape_of(symbol)
    return cell


def polyshape_of(tile: Piece | Negative) -> int:
    """Return its `polyshape` number. Raises `PuzzleError` if it is too large to have one."""
    squares = squares_of(tile.shape)
    if any(max(square) > 3 for square in squares):
        raise PuzzleError(f"the {tile.kind} at {tile.at}, which is larger than 4x4")
    return sum(1 << 4 * x + y for x, y in squares) | TURN_BIT * tile.turn


CALL = re.compile(r"""Puzzle\.deserialize\(\s*(["'`])((?:(?!\1)[^\\]|\\.)*+)(\1?)""")
ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)")
CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}


def page_matches(line: str) -> bool:
    return line.startswith("<") or "Puzzle.deserialize(" in line


def split_page(lines: Iterable[tuple[int, str]]) -> Iterator[Passage]:
    """Yield each panel of a saved page, which holds it as a JavaScript string in `Puzzle.deserialize("…")`."""
    found, opening = False, ""
    for number, line in lines:
        for call in CALL.finditer(opening + line):
            found = True
            yield number, partial(read_call, call[2], bool(call[3]))
        # A formatter may have moved the string to the next line.
        opening = "Puzzle.deserialize(" * (opening + line).rstrip().endswith("Puzzle.deserialize(")
    if not found:
        raise PuzzleError('this page holds no panel: it has no Puzzle.deserialize("…")')


def read_call(literal: str, closed: bool) -> Puzzle:
    if not closed:
        raise PuzzleError("the page is cut off inside its panel")
    text = ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if m[1][1:] else CONTROLS.get(m[1], m[1]), literal)
    try:
        # A character beyond U+FFFF is two escapes in JavaScript.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
        root = Field(decode(text)[0])
        return read(root).with_labels(id=root["id"].label() or root["name"].label())
    except json.JSONDecodeError as error:
        raise PuzzleError(f"the page's panel is bad JSON near {quote(text[error.pos :][:12])}") from None
