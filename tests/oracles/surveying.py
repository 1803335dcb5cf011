"""Independent checks of worlds, for the tests and the benchmark. They share no geometry with the product."""

from __future__ import annotations

import cmath
import math

import networkx as nx
import numpy as np
import shapely


def points_along(world, street, count=24):
    """Return points along the street, from the arc's center and radius."""
    a, b = (complex(*world.junctions[end]) for end in street[:2])
    if abs(street.turn) < 1e-6:
        return [a + (b - a) * step / count for step in range(count + 1)]
    center = (a + b) / 2 + 1j * (b - a) / 2 / math.tan(street.turn / 2)
    return [a, *(center + (a - center) * cmath.exp(1j * street.turn * step / count) for step in range(1, count)), b]


def street_flaws(world, pixels=120):
    graph = nx.MultiGraph(street[:2] for street in world.streets)
    if not nx.is_connected(graph) or len(graph) != len(world.junctions):
        yield "not connected"
    if not nx.is_planar(graph):
        yield "not planar"
    xs, ys, weights = np.array(world.sites).T
    curves = np.array([points_along(world, street, 48) for street in world.streets])
    lines = shapely.linestrings(curves.real, curves.imag)
    one, other = shapely.STRtree(lines).query(lines, "crosses")
    for a, b in zip(one[one < other], other[one < other], strict=True):
        # Chords of two arcs that leave a junction almost side by side may cross where the arcs do not.
        if set(world.streets[a][:2]).isdisjoint(world.streets[b][:2]):
            yield f"streets {a} and {b} cross"
    inner = [at for at, street in enumerate(world.streets) if street.kind == "street"]
    if inner:
        samples, pairs = curves[inner][:, ::12, None], np.array([world.streets[at].sites for at in inner])
        far = weights * abs(samples - (xs + 1j * ys))
        if (np.take_along_axis(far, pairs[:, None], 2) - far.min(axis=2, keepdims=True)).max() > 0.02:
            yield "a street is not on the border of its sites"
    # Each pixel must be in a block of its nearest site, and in no other, unless it is all but on a border.
    x, y = (each.ravel() for each in np.meshgrid(*((np.arange(pixels) + 0.37) / pixels * side for side in world.size)))
    far = weights * np.hypot(x[:, None] - xs, y[:, None] - ys)
    owner, found = far.argmin(axis=1), np.zeros(len(x), int)
    clear = np.diff(np.sort(far, axis=1)[:, :2], append=np.inf)[:, 0] > 0.025 * 2 * weights.max()
    blocks = [shapely.Polygon(block.rings[0], block.rings[1:]) for block in world.blocks]
    pixel, block = shapely.STRtree(blocks).query(shapely.points(x, y), "within")
    right = owner[pixel] == np.array([each.site for each in world.blocks])[block]
    np.add.at(found, pixel, np.where(right, 1, 9))
    if wrong := int((found[clear] != 1).sum()):
        yield f"{wrong} pixels are not in their nearest site's block"
    if abs(sum(each.area for each in blocks) / math.prod(world.size) - 1) > 1e-3:
        yield "the blocks do not fill the map"


def play_flaws(world):
    """Check, from the record alone, that the world can be played to its end."""
    record = world.to_json()
    graph = nx.MultiGraph()
    graph.add_edges_from((f"j{s['start']}", f"j{s['end']}") for s in record["streets"] if not s.get("closed"))
    graph.add_edges_from((*door["between"], door["id"]) for door in record["doors"])
    start, doors = record["certificate"]["start"], {door["id"]: door for door in record["doors"]}
    if not {room["id"] for room in record["rooms"]} <= nx.node_connected_component(graph, start):
        yield "a room cannot be reached"
    for own in record["ziggurats"]:
        for room in (room for room in record["rooms"] if room.get("ziggurat") == own["id"] and "puzzle" in room):
            shut = [(*door["between"], name) for name, door in doors.items() if door.get("puzzle") == room["puzzle"]]
            if nx.has_path(nx.restricted_view(graph, [], shut), start, own["top"]):
                yield f"{room['puzzle']} can be walked round"
    towers = {own["id"]: own for own in record["ziggurats"]}
    if record["kind"] == "town" and sum("secret" in own for own in towers.values()) != 3:
        yield "not three secrets"
    for own in (own for own in towers.values() if "secret" not in own):
        to, way = towers[own["clue"]["points_to"]], own["clue"]["direction"]
        east, south = (to[axis] + to["side"] / 2 - own[axis] - own["side"] / 2 for axis in "xy")
        said = (("east" in way) - ("west" in way), ("south" in way) - ("north" in way))
        cosine = (east * said[0] + south * said[1]) / math.hypot(east, south) / math.hypot(*said)
        if "secret" not in to or cosine < math.cos(math.pi / 8) - 1e-9 or to["name"][4:] not in own["clue"]["text"]:
            yield f"the clue of {own['id']} is false"


def tile_reach(tmx, shut=()):
    """Return the rooms that a walk over a pytmx map's tiles reaches, if these doors stay shut."""
    layers = [tmx.get_layer_by_name(name).data for name in sorted(tmx.layernames) if name.startswith("floor")]
    kinds = tmx.tile_properties
    marks = {each.name: each for name in ("doors", "landmarks") for each in tmx.get_layer_by_name(name)}

    def tile(thing):
        return int(thing.x // tmx.tilewidth), int(thing.y // tmx.tileheight)

    barred = {
        (x + dx, y + dy) for x, y in (tile(marks[name]) for name in shut) for dx in range(-5, 6) for dy in range(-5, 6)
    }
    todo = [(0, *tile(marks.get("start") or marks["d1"]))]
    seen = set(todo)
    for floor, x, y in todo:
        here = kinds[layers[floor][y][x]]["type"]
        ways = [(floor, x + 1, y), (floor, x - 1, y), (floor, x, y + 1), (floor, x, y - 1)]
        for to in ways + [(floor + 1, x, y)] * (here == "up"):
            own = 0 <= to[1] < tmx.width and 0 <= to[2] < tmx.height and kinds.get(layers[to[0]][to[2]][to[1]])
            if (
                own
                and not own["solid"]
                and to not in seen
                and not (own["type"] == "lock" and not to[0] and to[1:] in barred)
            ):
                seen.add(to)
                todo.append(to)
    rooms = tmx.get_layer_by_name("rooms")
    return {room.name for room in rooms if (room.properties["floor"] - 1, tile(room)[0] + 1, tile(room)[1] + 1) in seen}
