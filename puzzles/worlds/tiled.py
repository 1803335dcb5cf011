"""A world as a map for the Tiled editor, in TMX or its JSON form.

A cell is two tiles each way, so that a wall has a tile to itself: the point x,y is the middle of the tile 2x,2y.
"""

from __future__ import annotations

import base64
import io
import json
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from ..errors import printable
from .arcs import along
from .cells import costly_cells, nearest_streets, shape_of
from .data import STREET_REACH, WorldData, junction_name
from .svg import GOLD, GRASS, INK, ROAD, ROOMS, STEPS, WATER

SIDE = 16  # pixels
IMAGE = "puzzlesmith-tiles.png"
SOLID = {"grass": GRASS[0], "water": WATER, "masonry": STEPS[0], "wall": INK, "barricade": "#8d7f74"}
TILES = SOLID | {"street": ROAD, **ROOMS, "door": GOLD, "lock": "#ff4fa3", "up": "#fff3d0", "down": "#7d7466"}
GID = {name: number for number, name in enumerate(TILES, 1)}


def tile_sheet() -> bytes:
    """Return a PNG of plain tiles with a bevel, for an artist to paint over."""
    from PIL import Image

    shade = np.ones((SIDE, SIDE, 1))
    shade[0], shade[:, 0], shade[-1], shade[:, -1] = 1.06, 1.06, 0.92, 0.92
    row = np.hstack([shade * np.frombuffer(bytes.fromhex(color[1:]), np.uint8) for color in TILES.values()])
    Image.fromarray(row.clip(0, 255).astype(np.uint8)).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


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


def properties(values: dict[str, Any]) -> list[dict[str, Any]]:
    types = {bool: "bool", int: "int", str: "string"}
    stated = (
        (key, printable(value) if isinstance(value, str) else value) for key, value in values.items() if value != ""
    )
    return [{"name": key, "type": types[type(value)], "value": value} for key, value in stated]


def things(world: WorldData) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Yield the object layers. A thing's `type` is its kind."""

    def thing(
        name: str, kind: str, x: float, y: float, width: float = 0, height: float = 0, **more: Any
    ) -> dict[str, Any]:
        box = {
            "x": (2 * x + 0.5) * SIDE,
            "y": (2 * y + 0.5) * SIDE,
            "width": 2 * width * SIDE,
            "height": 2 * height * SIDE,
        }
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

    yield (
        "rooms",
        [thing(*r[:6], floor=r.floor, ziggurat=r.ziggurat, puzzle=r.puzzle, level=r.level) for r in world.rooms],
    )
    yield (
        "doors",
        [thing(d.id, d.kind, d.x, d.y, first=d.between[0], second=d.between[1], puzzle=d.puzzle) for d in world.doors],
    )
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


def document(world: WorldData) -> dict[str, Any]:
    grids = floors(world)
    size = {"width": grids[0].shape[1], "height": grids[0].shape[0]}
    layers: list[dict[str, Any]] = []
    for floor, grid in enumerate(grids, 1):
        data = base64.b64encode(zlib.compress(grid.tobytes())).decode()
        packed = {"encoding": "base64", "compression": "zlib", "data": data}
        layers.append({"type": "tilelayer", "name": f"floor {floor}", "visible": floor == 1, **size, **packed})
    count = 0
    for name, own in things(world):
        objects = [{"id": (count := count + 1), **each} for each in own]
        layers.append(
            {
                "type": "objectgroup",
                "name": name,
                "visible": name != "rooms",
                "draworder": "topdown",
                "objects": objects,
            }
        )
    tile = {"tilewidth": SIDE, "tileheight": SIDE}
    tileset = {
        "firstgid": 1,
        "name": "puzzlesmith",
        **tile,
        "tilecount": len(TILES),
        "columns": len(TILES),
        "margin": 0,
        "spacing": 0,
        "image": IMAGE,
        "imagewidth": SIDE * len(TILES),
        "imageheight": SIDE,
        "tiles": [
            {"id": GID[name] - 1, "type": name, "properties": properties({"solid": name in SOLID})} for name in TILES
        ],
    }
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        **tile,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": count + 1,
        "tilesets": [tileset],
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
    root, (tiles,) = element(ElementTree.Element("file"), "map", whole, "type"), whole["tilesets"]
    tileset = element(root, "tileset", tiles, "image imagewidth imageheight")
    element(tileset, "image", {"source": IMAGE, "width": tiles["imagewidth"], "height": SIDE})
    for each in tiles["tiles"]:
        element(tileset, "tile", each)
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
