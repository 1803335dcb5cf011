"""The plain checker of worlds. It trusts no list of doors: each must be where its walls or its street are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

import networkx as nx
import shapely

from ..puzzle import Fault
from .arcs import nearest_on
from .cells import shapely_lines, touching
from .data import DIRECTIONS, OUTSIDE, SECRETS, STREET_REACH, Door, Room, WorldData, Ziggurat, junction_name

MAX_NAMED = 5
MAX_CELLS = 4_000_000  # of all the rooms together


def faults(world: WorldData) -> Iterator[Fault]:
    graph = world.graph()
    yield from check_streets(world)
    yield from check_rooms(world)
    yield from check_ground(world)
    yield from check_doors(world)
    yield from check_order(world, graph)
    yield from check_locks(world, graph)
    yield from check_tops(world)


def check_streets(world: WorldData) -> Iterator[Fault]:
    """With every street open, they are one planar network."""
    graph: nx.Graph[int] = nx.Graph(street[:2] for street in world.streets)
    graph.add_nodes_from(range(len(world.junctions)))
    if graph and not nx.is_connected(graph):
        yield Fault("streets-apart", (), f"the streets are in {nx.number_connected_components(graph)} separate parts")
    if not nx.is_planar(graph):
        yield Fault("streets-cross", (), "the streets cannot be laid flat without crossing")


def check_rooms(world: WorldData) -> Iterator[Fault]:
    """No two rooms on a floor share a cell, and each is within the map or its own ziggurat's floor."""
    if sum(room.width * room.height for room in world.rooms) > MAX_CELLS:
        yield Fault("rooms-overlap", (), "the rooms have more cells than any map")
        return
    owners: dict[tuple[int, int, int], str] = {}
    towers = {each.id: each for each in world.ziggurats}
    for room in world.rooms:
        cells = [(room.floor, room.x + x, room.y + y) for x in range(room.width) for y in range(room.height)]
        if others := {owners[cell] for cell in cells if cell in owners}:
            yield Fault("rooms-overlap", (room.id, min(others)), "these rooms share a cell")
        owners.update(dict.fromkeys(cells, room.id))
        left, top, right, bottom, floors = 0.0, 0.0, *world.size, 1
        if own := towers.get(room.ziggurat):
            inset, floors = 2 * (room.floor - 1), own.floors
            left, top, right, bottom = own.x + inset, own.y + inset, own.x + own.side - inset, own.y + own.side - inset
        if room.floor > floors or not (left <= room.x <= right - room.width and top <= room.y <= bottom - room.height):
            yield Fault("room-astray", (room.id,), "this room is not within its map or its floor")


def check_ground(world: WorldData) -> Iterator[Fault]:
    """Ziggurats are on the map, and stand on no street, house or other ziggurat. Nor does a house stand on a street."""
    plots = [(own.id, own.x, own.y, own.side, own.side) for own in world.ziggurats]
    plots += [(room.id, *room[2:6]) for room in world.rooms if not room.ziggurat]
    boxes = [shapely.box(x + 0.1, y + 0.1, x + width - 0.1, y + height - 0.1) for _, x, y, width, height in plots]
    things = shapely.STRtree([*boxes, *(shapely_lines(world) if plots else ())])
    for position, (name, x, y, width, height) in enumerate(plots):
        under = set(things.query(boxes[position], "intersects").tolist()) - {position}
        if position >= len(world.ziggurats):
            under = {each for each in under if each >= len(plots)}
        if under or x + width > world.size[0] or y + height > world.size[1]:
            yield Fault("room-astray", (name,), "this is off the map, or stands on a street or another building")


def beyond(room: Room, door: Door) -> complex | None:
    """Return the middle of the cell outside the room's wall, if the door is in the middle of a cell's side in that
    wall.
    """
    across, down = door.x - room.x, door.y - room.y
    if across in (0, room.width) and 0 < down < room.height and down % 1 == 0.5:
        return complex(door.x + (0.5 if across else -0.5), door.y)
    if down in (0, room.height) and 0 < across < room.width and across % 1 == 0.5:
        return complex(door.x, door.y + (0.5 if down else -0.5))
    return None


def holds(room: Room, point: complex | None) -> bool:
    return point is not None and 0 < point.real - room.x < room.width and 0 < point.imag - room.y < room.height


def check_doors(world: WorldData) -> Iterator[Fault]:
    """A door is in a wall between its rooms, or faces its street; stairs are in both rooms; a gate is on its street."""
    rooms, leaving = {room.id: room for room in world.rooms}, dict[str, list[int]]()
    for position, street in enumerate(world.streets):
        for end in street[:2]:
            leaving.setdefault(junction_name(end), []).append(position)

    def is_by(streets: list[int], point: complex | None, closed: bool) -> bool:
        lines = (world.polylines[each] for each in streets if world.streets[each].closed == closed)
        return point is not None and any(abs(nearest_on(line, point) - point) <= STREET_REACH + 0.1 for line in lines)

    for door in world.doors:
        inner, at = [rooms[place] for place in door.between if place in rooms], complex(door.x, door.y)
        outer = [place for place in door.between if place not in rooms]
        if door.kind == "gate":
            shared = set(leaving.get(door.between[0], ())).intersection(leaving.get(door.between[1], ()))
            fits = len(set(outer)) == 2 and is_by(sorted(shared), at, True)
        elif door.kind == "stairs":
            fits = (
                len(inner) == 2 and abs(inner[0].floor - inner[1].floor) == 1 and all(holds(own, at) for own in inner)
            )
        elif len(inner) == 2:
            fits = inner[0].floor == inner[1].floor and holds(inner[1], beyond(inner[0], door))
        else:
            front = beyond(inner[0], door) if inner and inner[0].floor == 1 else None
            fits = front is not None and (outer == [OUTSIDE] or is_by(leaving.get(outer[0], []), front, False))
        if not fits:
            yield Fault("door-astray", (door.id,), f"this {door.kind} does not join {' and '.join(door.between)}")


def check_order(world: WorldData, graph: nx.Graph[str]) -> Iterator[Fault]:
    """Each step opens a door from a place that has been reached, and in the end every place has been."""
    doors, streets = {door.id: door for door in world.doors}, graph.copy()
    streets.remove_edges_from(door.between for door in world.doors)
    reached = set(nx.node_connected_component(streets, world.start))
    if any(room.id == world.start for room in world.rooms):
        yield Fault("order-blocked", (world.start,), "play must start outside, not in a room")
    for step, name in enumerate(world.order, 1):
        if name not in doors or reached.isdisjoint(doors[name].between):
            cause = "cannot be reached by then" if name in doors else "is not there"
            yield Fault("order-blocked", (name,), f"step {step} opens this door, which {cause}")
            return
        for place in set(doors[name].between) - reached:
            reached |= nx.node_connected_component(streets, place)
    if missed := [place for place in graph if place not in reached]:
        yield Fault(
            "place-unreached",
            tuple(missed[:MAX_NAMED]),
            f"the order of play never reaches {len(missed):,} of the places",
        )


def check_locks(world: WorldData, graph: nx.Graph[str]) -> Iterator[Fault]:
    """There is no way round a locked door. A riddle's room locks the way on, and so lies on the route to the top."""
    bridges, joins = set(map(frozenset, nx.bridges(graph))), Counter(frozenset(door.between) for door in world.doors)
    joins.update(frozenset(map(junction_name, street[:2])) for street in world.streets if not street.closed)
    locks = {door.puzzle: door for door in world.doors if door.puzzle}
    for door in (each for each in world.doors if each.puzzle):
        if (ends := frozenset(door.between)) not in bridges or joins[ends] > 1:
            yield Fault("lock-bypassed", (door.id,), f"there is a way round this {door.kind} and its puzzle")
    open_streets = nx.restricted_view(graph, [], [door.between for door in world.doors])
    ward = {place: number for number, own in enumerate(nx.connected_components(open_streets)) for place in own}
    pairs = (tuple(map(junction_name, pair)) for pair in touching(world))
    for pair in [(one, other) for one, other in pairs if ward[one] != ward[other]][:MAX_NAMED]:
        yield Fault("lock-bypassed", pair, "streets of two wards touch near these, so there is a way round a gate")
    uses = Counter(door.puzzle for door in world.doors)
    for puzzle in (each for each in world.puzzles if uses[each.id] != 1):
        yield Fault("lock-missing", (puzzle.id,), f"a puzzle locks one door, and this locks {uses[puzzle.id]}")
    for door in (each for each in world.doors if each.kind == "gate" and not each.puzzle):
        yield Fault("lock-missing", (door.id,), "this gate has no puzzle")
    rooms = {room.id: room for room in world.rooms}
    for door in world.doors if world.kind == "town" else ():
        inside = [rooms[place] for place in door.between if place in rooms]
        if len(inside) == 1 and inside[0].ziggurat and not door.puzzle:
            yield Fault("lock-missing", (door.id,), "this ziggurat's door has no puzzle")
    guarded = {(room.ziggurat, room.floor) for room in world.rooms if room.puzzle}
    for own in world.ziggurats:
        if bare := [floor for floor in range(1, own.floors) if (own.id, floor) not in guarded]:
            yield Fault("lock-missing", (own.id,), f"floor {bare[0]} has no riddle")
    towers = {each.id: each for each in world.ziggurats}
    ways = {each.id: route_to(graph, world.start, each.top) for each in world.ziggurats}
    for room in (each for each in world.rooms if each.puzzle or each.level or each.kind == "riddle"):
        way, lock = ways.get(room.ziggurat, []), locks.get(room.puzzle)
        if not (room.id in way[:-1] and lock and set(lock.between) == {room.id, way[way.index(room.id) + 1]}):
            yield Fault("lock-bypassed", (room.id,), "this room's riddle does not lock the way to the top")
        if room.level == 5 and room.ziggurat and room.floor != towers[room.ziggurat].floors - 1:
            yield Fault("level-astray", (room.id,), "level 5 belongs only on the floor below the top")


def route_to(graph: nx.Graph[str], start: str, end: str) -> list[str]:
    return list(nx.shortest_path(graph, start, end)) if nx.has_path(graph, start, end) else []


def check_tops(world: WorldData) -> Iterator[Fault]:
    """A town has three secrets, and each other ziggurat has a true clue."""
    towers, rooms = {each.id: each for each in world.ziggurats}, {room.id: room for room in world.rooms}
    secrets = sum(bool(each.secret) for each in world.ziggurats)
    if secrets != (wanted := SECRETS if world.kind == "town" else len(towers)):
        yield Fault("secrets-count", (), f"there are {secrets} secrets, not {wanted}")
    if (world.kind in ("town", "ziggurat")) != bool(towers) or (world.kind == "streets" and rooms):
        yield Fault("kind-wrong", (), f"what it holds does not suit its kind, which is {world.kind}")
    for label in "name", "secret":
        told = Counter(filter(None, (getattr(own, label) for own in world.ziggurats)))
        if twins := tuple(own.id for own in world.ziggurats if told[getattr(own, label)] > 1):
            yield Fault("top-wrong", twins, f"these ziggurats share a {label}")
    for own in world.ziggurats:
        top = rooms.get(own.top)
        if not top or (top.ziggurat, top.floor) != (own.id, own.floors) or bool(own.secret) == bool(own.clue):
            yield Fault("top-wrong", (own.id,), "its top floor must have a room with either a secret or a clue")
        if own.clue and (cause := falsehood(own, towers)):
            yield Fault("clue-false", (own.id,), cause)


def falsehood(own: Ziggurat, towers: dict[str, Ziggurat]) -> str:
    assert own.clue
    target, words = towers[own.clue.points_to], own.clue.text.lower()
    if not target.secret:
        return f"its clue points to {target.name}, which holds no secret"
    if own.clue.direction != (true := own.direction_to(target)):
        return f"{target.name} lies to the {true}, not to the {own.clue.direction}"
    rest = re.sub(r"(north|south)[- ](east|west)", r"\1\2", words.replace(target.name.lower(), ""))
    named = {each.id for each in towers.values() if each.name.lower() in words}
    if named != {target.id} or set(re.findall(r"[a-z]+", rest)).intersection(DIRECTIONS) != {true}:
        return f"its clue's text must name {target.name} and the {true}, and no other ziggurat or direction"
    return ""
