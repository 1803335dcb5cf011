"""The Windmill's codes: a protobuf message in URL-safe base64, then "_0"."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from ..errors import PuzzleError, quote
from ..file_formats import Passage
from ..parsing.lines import MAX_RECORD, TOO_LARGE
from ..shapes import shape_of
from . import exits
from .boards import MAX_SIDE, Grid, check_size, lattice_point, place_at
from .clue import Clue
from .lattice import Lattice, grid_of, require_built_in
from .panel import Panel
from .rule_differences import require_same_play
from .rule_sets import RULE_SETS
from .symbols.breaks import Break
from .symbols.dots import Dot
from .symbols.eliminators import Eliminator
from .symbols.squares import Square
from .symbols.stars import Star
from .symbols.tiles import Negative, Piece
from .symbols.triangles import Triangle

PLAIN, MISSING, START, END, BREAK, DOT, SQUARE, STAR, TILE, ELIMINATOR, TRIANGLE = (0, 2), 1, *range(3, 12)
TYPE_OF = {
    "break": BREAK,
    "dot": DOT,
    "square": SQUARE,
    "star": STAR,
    "piece": TILE,
    "negative": TILE,
    "eliminator": ELIMINATOR,
    "triangle": TRIANGLE,
}
COLORS = ("black", "white", "cyan", "magenta", "yellow", "red", "green", "blue", "orange")
SYMMETRIES = {2: "x", 3: "y", 4: "xy"}

CODE = re.compile(r"(?:^|(?<=[/#=\s\"'(,;]))([A-Za-z0-9_-]{8,}+={0,2}+(?:_0)?)(?<=_0)[\s\"'),;./]*+$")
# What separates two codes on the same line.
AFTER_CODE = re.compile(r"""(?<=_0)["')/]*+[\s,;|]++(?=\S*\w)""")


def damaged() -> PuzzleError:
    return PuzzleError("this Windmill code is cut off or damaged")


def code_in(line: str) -> str | None:
    """Return the code that ends a line, which may be a whole link."""
    found = CODE.search(unquote(line.strip()))
    return found[1][:-2] if found else None


def matches(line: str) -> bool:
    # Every code opens with its width and its first entity, so even one that is cut off shows what it is.
    return code_in(line) is not None or bool(re.fullmatch(r"(\S*[/#])?C[A-Za-z0-9_-]{2}S[\w=%-]{4,}", line))


def split(lines: Iterable[tuple[int, str]]) -> Iterator[Passage]:
    for number, parts in groupby(lines, key=lambda pair: pair[0]):
        line = next(parts)[1]
        if line.strip() and not line.lstrip().startswith(("# ", "//", "```")) and (code_in(line) or line[0] != "#"):
            for part in AFTER_CODE.split(line.strip()) if len(line) <= MAX_RECORD else [line]:
                yield number, partial(read, part)


def read(line: str) -> Panel:
    if len(line) > MAX_RECORD:
        raise PuzzleError(TOO_LARGE)
    code = code_in(line)
    if code is None:
        raise PuzzleError(f'{quote(line.strip())} is not a whole Windmill code, which ends in "_0"')
    from .windmill_messages import decoded_storage  # protobuf is slow to import, and few files need it

    try:
        storage = decoded_storage(base64.urlsafe_b64decode(code.rstrip("=") + "=="))
    except binascii.Error:
        storage = None
    if storage is None:
        raise damaged()
    columns, count, entities = storage.columns, 0, {}
    check_size(columns // 2, 0)
    for entity in storage.entities:
        if not entity.run:
            entities[count] = entity
        count += entity.run or 1
        if columns and count > columns * (2 * MAX_SIDE + 3):
            raise PuzzleError(f"the board is over the limit of {MAX_SIDE}x{MAX_SIDE} cells")
    if not columns or count % columns:
        raise damaged()
    lattice = Lattice(columns, count // columns)
    for index, entity in entities.items():
        read_entity(lattice, index % columns, index // columns, entity)
    # A missing node takes its edges with it, and whatever was on them.
    lattice.clues = {clue for clue in lattice.clues if not (type(clue) is Break and clue.at in lattice.missing)}
    return lattice.panel(SYMMETRIES.get(storage.symmetry), RULE_SETS["windmill"])


def read_entity(lattice: Lattice, x: int, y: int, entity: Any) -> None:
    kind, place = entity.type, place_at(x, y)
    if kind == MISSING:
        width, height = lattice.size
        around = [(x + dx, y + dy) for dx, dy in exits.DIRECTIONS.values()] if x % 2 == y % 2 == 0 else [(x, y)]
        lattice.missing.update(place_at(x, y) for x, y in around if 0 <= x <= 2 * width and 0 <= y <= 2 * height)
    elif kind == START:
        lattice.starts.add(place)
    elif kind == END:
        step = entity.orientation.dx, entity.orientation.dy
        lattice.ends[place] = next((way for way in exits.DIRECTIONS if exits.DIRECTIONS[way] == step), None)
    elif kind not in PLAIN:
        lattice.clues.add(read_clue(kind, place, entity))


def read_clue(kind: int, place: str, entity: Any) -> Clue:
    if kind in (BREAK, DOT):
        return Break(place) if kind == BREAK else Dot(place)
    number = entity.color
    if number > len(COLORS) or (not number and kind in (SQUARE, STAR)):
        raise PuzzleError(f"the symbol at {place} has no known color")
    color = {"color": COLORS[number - 1]} if number else {}
    if kind in (SQUARE, STAR):
        return Square(place, **color) if kind == SQUARE else Star(place, **color)
    if kind == TRIANGLE:
        return Triangle(place, entity.count or 1, **color)
    if kind == ELIMINATOR:
        return Eliminator(place, **color)
    if kind != TILE:
        raise PuzzleError(f"the entity at {place} has the unknown type {kind}")
    shape = entity.shape
    width, tile = shape.width or 1, Negative if shape.is_negative else Piece
    squares = [(index % width, index // width) for index, filled in enumerate(shape.squares) if filled]
    return tile(place, shape_of(squares), shape.turn, **color)


def write(panel: Panel) -> str:
    from .windmill_messages import encoded_storage

    require_built_in(panel)
    grid = grid_of(panel)
    if grid.pillar:
        raise PuzzleError("the pillar: its boards are flat")
    entities: dict[str, dict[str, Any]] = {}
    parts: list[tuple[str, str, dict[str, Any]]] = [
        (place, "missing edge", {"type": MISSING}) for place in grid.missing
    ]
    parts += [(place, "start", {"type": START}) for place in panel.starts]
    for place in panel.ends:
        dx, dy = exits.DIRECTIONS[panel.exit_direction(place)]
        parts.append((place, "end", {"type": END, "orientation": {"dx": dx, "dy": dy}}))
    parts += [(clue.at, clue.kind, clue_entity(clue)) for clue in panel.clues]
    for place, name, entity in parts:
        if entities.setdefault(place, entity) != entity:
            raise PuzzleError(f"the {name} at {place}: it holds only one thing at a place")
    require_playable(panel, grid)
    require_same_play(panel, RULE_SETS["windmill"], "windmill")
    listed: list[dict[str, Any]] = []
    for plain, run in groupby(panel.geometry.names, key=lambda place: place not in entities):
        places = list(run)
        listed += [{"run": len(places)} if len(places) > 1 else {}] if plain else map(entities.__getitem__, places)
    symmetry = next((code for code, name in SYMMETRIES.items() if name == panel.symmetry), 0)
    data = encoded_storage(grid.columns, listed, symmetry)
    return base64.urlsafe_b64encode(data).decode() + "_0"


def require_playable(panel: Panel, grid: Grid) -> None:
    """Raise `PuzzleError` for what a code can hold, but The Windmill would play differently."""
    geometry = panel.geometry
    for tip, places in ("start", panel.starts), ("end", panel.ends):
        for place in places:
            x, y = lattice_point(place)
            if geometry.is_edge(geometry.spot[place]):
                raise PuzzleError(f"the {tip} at {place}: its player has none in the middle of an edge")
            if tip == "end" and 0 < x < grid.columns - 1 and 0 < y < grid.rows - 1:
                raise PuzzleError(f"the end at {place}: its player has none inside the board")
    for cell in sorted(geometry.outside.intersection(panel.marks.symbols)):
        raise PuzzleError(
            f"that the {panel.marks.symbols[cell].kind} at {geometry.names[cell]} is not judged: its player judges"
            " symbols even in cells that missing edges have opened"
        )


def caution(panel: Panel) -> str:
    has_negatives = any(isinstance(clue, Negative) for clue in panel.clues)
    return "The Windmill's player rejects some right lines in panels with negatives" * has_negatives


def clue_entity(clue: Clue) -> dict[str, Any]:
    entity: dict[str, Any] = {"type": TYPE_OF[clue.kind]}
    if clue.color != clue.usual_color:
        if isinstance(clue, Dot) or clue.color not in COLORS:
            raise PuzzleError(f"the color of the {clue.kind} at {clue.at}, {quote(clue.color)}")
        entity["color"] = COLORS.index(clue.color) + 1
    if isinstance(clue, Piece | Negative):
        entity["shape"] = {
            "width": len(clue.shape[0]) if clue.shape else 1,
            "squares": [mark == "X" for row in clue.shape for mark in row],
            "turn": clue.turn,
            "is_negative": clue.is_negative,
        }
    if isinstance(clue, Triangle):
        entity["count"] = clue.count
    return entity
