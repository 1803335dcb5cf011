"""Reading a world from its JSON record."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

from ..errors import PuzzleError, quote
from ..formats.passages import read_passages
from ..parsing.fields import Field
from ..parsing.files import name_of
from ..puzzle import Puzzle
from ..records import check_format, from_record, is_world
from .data import KINDS, OUTSIDE, Block, Clue, Door, Point, Room, Site, Street, Ziggurat, junction_name
from .world import World
from .writing import FORMAT, LISTS

MAX_SIDE = 2000  # cells
MAX_FLOORS = 9
ROOM_KINDS = ("first", "room", "corridor", "riddle", "shrine")


def read_world_or_puzzle(value: Any) -> World | Puzzle:
    return read_world(value) if is_world(value) else from_record(value)


def load_world(source: Any) -> World:
    """Return the world in a path, "-" or an open file. Raises `PuzzleError` if it holds anything else."""
    found = next(read_passages(source, read_world_or_puzzle))
    if isinstance(found, PuzzleError):
        raise found
    if not isinstance(found, World):
        raise PuzzleError("this is a puzzle, not a world", source=name_of(source))
    return found


def number(field: Field, low: float = -1, high: float = MAX_SIDE + 1) -> float:
    if isinstance(field.value, bool) or not isinstance(field.value, int | float) or not low <= field.value <= high:
        raise field.expected(f"a number from {low:g} to {high:g}")
    return field.value


def whole(field: Field, low: int, high: int, default: int | None = None) -> int:
    if not low <= (value := field.whole(default)) <= high:
        raise field.expected(f"a whole number from {low} to {high}")
    return value


def pair(field: Field, what: str) -> list[Field]:
    if len(items := field.items()) != 2:
        raise field.expected(what)
    return items


def point(field: Field) -> Point:
    x, y = map(number, pair(field, "[x, y]"))
    return x, y


def parts(root: Field, key: str, kind: Any) -> list[Field]:
    for each in (items := root[key].items(optional=True)):
        each.only(kind._fields)
    return items


def name_among(field: Field, names: Collection[str], what: str, default: str | None = None) -> str:
    if (name := field.text(default)) not in names and name != default:
        raise field.error(f"there is no {what} {quote(name)}")
    return name


def ids_of(items: list[Field], taken: Collection[str] = ()) -> set[str]:
    found = set(taken)
    for each in items:
        if (name := each["id"].text()) in found or not name:
            raise each["id"].error(f"{quote(name)} is empty or is used twice")
        found.add(name)
    return found


def read_world(record: Any) -> World:
    root = Field(record)
    check_format(root["format"], FORMAT)
    root.only(("format", "kind", "size", *LISTS, "certificate", "origin"))
    sites, rooms, doors, ziggurats = (
        parts(root, key, kind)
        for key, kind in (("sites", Site), ("rooms", Room), ("doors", Door), ("ziggurats", Ziggurat))
    )
    junctions = tuple(map(point, root["junctions"].items(optional=True)))
    places = ids_of(rooms, list(map(junction_name, range(len(junctions)))) or [OUTSIDE])
    puzzles, towers = root["puzzles"].items(optional=True), ids_of(ziggurats)
    locks, terrain = ids_of(puzzles), tuple(row.text() for row in root["terrain"].items(optional=True))
    if len(set(map(len, terrain))) > 1 or "" in terrain:
        raise root["terrain"].error("its rows must be of one length")
    ids_of(doors)
    width, height = (number(each, 1, MAX_SIDE) for each in pair(root["size"], "[width, height]"))
    return World(
        kind=root["kind"].word(KINDS),
        size=(width, height),
        sites=tuple(Site(number(each["x"]), number(each["y"]), number(each["weight"], 0, 1e9)) for each in sites),
        junctions=junctions,
        streets=tuple(read_street(each, len(junctions), len(sites)) for each in parts(root, "streets", Street)),
        blocks=tuple(read_block(each, len(sites)) for each in parts(root, "blocks", Block)),
        terrain=terrain,
        rooms=tuple(read_room(each, towers, locks) for each in rooms),
        doors=tuple(read_door(each, places, locks) for each in doors),
        ziggurats=tuple(read_ziggurat(each, places, towers) for each in ziggurats),
        puzzles=tuple(map(read_puzzle, puzzles)),
        start=name_among(root["certificate"]["start"], places, "place"),
        order=tuple(each.text() for each in root["certificate"]["order"].items()),
        notes=tuple(each.text() for each in root["notes"].items(optional=True)),
        origin=root["origin"].mapping() if root["origin"].present else {},
    )


def read_puzzle(field: Field) -> Any:
    try:
        return from_record(field.value)
    except PuzzleError as error:
        error.field = ".".join(filter(None, (field.path, error.field)))
        raise


def read_street(field: Field, junctions: int, sites: int) -> Street:
    return Street(
        whole(field["start"], 0, junctions - 1),
        whole(field["end"], 0, junctions - 1),
        turn=number(field["turn"], -math.pi, math.pi),
        kind=field["kind"].word(("street", "ring", "lane")),
        sites=tuple(whole(each, 0, sites - 1) for each in field["sites"].items(optional=True)),
        closed=field["closed"].flag(),
    )


def read_block(field: Field, sites: int) -> Block:
    rings = tuple(tuple(map(point, ring.items())) for ring in field["rings"].items())
    if not rings or min(map(len, rings)) < 3:
        raise field["rings"].expected("rings of three points or more")
    return Block(whole(field["site"], 0, sites - 1), rings)


def read_room(field: Field, ziggurats: Collection[str], puzzles: Collection[str]) -> Room:
    x, y, width, height = (whole(field[key], len(key) > 1, MAX_SIDE) for key in ("x", "y", "width", "height"))
    return Room(
        field["id"].text(),
        field["kind"].word(ROOM_KINDS),
        x,
        y,
        width,
        height,
        whole(field["floor"], 1, MAX_FLOORS, 1),
        name_among(field["ziggurat"], ziggurats, "ziggurat", ""),
        name_among(field["puzzle"], puzzles, "puzzle", ""),
        whole(field["level"], 0, 5, 0),
        field["out_of_depth"].flag(),
    )


def read_door(field: Field, places: Collection[str], puzzles: Collection[str]) -> Door:
    one, other = (name_among(each, places, "place") for each in pair(field["between"], "two places"))
    kind, lock = field["kind"].word(("door", "stairs", "gate")), name_among(field["puzzle"], puzzles, "puzzle", "")
    return Door(field["id"].text(), kind, (one, other), number(field["x"]), number(field["y"]), lock)


def read_ziggurat(field: Field, places: Collection[str], ziggurats: Collection[str]) -> Ziggurat:
    clue = None
    if (told := field["clue"]).present:
        told.only(Clue._fields)
        clue = Clue(name_among(told["points_to"], ziggurats, "ziggurat"), told["direction"].text(), told["text"].text())
    x, y, side = (whole(field[key], len(key) > 1, MAX_SIDE) for key in ("x", "y", "side"))
    floors, top = whole(field["floors"], 1, min(MAX_FLOORS, (side + 3) // 4)), name_among(field["top"], places, "place")
    return Ziggurat(field["id"].text(), field["name"].text(), x, y, side, floors, top, field["secret"].text(""), clue)
