"""The records of the SPaRC benchmark: a panel as rows of codes on the doubled lattice."""

from __future__ import annotations

import json
import re
from typing import Any

from ..errors import PuzzleError, quote
from ..parsing.fields import Field
from ..parsing.json_stream import decode
from ..parsing.json_text import json_line
from ..puzzle import Answer, Fault
from ..shapes import Shape, shape_of
from .boards import Grid, lattice_point, place_at
from .clue import Clue
from .lattice import Lattice, grid_of, reading_order, require_built_in
from .line import answer_of, path_of
from .panel import Panel
from .rule_differences import require_same_play
from .rule_sets import Rules
from .site import polyshape_of, shape_in_bits
from .symbols.breaks import Break
from .symbols.dots import Dot
from .symbols.squares import Square
from .symbols.stars import Star
from .symbols.tiles import Negative, Piece
from .symbols.triangles import Triangle

COLORS = {
    "R": "red",
    "B": "blue",
    "G": "green",
    "Y": "yellow",
    "W": "white",
    "O": "orange",
    "P": "purple",
    "K": "black",
}
COLOR_LETTERS = {color: letter for letter, color in COLORS.items()}
TRIANGLES = "ABCD"
KINDS: dict[str, Any] = {"O": Square, "*": Star, **dict.fromkeys(TRIANGLES, Triangle), "P": Piece, "Y": Negative}
SYMBOL = re.compile(r"(?P<kind>[O*A-DPY])(?:-(?P<color>[A-Z]*))?(?:-(?P<id>[0-9]{1,9}))?")
RATINGS = ("difficulty_level", "difficulty_score")  # SPaRC's own, which stay with the panel
RULES = Rules()  # those of witnesspuzzles.com, whose shapes it uses too


def matches(root: Field) -> bool:
    """Return whether this JSON object is one of SPaRC's records."""
    return root["puzzle_array"].present


def read(root: Field) -> Panel:
    """Return the record's panel, with the first of its solutions as the stated one."""
    root.once_each(("grid_size", "puzzle_array", "polyshapes", "solutions"))
    array, shapes = root["puzzle_array"], read_shapes(root["polyshapes"])
    rows = read_rows(array)
    with array.blamed():
        lattice = Lattice(len(rows[0]), len(rows))
    check_grid_size(root["grid_size"], *lattice.size)
    for y, row in enumerate(rows):
        for x, field in enumerate(row):
            if not (x % 2 and y % 2):
                read_track(lattice, x, y, field)
            elif code_in(field) != "N":
                lattice.clues.add(read_symbol(place_at(x, y), field, shapes))
    with array.blamed():
        panel = lattice.panel(None, RULES)
    lines = [read_path(panel, each["path"]) for each in root["solutions"].items(optional=True) if each.present]
    ratings = {key: root[key].value for key in RATINGS if root[key].present}
    return panel.with_labels(solution=next(iter(lines), None), extras=ratings)


def read_rows(array: Field) -> list[list[Field]]:
    """Return the array's entries, in one or more rows of one length."""
    rows = [row.items() for row in array.items()]
    if not rows:
        raise array.error("is empty")
    for field, row in zip(array.items(), rows, strict=True):
        if len(row) != len(rows[0]):
            raise field.error(f"the array is ragged: this row has {len(row)} entries, not {len(rows[0])}")
    return rows


def check_grid_size(size: Field, width: int, height: int) -> None:
    """Raise `PuzzleError` if a size is given that counts neither the array's cells nor its entries."""
    if not size.present:
        return
    is_pair = isinstance(size.value, list | tuple) and len(size.value) == 2
    across, down = (side.whole() for side in (size.items() if is_pair else (size["width"], size["height"])))
    if (across, down) not in ((width, height), (2 * width + 1, 2 * height + 1)):
        raise size.error(f"says {across}x{down}, but puzzle_array has {width}x{height} cells")


def code_in(field: Field) -> str:
    """Return an entry of the array in capitals. No two codes differ only in case."""
    return field.text().strip().upper()


def read_track(lattice: Lattice, x: int, y: int, field: Field) -> None:
    """Add to the lattice what stands on this node or edge."""
    code, place, is_edge = code_in(field), place_at(x, y), (x + y) % 2
    if earlier := {"S": lattice.starts, "E": lattice.ends.keys()}.get(code):
        raise field.error(f"a record has one {code}, but here is one at {min(earlier)} and another at {place}")
    if code == "S":
        lattice.starts.add(place)
    elif code == "E":
        lattice.ends[place] = None
    elif code == ".":
        lattice.clues.add(Dot(place))
    elif code == "G" and is_edge:
        lattice.clues.add(Break(place))
    elif code != "+":
        choices = '"+", "S", "E", "." or "G" on the edge' if is_edge else '"+", "S", "E" or "." on the node'
        raise field.expected(f"{choices} at {place}")


def read_symbol(place: str, field: Field, shapes: dict[int, Field]) -> Clue:
    """Return the symbol in this cell. Without a color, it has its kind's usual one."""
    parts = SYMBOL.fullmatch(code_in(field))
    if not parts or (parts["kind"] in "PY") != bool(parts["id"]):
        raise field.expected(f'"N" or a symbol such as "o-K", "*-R", "B-O" or "P-Y-51" in the cell at {place}')
    kind = KINDS[parts["kind"]]
    color = COLORS.get(parts["color"]) if parts["color"] else kind.usual_color
    if not color:
        raise field.error(f"the {kind.kind} {quote(field.value)} at {place} needs one of the colors {' '.join(COLORS)}")
    values: dict[str, Any] = {"at": place, "color": color}
    if kind is Triangle:
        values["count"] = TRIANGLES.index(parts["kind"]) + 1
    elif parts["id"]:
        values["shape"] = shape_numbered(int(parts["id"]), field, shapes)
    symbol: Clue = kind(**values)
    return symbol


def read_shapes(field: Field) -> dict[int, Field]:
    """Return the matrices by ID. An export may have parsed the string, and give null for other records' IDs."""
    if isinstance(field.value, str):
        text = field.value.strip() or "null"
        try:
            with field.blamed():
                value, end = decode(text)
        except json.JSONDecodeError as error:
            raise field.error(f"this string is not JSON from its character {error.pos + 1} on") from None
        if text[end:]:
            raise field.error(f"this string goes on after its JSON, with {quote(text[end:][:12])}")
        field = Field(value, field.path)
    given = {key: matrix for key, matrix in field.mapping().items() if matrix is not None} if field.present else {}
    return {Field(key, field.path).whole(): Field(matrix, f"{field.path}.{key}") for key, matrix in given.items()}


def shape_numbered(number: int, symbol: Field, shapes: dict[int, Field]) -> Shape:
    """Return the shape that this ID encodes. Raises `PuzzleError` if its matrix, where there is one, is another."""
    if number > 0xFFFF:
        raise symbol.error(f"the ID {number} is over 65535, so it is no 4x4 shape that cannot turn")
    shape = shape_in_bits(number)
    if number in shapes and (drawn := read_matrix(shapes[number])) != shape:
        raise shapes[number].error(
            f"this matrix is the shape {quote('/'.join(drawn))}, but its ID is the polyshape number of"
            f" {quote('/'.join(shape))}"
        )
    return shape


def read_matrix(matrix: Field) -> Shape:
    """Return the shape that these rows of 0 and 1 draw."""
    entries = {(x, y): entry for y, row in enumerate(matrix.items()) for x, entry in enumerate(row.items())}
    for entry in entries.values():
        if entry.whole() not in (0, 1):
            raise entry.expected("0 or 1")
    with matrix.blamed():
        return shape_of(square for square, entry in entries.items() if entry.whole())


def read_path(panel: Panel, points: Field) -> Answer:
    """Return the line through these {x, y} points. It must be joined, but need not be a solution."""
    path = path_of(panel.geometry, tuple(place_at(each["x"].whole(), each["y"].whole()) for each in points.items()))
    if isinstance(path, Fault):
        raise points.error(f"the line cannot be drawn: {path}")
    return answer_of(panel.geometry, path)


def write(panel: Panel) -> str:
    """Return the panel as one line of JSON. Raises `PuzzleError`, naming what would be lost, if it does not fit."""
    grid = plain_grid_of(panel)
    codes = {panel.starts[0]: "S"}
    parts = [(panel.ends[0], "end", "E"), *((clue.at, clue.kind, code_of(clue)) for clue in panel.clues)]
    for place, name, code in parts:
        if codes.setdefault(place, code) != code:
            raise PuzzleError(f"the {name} at {place}: it holds only one thing at a place")
    require_same_play(panel, RULES, "witnesspuzzles")
    numbers = sorted({polyshape_of(clue) for clue in panel.clues if isinstance(clue, Piece | Negative)})
    matrices = {number: [[number >> 4 * x + y & 1 for x in range(4)] for y in range(4)] for number in numbers}
    record: dict[str, Any] = {"id": panel.id} if panel.id else {}
    record.update({key: panel.extras[key] for key in RATINGS if key in panel.extras})
    record["grid_size"] = {"width": grid.width, "height": grid.height}
    record["puzzle_array"] = [
        [codes.get(place_at(x, y), "N" if x % 2 and y % 2 else "+") for x in range(grid.columns)]
        for y in range(grid.rows)
    ]
    record["polyshapes"] = json.dumps(matrices)
    record["solutions"] = [{"path": points_of(panel, panel.solution)}] if panel.solution else []
    return json_line(record)


def plain_grid_of(panel: Panel) -> Grid:
    """Return the grid of a panel that is flat and whole, with one line, one start and one end; or raise."""
    require_built_in(panel)
    grid = grid_of(panel)
    if grid.pillar:
        raise PuzzleError("the pillar: its boards are flat")
    if panel.symmetry:
        raise PuzzleError("the symmetry: its panels have one line")
    if grid.missing:
        raise PuzzleError(f"the missing edge at {min(grid.missing, key=reading_order)}: it has only breaks")
    for tip, places in ("start", panel.starts), ("end", panel.ends):
        if len(places) > 1:
            raise PuzzleError(f"the {tip} at {places[1]}: its panels have one {tip}")
    return grid


def code_of(clue: Clue) -> str:
    """Return the clue's entry in the array. Raises `PuzzleError` if there is none for it."""
    if isinstance(clue, Break):
        return "G"
    if isinstance(clue, Dot) and clue.color == clue.usual_color:
        return "."
    if not isinstance(clue, Dot | Square | Star | Triangle | Piece | Negative):
        raise PuzzleError(f"the {clue.kind} at {clue.at}")
    if isinstance(clue, Dot) or clue.color not in COLOR_LETTERS:
        held = "its dots are black" if isinstance(clue, Dot) else f"its colors are {', '.join(COLOR_LETTERS)}"
        raise PuzzleError(f"the color of the {clue.kind} at {clue.at}, {quote(clue.color)}: {held}")
    color = COLOR_LETTERS[clue.color]
    if isinstance(clue, Triangle):
        return f"{TRIANGLES[clue.count - 1]}-{color}"
    if isinstance(clue, Square | Star):
        return f"{'o' if isinstance(clue, Square) else '*'}-{color}"
    if clue.turn:
        raise PuzzleError(f"that the {clue.kind} at {clue.at} may turn")
    return f"{'Y' if clue.is_negative else 'P'}-{color}-{polyshape_of(clue)}"


def points_of(panel: Panel, line: Answer) -> list[dict[str, int]]:
    """Return each node and edge of the line as {x, y}."""
    path = path_of(panel.geometry, line)
    if isinstance(path, Fault):
        raise PuzzleError(f"the stated solution, which cannot be drawn: {path}")
    return [{"x": x, "y": y} for x, y in (lattice_point(panel.geometry.names[spot]) for spot in path)]


def caution(panel: Panel) -> str:
    """Return a warning, unless the panel states a line that is certified as its only one."""
    is_complete = panel.solution and "certificate" in panel.extras and not panel.unique_up_to
    return "" if is_complete else "SPaRC's scorer accepts only listed lines, and at most the stated one is listed"
