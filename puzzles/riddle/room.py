"""A room in which the blocks must be pushed to their pads, and the replaying of pushes."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..errors import PuzzleError, quote
from .layouts import Layout, Point

WALL, FLOOR, DOOR, PAD = "#", ".", "D", "o"
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
MAX_SIDE = 100
MAX_PUSHES = 2000


@dataclass(frozen=True, slots=True)
class Push:
    """The player walks behind a block, and pushes it some steps north, east, south or west."""

    block: str
    direction: str
    steps: int = 1


@dataclass(frozen=True)
class Room:
    """`rows` has "#" for a wall, "." for floor, "o" for a pad, and one "D", the door by which the player enters.

    `starts` pairs each block with its (x, y), from the north-west. The player pushes one block at a time,
    and can neither pull one nor push it into the doorway.
    """

    rows: tuple[str, ...]
    starts: tuple[tuple[str, Point], ...]
    pushes: tuple[Push, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "starts", tuple((name, tuple(at)) for name, at in dict(self.starts).items()))
        object.__setattr__(self, "pushes", tuple(self.pushes))
        if max([len(self.rows), *map(len, self.rows)]) > MAX_SIDE or len(self.pushes) > MAX_PUSHES:
            raise PuzzleError(f"over the limit of {MAX_SIDE}x{MAX_SIDE} squares or {MAX_PUSHES:,} pushes", "room")
        for y, row in enumerate(self.rows):
            if len(row) != len(self.rows[0]) or row.strip(WALL + FLOOR + DOOR + PAD):
                raise PuzzleError('rows are of one length, and hold only "#", ".", "o" and "D"', f"room.rows[{y}]")
        if len(self.squares(DOOR)) != 1:
            raise PuzzleError('a room has exactly one door, "D"', "room.rows")
        taken = set()
        for name, at in self.starts:
            if at not in self.floor or at in taken:
                raise PuzzleError(f"{quote(name)} must start on a square of floor of its own", "room.starts")
            taken.add(at)
        self.replay()

    def squares(self, marks: str) -> list[Point]:
        return [(x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark in marks]

    @cached_property
    def floor(self) -> frozenset[Point]:
        return frozenset(self.squares(FLOOR + PAD))

    def require_fit(self, layout: Layout, blocks: Sequence[Sequence[str]]) -> None:
        if len(blocks) != 1:
            raise PuzzleError("only a riddle with one set of blocks can have a room", "room")
        if Layout(tuple("".join(".X"[mark == PAD] for mark in row) for row in self.rows)) != layout:
            raise PuzzleError("the room's pads are not in the riddle's layout", "room.rows")
        if odd := {name for name, _ in self.starts}.symmetric_difference(blocks[0]):
            raise PuzzleError(f"each block has one start, which is not so for {quote(min(odd))}", "room.starts")

    def replay(self) -> tuple[str | None, ...]:
        """Return the block that is on each pad after the pushes. An impossible push raises `PuzzleError`."""
        on = {at: name for name, at in self.after_pushes()[0].items()}
        return tuple(on.get(pad) for pad in self.squares(PAD))

    def after_pushes(self) -> tuple[dict[str, Point], Point]:
        """Return where each block and the player stand after the pushes. An impossible push raises `PuzzleError`."""
        where, (player,) = dict(self.starts), self.squares(DOOR)
        ground = self.floor | {player}
        for index, push in enumerate(self.pushes):
            field = f"room.pushes[{index}]"
            if push.block not in where or push.direction not in STEPS or push.steps < 1:
                raise PuzzleError("expected a block, a compass direction, and 1 or more steps", field)
            (x, y), (dx, dy), blocks = where[push.block], STEPS[push.direction], set(where.values())
            if (x - dx, y - dy) not in reachable(player, ground - blocks):
                raise PuzzleError(f"the player cannot get behind {quote(push.block)}", field)
            for _ in range(push.steps):
                player, (x, y) = (x, y), (x + dx, y + dy)
                if (x, y) not in self.floor or (x, y) in blocks:
                    raise PuzzleError(f"{quote(push.block)} runs into something at {x},{y}", field)
            where[push.block] = x, y
        return where, player


def reachable(start: Point, free: Collection[Point]) -> set[Point]:
    found, todo = {start}, [start]
    for x, y in todo:
        for step in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if step in free and step not in found:
                found.add(step)
                todo.append(step)
    return found
