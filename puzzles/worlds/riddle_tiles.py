"""Where each riddle's own room, pads, blocks and inscriptions go on a map of two tiles to a cell."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle
from typing import Any, NamedTuple

from ..riddle.layouts import Point
from ..riddle.room import DOOR, FLOOR, PAD, STEPS
from .cells import shape_of
from .data import WorldData
from .riddle_rooms import RiddleRoom, riddle_rooms


class Fixture(NamedTuple):
    """An "entrance", "pad", "block" or "inscription" on a tile. Its `label` tells it from the room's others."""

    kind: str
    label: str
    x: int
    y: int
    properties: dict[str, Any]


def riddle_corners(world: WorldData) -> list[tuple[RiddleRoom, Point]]:
    """Return each riddle room, with the tile of its own room's north-west corner.

    One that does not fit gets an annex: those stand in rows below the world, a tile apart.
    """
    height, width = shape_of(world, 2)
    corners, left, top, bottom = [], 0, height + 2, 0
    for each in riddle_rooms(world):
        if each.fits:
            corners.append((each, (2 * each.room.x, 2 * each.room.y)))
            continue
        if left and left + len(each.own.rows[0]) > width + 1:
            left, top = 0, bottom + 1
        corners.append((each, (left, top)))
        left, bottom = left + len(each.own.rows[0]) + 1, max(bottom, top + len(each.own.rows))
    return corners


def fixtures(place: RiddleRoom, corner: Point) -> Iterator[Fixture]:
    """Yield what is in a riddle's own room before play. Pads and inscriptions are numbered from 1."""
    own, (left, top) = place.own, corner
    for x, y in own.squares(DOOR):
        yield Fixture("entrance", "entrance", left + x, top + y, {})
    for number, (x, y) in enumerate(own.squares(PAD), 1):
        yield Fixture("pad", f"pad {number}", left + x, top + y, {"pad": number})
    texts = [each.text for each in place.riddle.inscriptions] or place.riddle.clue_texts()
    for number, (text, (x, y)) in enumerate(zip(texts, cycle(inscription_squares(place))), 1):
        yield Fixture("inscription", f"inscription {number}", left + x, top + y, {"inscription": number, "text": text})
    for name, (x, y) in own.starts:
        yield Fixture("block", f"block {name}", left + x, top + y, {"block": name})


def inscription_squares(place: RiddleRoom) -> list[Point]:
    """Return the bare squares at the foot of the walls: first every second one, of which none is before a door.

    They are not in the walls, since the next room shares those.
    """
    own, starts = place.own, dict(place.own.starts).values()
    bare = (at for at in own.squares(FLOOR) if at not in starts)
    rim = [(x, y) for x, y in bare if any((x + dx, y + dy) not in own.floor for dx, dy in STEPS.values())]
    return sorted(rim, key=lambda at: sum(at) % 2 == 0) or own.squares(DOOR)
