"""A world as a map, with each ziggurat's floors in a row beneath it."""

from __future__ import annotations

import cmath
import math
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from html import escape

import numpy as np

from ..errors import printable
from ..riddle.room import PAD as PAD_MARK
from .arcs import along, nearest_on
from .cells import costly_cells, nearest_streets
from .data import DIRECTIONS, STREET_REACH, Door, Room, Street, WorldData, Ziggurat, junction_name
from .riddle_rooms import RiddleRoom, riddle_rooms

NIGHT, TEXT, DIM, INK = "#141c1e", "#f3ead2", "#a9b5ad", "#2a2320"
GRASS = ("#5f8a50", "#6b9455", "#58824f", "#739b5a")
ROAD, KERB, WATER, GOLD = "#ecdcb0", "#a8905f", "#4f93b8", "#ffd66b"
ROOMS = {"room": "#c3c5c8", "corridor": "#5b8fd6", "first": "#d9534a", "riddle": "#2f9e95", "shrine": "#f6c945"}
PRESSURE_PAD, BLOCK = "#c9f2e4", "#7a4a21"
STEPS = ("#b9854a", "#c9985a", "#d8ad6e", "#e6c386", "#f2d9a0")
LOCKS = {"witness": ("#18b6c9", "panel"), "riddle": ("#b45ce0", "riddle"), "polyomino": ("#f08a24", "number puzzle")}
PAD, CAPTION, PLAN_GAP = 4, 9, 1.5
MAX_PLANTED = 400_000  # cells, beyond which a map has no trees


def n(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def xy(point: complex) -> str:
    return f"{n(point.real)} {n(point.imag)}"


def words(at: complex, text: str, size: float, fill: str = TEXT, more: str = "") -> str:
    place = f'x="{n(at.real)}" y="{n(at.imag)}"'
    return f'<text {place} font-size="{n(size)}" fill="{fill}" {more}>{escape(printable(text))}</text>'


def square(x: int, y: int, side: int, fill: str, edge: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}" stroke="{edge}" stroke-width=".2"/>'


def picture(world: WorldData) -> str:
    width, height = world.size if world.streets else (0, -PAD)
    rows = [sum(each.side - 4 * floor + PLAN_GAP for floor in range(each.floors)) for each in world.ziggurats]
    slot = max([70, *rows]) + 3
    width = max(width, slot - 3) if rows else width
    parts = list(town(world)) if world.streets else []
    if world.streets and world.puzzles:
        parts += legend(complex(0, height + 6))
        height += 7
    across = max(int((width + 3) // slot), 1)
    laid = {each.room.id: each for each in riddle_rooms(world) if each.fits}
    for first in range(0, len(rows), across):
        for column, each in enumerate(some := world.ziggurats[first : first + across]):
            parts += plans(world, each, complex(column * (width + 3) / across, height + PAD), laid)
        height += PAD + CAPTION + max(each.side for each in some)
    scale, box = min(14, 1400 / (width + 2 * PAD)), f"{n(width + 2 * PAD)} {n(height + 2 * PAD)}"
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box}" role="img"'
        f' width="{scale * (width + 2 * PAD):.0f}"'
        f' height="{scale * (height + 2 * PAD):.0f}" font-family="Georgia, Libertinus Serif, serif">'
    )
    frame = f'<rect width="100%" height="100%" fill="{NIGHT}"/><g transform="translate({PAD} {PAD})">'
    return "\n".join([head, f"<title>{escape(repr(world)[1:-1])}</title>", frame, *parts, "</g></svg>"])


def town(world: WorldData) -> Iterator[str]:
    for block in world.blocks:
        outline = "".join("M" + "L".join(xy(complex(*point)) for point in ring) + "z" for ring in block.rings)
        yield f'<path d="{outline}" fill="{GRASS[zlib.crc32(b"%d" % block.site) % len(GRASS)]}" fill-rule="evenodd"/>'
    if world.terrain:
        runs = ((y, run.span()) for y, row in enumerate(world.terrain) for run in re.finditer("#+", row))
        cells = "".join(f"M{left} {y}H{right}v1H{left}z" for y, (left, right) in runs)
        stretch = f"scale({world.size[0] / len(world.terrain[0]):.5f} {world.size[1] / len(world.terrain):.5f})"
        yield f'<path d="{cells}" transform="{stretch}" fill="{WATER}" stroke="{WATER}" stroke-width=".6"/>'
    every, lanes = (
        "".join(arc(world, s) for s in world.streets if (s.kind == "lane") == lane) for lane in (False, True)
    )
    for path, color, width in (
        (every, KERB, 2.5),
        (lanes + approaches(world), KERB, 1.3),
        (every, ROAD, 2),
        (lanes + approaches(world), ROAD, 0.85),
    ):
        yield f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round"/>'
    if not world.rooms:
        dots = "".join(f"M{xy(complex(site.x, site.y))}h0" for site in world.sites)
        yield f'<path d="{dots}" stroke="{INK}" stroke-width="1.2" stroke-linecap="round"/>'
        return
    houses = [room for room in world.rooms if not room.ziggurat]
    shadows = "".join(f"M{room.x + 0.55} {room.y + 0.55}h{room.width}v{room.height}h-{room.width}z" for room in houses)
    yield from trees(world)
    yield f'<path d="{shadows}" fill="#10200f" opacity=".4"/>'
    yield from floor_plan(world, houses, {})
    for each in world.ziggurats:
        yield from pyramid(each)
    gated = {frozenset(door.between) for door in world.doors if door.kind == "gate"}
    for street in (each for each in world.streets if each.closed):
        yield barrier(world, street, frozenset(map(junction_name, street[:2])) in gated)
    in_rooms = {room.puzzle for room in world.rooms}
    yield from (padlock(world, door) for door in world.doors if door.puzzle and door.puzzle not in in_rooms)
    for each in world.ziggurats:
        halo = f'text-anchor="middle" font-weight="bold" stroke="{INK}" stroke-width=".7" paint-order="stroke"'
        yield words(complex(each.x + each.side / 2, each.y + 4.6), each.name.rpartition(" ")[2], 3.4, TEXT, halo)
    if world.puzzles and world.start in map(junction_name, range(len(world.junctions))):
        yield marker(complex(*world.junctions[int(world.start[1:])]))


def arc(world: WorldData, street: Street) -> str:
    start, end, turn = world.arc_of(street)
    if abs(end - start) * abs(turn) < 0.05:
        return f"M{xy(start)}L{xy(end)}"
    radius = n(abs(end - start) / 2 / math.sin(abs(turn) / 2))
    return f"M{xy(start)}A{radius} {radius} 0 0 {int(turn > 0)} {xy(end)}"


def approaches(world: WorldData) -> str:
    """Return a path from each front door to its street."""
    leaving: dict[str, list[list[complex]]] = {}
    for street, line in zip(world.streets, world.polylines, strict=True):
        for end in street[:2]:
            leaving.setdefault(junction_name(end), []).append(line)
    paths = []
    for door in (each for each in world.doors if each.kind == "door" and each.between[0] in leaving):
        at = complex(door.x, door.y)
        to = min((nearest_on(line, at) for line in leaving[door.between[0]]), key=lambda point: abs(point - at))
        paths.append(f"M{xy(at)}L{xy(to)}")
    return "".join(paths)


def trees(world: WorldData) -> Iterator[str]:
    """Yield decoration. Trees are derived from each cell's place, and are not stored."""
    if world.size[0] * world.size[1] > MAX_PLANTED:
        return
    taken = np.isfinite(nearest_streets(world, STREET_REACH + 0.9)[0]) | costly_cells(world)
    for x, y, width, height in (*(r[2:6] for r in world.rooms), *((z.x, z.y, z.side, z.side) for z in world.ziggurats)):
        taken[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1] = True
    spots: list[list[complex]] = [[], [], []]
    for y, x in np.argwhere(~taken).tolist():
        dice, grove = (
            zlib.adler32(b"%d" % zlib.crc32(b"%d %d" % (x, y))) * 2654435761 >> 13,
            zlib.crc32(b"%d;%d" % (x // 9, y // 9)),
        )
        if dice % 100 < (8, 16, 42)[grove % 3]:
            spots[dice // 100 % 3].append(complex(x + dice // 300 % 10 / 10, y + dice // 3000 % 10 / 10))
    layers = [(sum(spots, []), 0.4 + 0.4j, "#2f4f2c", 2.0)]  # noqa: RUF017
    for own, color, size in zip(spots, ("#356b3a", "#417d42", "#2d5f38"), (2.1, 1.7, 1.9), strict=True):
        layers += [(own, 0j, color, size), (own, -0.25 - 0.25j, "#5d9c55", size * 0.4)]
    for own, shift, color, size in layers:
        dots = "".join(f"M{xy(spot + shift)}h0" for spot in own)
        yield f'<path d="{dots}" stroke="{color}" stroke-width="{n(size)}" stroke-linecap="round"/>'


def playable(world: WorldData, puzzle: str, shapes: str) -> str:
    """Return the shapes in a group that carries the puzzle's position, by which the studio finds it."""
    position = next(at for at, each in enumerate(world.puzzles) if each.id == puzzle)
    return f'<g data-puzzle="{position}"><title>{escape(printable(puzzle))}</title>{shapes}</g>'


def pads_and_blocks(place: RiddleRoom) -> Iterator[str]:
    """Yield a path of a riddle's pads, and one of its blocks where they start."""
    for squares, color in (place.own.squares(PAD_MARK), PRESSURE_PAD), (dict(place.own.starts).values(), BLOCK):
        corners = (complex(place.room.x + x / 2 - 0.2, place.room.y + y / 2 - 0.2) for x, y in squares)
        yield f'<path d="{"".join(f"M{xy(at)}h.4v.4h-.4z" for at in corners)}" fill="{color}"/>'


def floor_plan(world: WorldData, rooms: Iterable[Room], laid: Mapping[str, RiddleRoom]) -> Iterator[str]:
    """Yield these rooms and their doors. `laid` has the riddles that lie in their rooms, by the room's id."""
    own = {room.id: room for room in rooms}
    for room in own.values():
        box = f'<rect x="{room.x}" y="{room.y}" width="{room.width}" height="{room.height}" fill="{ROOMS[room.kind]}"'
        box += f' stroke="{INK}" stroke-width=".24"/>'
        middle = complex(room.x + room.width / 2, room.y + room.height / 2 + 0.62)
        size = 1.8
        if room.id in laid:  # the level goes in the corner, clear of the blocks
            box += "".join(pads_and_blocks(laid[room.id]))
            middle, size = complex(room.x + 0.48, room.y + 1.2), 1.35
        label = words(
            middle, str(room.level), size, "#fff", 'text-anchor="middle" font-weight="bold" font-family="sans-serif"'
        )
        yield playable(world, room.puzzle, box + label) if room.puzzle else box
    for door in (each for each in world.doors if not own.keys().isdisjoint(each.between)):
        if door.kind == "stairs":
            rise = -1 if door.between[0] in own else 1
            tip = f"M{n(door.x)} {n(door.y + 0.42 * rise)}l.42 {n(-0.8 * rise)}h-.84z"
            yield f'<path d="{tip}" fill="{GOLD if rise < 0 else "#fff"}" stroke="{INK}" stroke-width=".14"/>'
        else:
            gap = f"M{n(door.x)} {n(door.y - 0.36)}v.72" if door.x % 1 == 0 else f"M{n(door.x - 0.36)} {n(door.y)}h.72"
            color, width = ("#ff4fa3", 0.5) if door.puzzle else (GOLD, 0.3)
            yield f'<path d="{gap}" stroke="{color}" stroke-width="{width}"/>'


def pyramid(own: Ziggurat) -> Iterator[str]:
    for floor in range(own.floors):
        x, y, side = own.x + 2 * floor, own.y + 2 * floor, own.side - 4 * floor
        yield f'<path d="M{x} {y}h{side}l1 1v{side}h-{side}l-1 -1z" fill="#1c1206" opacity=".42"/>'
        yield square(x, y, side, STEPS[floor % len(STEPS)], "#6b4724")
        lit = f"M{n(x + 0.3)} {n(y + side - 0.3)}V{n(y + 0.3)}H{n(x + side - 0.3)}"
        yield f'<path d="{lit}" fill="none" stroke="#fff3d0" stroke-width=".3" opacity=".6"/>'
    yield emblem(own, complex(own.x + own.side / 2, own.y + own.side / 2))


def emblem(own: Ziggurat, at: complex) -> str:
    """Return a star for a secret; for a clue, an arrow that points its way."""
    if own.clue and own.clue.direction in DIRECTIONS:
        heading = cmath.rect(1, DIRECTIONS.index(own.clue.direction) * math.tau / 8)
        corners, color = [heading * each for each in (2, -1.4 + 1.3j, -0.6, -1.4 - 1.3j)], "#3a5fa8"
    else:
        corners, color = (
            [cmath.rect((2.3, 1)[tip % 2], tip * math.tau / 10 - math.tau / 4) for tip in range(10)],
            "#d92f45",
        )
    return (
        f'<path d="M{"L".join(xy(at + each) for each in corners)}z" fill="{color}" stroke="#fff" stroke-width=".22"/>'
    )


def barrier(world: WorldData, street: Street, gated: bool) -> str:
    middle, heading = along(*world.arc_of(street), 0.5), world.arc_of(street)[1] - world.arc_of(street)[0]
    across = 1j * heading / (abs(heading) or 1) * (2.3 if gated else 1.8)
    bar = f'<path d="M{xy(middle - across)}L{xy(middle + across)}"'
    return (
        f'{bar} stroke="{INK}" stroke-width="1.3"/>{bar} stroke="#8d7f74" stroke-width=".8" stroke-dasharray=".75 .2"/>'
    )


def lock_shape(at: complex, color: str) -> str:
    return (
        f'<g transform="translate({xy(at)})"><circle r="2" fill="{color}" stroke="#fff" stroke-width=".35"/>'
        '<path d="M-.55 -.1v-.45a.55 .55 0 0 1 1.1 0v.45" fill="none" stroke="#fff" stroke-width=".3"/>'
        '<rect x="-.9" y="-.2" width="1.8" height="1.3" rx=".2" fill="#fff"/></g>'
    )


def padlock(world: WorldData, door: Door) -> str:
    family = next(each.family for each in world.puzzles if each.id == door.puzzle)
    return playable(world, door.puzzle, lock_shape(complex(door.x, door.y), LOCKS.get(family, (DIM,))[0]))


def marker(at: complex) -> str:
    flag = (
        f'<path d="M0 0V-4.4l3.2 1.1L0 -2.2" fill="#d92f45" stroke="{INK}" stroke-width=".3" stroke-linejoin="round"/>'
    )
    return (
        f'<g transform="translate({xy(at)})"><circle r="1.3" fill="#fff" stroke="{INK}" stroke-width=".35"/>{flag}</g>'
    )


def legend(at: complex) -> Iterator[str]:
    yield marker(at + 1.5 + 1j) + words(at + 6 + 0.9j, "start", 2.6, DIM)
    for index, (color, name) in enumerate(LOCKS.values()):
        yield lock_shape(at + 18 + 16 * index, color) + words(at + 21 + 16 * index + 0.9j, name, 2.6, DIM)
    yield words(at + 74 + 0.9j, "Numbers are riddles' levels; ▲ is the stairs up.", 2.6, DIM)


def plans(world: WorldData, own: Ziggurat, at: complex, laid: Mapping[str, RiddleRoom]) -> Iterator[str]:
    yield words(at + 2.6j, own.name, 3.2, GOLD)
    yield words(
        at + 6.2j, f"At the top: {own.secret}." if own.secret else f"“{own.clue.text}”" if own.clue else "", 2.1, DIM
    )
    left = at.real
    for floor in range(own.floors):
        x, y, side = own.x + 2 * floor, own.y + 2 * floor, own.side - 4 * floor
        yield f'<g transform="translate({n(left - x)} {n(at.imag + CAPTION - own.y)})">'
        yield square(x, y, side, "#5c4328", "#8a6a3f")
        yield from floor_plan(
            world, (room for room in world.rooms if (room.ziggurat, room.floor) == (own.id, floor + 1)), laid
        )
        yield emblem(own, complex(x + side / 2, y + side / 2)) * (floor == own.floors - 1) + "</g>"
        left += side + PLAN_GAP
