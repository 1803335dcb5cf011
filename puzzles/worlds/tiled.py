"""A world as a map for the Tiled editor, in TMX or its JSON form.

A cell is two tiles each way, so that a wall has a tile to itself: the point x,y is the middle of the tile 2x,2y.
"""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, TypeAlias
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from ..errors import printable
from ..riddle.layouts import Point
from ..riddle.room import DOOR, FLOOR, PAD, WALL
from .arcs import along
from .cells import costly_cells, nearest_streets, shape_of
from .data import STREET_REACH, WorldData, junction_name
from .riddle_rooms import RiddleRoom
from .riddle_tiles import fixtures, riddle_corners
from .tilesets import GID, IMAGE, RIDDLE_IMAGE, SIDE, SOLID, TILESETS, tile_sheet

__all__ = ["IMAGE", "document", "sheets", "tile_sheet", "tmj", "tmx"]

Corners: TypeAlias = Sequence[tuple[RiddleRoom, Point]]
GROUND = {WALL: "wall", FLOOR: "riddle", PAD: "riddle", DOOR: "door"}  # of an annex
HIDDEN = ("rooms", "riddles")  # object layers, whose objects of several floors lie over each other


def images_for(corners: Corners) -> list[str]:
    """Return the names of the tile sheets of a map with these riddle rooms."""
    return [IMAGE, RIDDLE_IMAGE] if corners else [IMAGE]


def sheets(world: WorldData) -> dict[str, bytes]:
    """Return the plain PNG of each tile sheet that the world's map refers to, by its file name."""
    return {image: tile_sheet(image) for image in images_for(riddle_corners(world))}


def floors(world: WorldData) -> list[NDArray[Any]]:
    height, width = shape_of(world, 2)
    grids = [np.zeros((height + 1, width + 1), "<u4") for _ in range(max([1, *(room.floor for room in world.rooms)]))]
    ground = grids[0]
    # A little wider than a street's cells, so that it meets the wall of every front door.
    away, which = nearest_streets(world, STREET_REACH + 0.1, 2, 0)
    ground[:-1, :-1] = np.select(
        [np.isfinite(away), costly_cells(world, 2)], [GID["street"], GID["water"]], GID["grass"]
    )
    ground[-1], ground[:, -1], which = ground[-2], ground[:, -2], np.pad(which, (0, 1), "edge")
    ys, xs = np.indices(ground.shape) / 2
    gates = {frozenset(door.between) for door in world.doors if door.kind == "gate"}
    for street in (each for each in world.streets if each.closed):
        start, end, turn = world.arc_of(street)
        offset = (xs + 1j * ys - along(start, end, turn, 0.5)) * np.exp(-1j * np.angle(end - start))
        bar = (abs(offset.real) <= 0.6) & (abs(offset.imag) <= STREET_REACH + 0.6) & (which >= 0)
        ground[bar] = GID["lock" if frozenset(map(junction_name, street[:2])) in gates else "barricade"]
    for own in world.ziggurats:
        for floor, grid in enumerate(grids[: own.floors]):
            left, top, side = 2 * own.x + 4 * floor, 2 * own.y + 4 * floor, 2 * own.side - 8 * floor
            grid[top : top + side + 1, left : left + side + 1] = GID["masonry"]
    for room in world.rooms:
        area = grids[room.floor - 1][2 * room.y :, 2 * room.x :][: 2 * room.height + 1, : 2 * room.width + 1]
        area[:], area[1:-1, 1:-1] = GID["wall"], GID[room.kind]
    floor_of = {room.id: room.floor for room in world.rooms}
    for door in (each for each in world.doors if each.kind != "gate"):
        low, high = sorted(floor_of.get(place, 1) - 1 for place in door.between)
        at = slice(y := max(round(2 * door.y), 0), y + 1), slice(x := max(round(2 * door.x), 0), x + 1)
        grids[high][at] = GID["down"]
        grids[low][at] = GID["lock" if door.puzzle else "up" if door.kind == "stairs" else "door"]
    return grids


def with_annexes(grids: list[NDArray[Any]], corners: Corners) -> list[NDArray[Any]]:
    """Return the floors, enlarged to hold the riddles' rooms that do not fit, each on its own floor's layer."""
    height, width = grids[0].shape
    annexes = [(each, x, y) for each, (x, y) in corners if not each.fits]
    down = max([0, *(y + len(each.own.rows) + 1 - height for each, _, y in annexes)])
    across = max([0, *(x + len(each.own.rows[0]) - width for each, x, _ in annexes)])
    grids = [
        np.pad(grid, ((0, down), (0, across)), constant_values=0 if floor else GID["grass"])
        for floor, grid in enumerate(grids)
    ]
    for each, x, y in annexes:
        for at, row in enumerate(each.own.rows, y):
            grids[each.room.floor - 1][at, x : x + len(row)] = [GID[GROUND[mark]] for mark in row]
    return grids


def riddle_floors(corners: Corners, shape: tuple[int, ...]) -> dict[int, NDArray[Any]]:
    """Return, for each floor that has riddles, the tiles that lie over it."""
    grids = {floor: np.zeros(shape, "<u4") for floor in sorted({each.room.floor for each, _ in corners})}
    for each, corner in corners:
        for own in (own for own in fixtures(each, corner) if own.kind != "entrance"):
            grids[each.room.floor][own.y, own.x] = GID[own.kind]
    return grids


def properties(values: dict[str, Any]) -> list[dict[str, Any]]:
    types = {bool: "bool", int: "int", str: "string"}
    stated = (
        (key, printable(value) if isinstance(value, str) else value) for key, value in values.items() if value != ""
    )
    return [{"name": key, "type": types[type(value)], "value": value} for key, value in stated]


def thing(name: str, kind: str, x: float, y: float, width: float = 0, height: float = 0, **more: Any) -> dict[str, Any]:
    """Return a rectangle, or a point if it has no width. These are in cells. Its `type` is its kind."""
    box = {"x": (2 * x + 0.5) * SIDE, "y": (2 * y + 0.5) * SIDE, "width": 2 * width * SIDE, "height": 2 * height * SIDE}
    shape = {"point": True} if not width else {}
    return {
        "name": printable(name),
        "type": kind,
        **box,
        "rotation": 0,
        "visible": True,
        **shape,
        "properties": properties(more),
    }


def riddle_things(corners: Corners) -> Iterator[dict[str, Any]]:
    """Yield each riddle's own room, and then what is in it."""
    for each, (x, y) in corners:
        room, rows = each.room, each.own.rows
        whose: dict[str, Any] = {"puzzle": room.puzzle, "room": room.id, "floor": room.floor}
        box = x / 2, y / 2, (len(rows[0]) - 1) / 2, (len(rows) - 1) / 2
        yield thing(f"{room.id} riddle", "riddle_room", *box, **whose, in_annex=not each.fits)
        for own in fixtures(each, (x, y)):
            yield thing(f"{room.id} {own.label}", own.kind, own.x / 2, own.y / 2, **whose | own.properties)


def things(world: WorldData, corners: Corners) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Yield the object layers of the rooms, doors and landmarks."""
    annexes = {each.room.id: f"{each.room.id} riddle" for each, _ in corners if not each.fits}
    yield (
        "rooms",
        [
            thing(
                *r[:6], floor=r.floor, ziggurat=r.ziggurat, puzzle=r.puzzle, level=r.level, annex=annexes.get(r.id, "")
            )
            for r in world.rooms
        ],
    )
    floor_of, doors = {room.id: room.floor for room in world.rooms}, []
    for door in world.doors:
        (first, second), floor = door.between, min(floor_of.get(place, 1) for place in door.between)
        doors.append(
            thing(door.id, door.kind, door.x, door.y, first=first, second=second, puzzle=door.puzzle, floor=floor)
        )
    yield "doors", doors
    towers = [
        thing(
            z.id,
            "ziggurat",
            z.x,
            z.y,
            z.side,
            z.side,
            title=z.name,
            secret=z.secret,
            clue=z.clue.text if z.clue else "",
        )
        for z in world.ziggurats
    ]
    start = world.graph().nodes[world.start]
    yield "landmarks", towers + ([thing("start", "start", start["x"], start["y"])] if "x" in start else [])


def tile_layer(name: str, grid: NDArray[Any], visible: bool) -> dict[str, Any]:
    data = base64.b64encode(zlib.compress(grid.tobytes())).decode()
    packed = {"encoding": "base64", "compression": "zlib", "data": data}
    return {
        "type": "tilelayer",
        "name": name,
        "visible": visible,
        "width": grid.shape[1],
        "height": grid.shape[0],
        **packed,
    }


def object_layer(name: str, own: Iterable[dict[str, Any]], ids: Iterator[int]) -> dict[str, Any]:
    objects = [{"id": next(ids), **each} for each in own]
    return {
        "type": "objectgroup",
        "name": name,
        "visible": name not in HIDDEN,
        "draworder": "topdown",
        "objects": objects,
    }


def tileset(image: str) -> dict[str, Any]:
    name, tiles = TILESETS[image]
    return {
        "firstgid": min(GID[kind] for kind in tiles),
        "name": name,
        "tilewidth": SIDE,
        "tileheight": SIDE,
        "tilecount": len(tiles),
        "columns": len(tiles),
        "margin": 0,
        "spacing": 0,
        "image": image,
        "imagewidth": SIDE * len(tiles),
        "imageheight": SIDE,
        "tiles": [
            {"id": at, "type": kind, "properties": properties({"solid": kind in SOLID})}
            for at, kind in enumerate(tiles)
        ],
    }


def document(world: WorldData) -> dict[str, Any]:
    """Return the map in Tiled's JSON form. The riddles' layers come last, so that they move no other's id."""
    corners, ids = riddle_corners(world), count(1)
    grids = with_annexes(floors(world), corners)
    layers = [tile_layer(f"floor {floor}", grid, floor == 1) for floor, grid in enumerate(grids, 1)]
    layers += [object_layer(name, own, ids) for name, own in things(world, corners)]
    for floor, grid in riddle_floors(corners, grids[0].shape).items():
        layers.append(tile_layer(f"riddles {floor}", grid, floor == 1))
    if corners:
        layers.append(object_layer("riddles", riddle_things(corners), ids))
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": grids[0].shape[1],
        "height": grids[0].shape[0],
        "tilewidth": SIDE,
        "tileheight": SIDE,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "tilesets": list(map(tileset, images_for(corners))),
        "layers": [{"id": number, "x": 0, "y": 0, "opacity": 1, **each} for number, each in enumerate(layers, 1)],
    }


def tmj(world: WorldData) -> str:
    return json.dumps(document(world))


def element(parent: ElementTree.Element, tag: str, values: dict[str, Any], without: str = "") -> ElementTree.Element:
    """Return a new child element, whose attributes are the plain values that are not in `without`."""
    plain = {key: own for key, own in values.items() if not isinstance(own, list) and key not in without.split()}
    node = ElementTree.SubElement(
        parent, tag, {key: str(int(own) if type(own) is bool else own) for key, own in plain.items()}
    )
    if values.get("properties"):
        holder = ElementTree.SubElement(node, "properties")
        for each in values["properties"]:
            element(holder, "property", each | {"value": json.dumps(each["value"])} if each["type"] == "bool" else each)
    return node


def tmx(world: WorldData) -> str:
    whole = document(world)
    root = element(ElementTree.Element("file"), "map", whole, "type")
    for tiles in whole["tilesets"]:
        node = element(root, "tileset", tiles, "image imagewidth imageheight")
        element(node, "image", {"source": tiles["image"], "width": tiles["imagewidth"], "height": SIDE})
        for each in tiles["tiles"]:
            element(node, "tile", each)
    for layer in whole["layers"]:
        if layer["type"] == "tilelayer":
            node = element(root, "layer", layer, "type x y encoding compression data")
            element(node, "data", {key: layer[key] for key in ("encoding", "compression")}).text = layer["data"]
            continue
        group = element(root, "objectgroup", layer, "type x y")
        for each in layer["objects"]:
            node = element(group, "object", each, "point")
            node.extend([ElementTree.Element("point")] * ("point" in each))
    ElementTree.indent(root, " ")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode")
