"""How a riddle's own room lies in a world's room: at two squares to a cell, with its walls on the room's walls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..riddle import Riddle
from ..riddle import Room as OwnRoom
from ..riddle.layouts import Point
from ..riddle.room import DOOR, reachable
from .data import Door, Room, WorldData


class RiddleRoom(NamedTuple):
    """A world's room, its riddle, and that riddle's `own` room. Before version 0.3 that seldom `fits`."""

    room: Room
    riddle: Riddle
    own: OwnRoom
    fits: bool


def squares_of(room: Room) -> Point:
    """Return the room's width and height in squares, with its walls."""
    return 2 * room.width + 1, 2 * room.height + 1


def square_of(door: Door, room: Room) -> Point:
    """Return the door's square, counted from the corner of the room's walls."""
    return round(2 * door.x) - 2 * room.x, round(2 * door.y) - 2 * room.y


def riddle_rooms(world: WorldData) -> Iterator[RiddleRoom]:
    """Yield each room whose puzzle is a riddle with a room of its own. A riddle is yielded once, with its first."""
    riddles = {each.id: each for each in world.puzzles if isinstance(each, Riddle)}
    doors = defaultdict[str, list[Door]](list)
    for door in world.doors:
        for place in door.between:
            doors[place].append(door)
    for room in world.rooms:
        if (riddle := riddles.pop(room.puzzle, None)) and riddle.room:
            on_map = room.x + room.width <= world.size[0] and room.y + room.height <= world.size[1]
            yield RiddleRoom(room, riddle, riddle.room, on_map and lies_in(riddle.room, room, doors[room.id]))


def lies_in(own: OwnRoom, room: Room, doors: Sequence[Door]) -> bool:
    """Return whether a riddle's room can be played in the world's room, which has these doors.

    It must be the same size, and all floor within the same walls. Its door must be the only one that the riddle does
    not lock, and after its pushes the player must be able to walk to every door.
    """
    width, height = squares_of(room)
    if (len(own.rows[0]), len(own.rows)) != (width, height) or any(door.kind != "door" for door in doors):
        return False
    if own.floor != {(x, y) for x in range(1, width - 1) for y in range(1, height - 1)}:
        return False
    if [square_of(door, room) for door in doors if door.puzzle != room.puzzle] != own.squares(DOOR):
        return False
    (blocks, player), doorways = own.after_pushes(), {square_of(door, room) for door in doors}
    return doorways <= reachable(player, own.floor - {*blocks.values()} | doorways)
