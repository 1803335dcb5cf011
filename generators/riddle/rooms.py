"""Building a room round a riddle, with pushes that end in its answer."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence, Set
from itertools import groupby

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.riddle import Layout, Push, Room
from puzzlesmith.puzzles.riddle.layouts import Point
from puzzlesmith.puzzles.riddle.room import DOOR, FLOOR, MAX_SIDE, PAD, STEPS, WALL

from ..stream import Stream

TRIES = 30
TRIES_AT_ONE_SIZE = 300
MARGIN = 4  # round the pads: the wall, a walk, the blocks' starts, and another walk


def build_room(layout: Layout, answer: Sequence[str], stream: Stream) -> Room:
    """Return a room in which the blocks start at random around the pads, clear of the walls and of each other."""
    for attempt in range(TRIES):
        margin = MARGIN + attempt // 6
        if max(layout.width, layout.height) + 2 * margin > MAX_SIDE:
            break
        if room := attempt_room(layout, answer, (layout.width + 2 * margin, layout.height + 2 * margin), None, stream):
            return room
    raise RequestError("room: found no way to push the blocks onto that layout")


def fitted_room(layout: Layout, answer: Sequence[str], size: Point, door: Point, stream: Stream) -> Room:
    """Return a room like `build_room`'s, with this size and door. The size must leave `MARGIN` round the pads."""
    for _ in range(TRIES_AT_ONE_SIZE):
        if room := attempt_room(layout, answer, size, door, stream):
            return room
    raise RequestError(f"room: found no way to push the blocks onto that layout in {size[0]}x{size[1]} squares")


def attempt_room(layout: Layout, answer: Sequence[str], size: Point, door: Point | None, stream: Stream) -> Room | None:
    """Return a random room with the pads in its middle, or None if no pushes are found that solve it.

    With no `door`, one is drawn.
    """
    width, height = size
    pads = [(x + (width - layout.width) // 2, y + (height - layout.height) // 2) for x, y in layout.points]
    floor = {(x, y) for x in range(1, width - 1) for y in range(1, height - 1)}
    starts: list[Point] = []
    for x, y in stream.shuffled((x, y) for x in range(2, width - 2) for y in range(2, height - 2)):
        if len(starts) < len(answer) and all(max(abs(x - a), abs(y - b)) > 1 for a, b in pads + starts):
            starts.append((x, y))
    if len(starts) < len(answer):
        return None
    # Work backward from the solved room, pulling out whichever block can go next.
    where, goal = dict(zip(answer, pads, strict=True)), dict(zip(stream.shuffled(answer), starts, strict=True))
    pushes: list[Push] = []
    waiting = stream.shuffled(answer)
    while waiting:
        routes = ((name, route(goal[name], where[name], floor - {*where.values()} | {where[name]})) for name in waiting)
        name, steps = next(((name, steps) for name, steps in routes if steps), ("", []))
        if not steps:
            return None
        pushes[:0] = [Push(name, direction, len(list(run))) for direction, run in groupby(steps)]
        where[name] = goal[name]
        waiting.remove(name)
    walls = [(x, y) for x in range(width) for y in range(height) if (x in (0, width - 1)) != (y in (0, height - 1))]
    marks = dict.fromkeys(floor, FLOOR) | dict.fromkeys(pads, PAD) | {door or stream.choice(walls): DOOR}
    rows = tuple("".join(marks.get((x, y), WALL) for x in range(width)) for y in range(height))
    try:
        return Room(rows, tuple(sorted(goal.items())), tuple(pushes))
    except PuzzleError:  # a route took it for granted that the player could walk round, and the replay disagrees
        return None


def route(start: Point, end: Point, free: Set[Point]) -> list[str]:
    """Return the directions of the steps that push a block from start to end with the fewest turns, or [] if none."""
    known, todo = {start: list[str]()}, deque([start])
    while todo and end not in known:
        at = todo.popleft()
        for direction, (dx, dy) in STEPS.items():
            (x, y), steps = at, known[at]
            while (at[0] - dx, at[1] - dy) in free and (x + dx, y + dy) in free:
                x, y, steps = x + dx, y + dy, [*steps, direction]
                if (x, y) not in known:
                    known[x, y] = steps
                    todo.append((x, y))
    return known.get(end, [])
