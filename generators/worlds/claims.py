"""Checking what a world says of its riddles' levels, and the words of its clues."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from puzzlesmith.puzzles import Fault, Puzzle, PuzzleError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Unchecked
from puzzlesmith.puzzles.riddle import Layout, Riddle
from puzzlesmith.puzzles.riddle.layouts import read_layout
from puzzlesmith.puzzles.worlds import Room, World

from ..riddle import request
from .towns import CLUES, clue_text
from .ziggurats import LEVELS, deep_levels


def false_claims(world: World) -> Iterator[Fault]:
    """Yield what is untrue of it that `World.check` cannot see, since that knows nothing of the generators."""
    riddles, towers = {puzzle.id: puzzle for puzzle in world.puzzles}, {each.id: each for each in world.ziggurats}
    for room in (each for each in world.rooms if each.puzzle or each.level or each.out_of_depth):
        floors = towers[room.ziggurat].floors if room.ziggurat else 0
        if not is_of_level(riddles.get(room.puzzle), room.level):
            yield Fault("level-astray", (room.id,), f"it has no riddle of level {room.level}")
        elif not getattr(riddles[room.puzzle], "room", None):
            yield Fault("room-astray", (room.id,), "its riddle has no room to push blocks in")
        elif cause := misplacement(room, floors):
            yield Fault("level-astray", (room.id,), cause)
    for own in world.ziggurats:
        if own.clue and own.clue.text not in (clue_text(form, own, towers[own.clue.points_to]) for form in CLUES):
            yield Unchecked("clue-unread", (own.id,), "its clue's text was read only for names and directions")


def is_of_level(riddle: Puzzle | None, level: int) -> bool:
    """Return whether its layout and kinds of clue are that level's, and its origin does not give another."""
    if not isinstance(riddle, Riddle) or riddle.layout not in layouts_of(level):
        return False
    with suppress(PuzzleError):
        if Field(dict(riddle.extras))["origin"]["options"]["level"].whole(level) != level:
            return False
    is_plain = all(clue.kind in request.PLAIN_KINDS for clue in riddle.clues)
    return riddle.layout not in layouts_of(1) or is_plain == (level == 1)  # one layout serves two levels


def layouts_of(level: int) -> list[Layout]:
    return [read_layout(Field(name)) for name in request.LEVELS.get(level, ())]


def misplacement(room: Room, floors: int) -> str:
    """Return why a riddle room of this level and depth does not belong on its floor, or "" if it does."""
    plan = next((each for each in LEVELS.values() if len(each) + 1 == floors), ())
    if not 1 <= room.floor <= len(plan):
        return "no floor of a medium or large ziggurat that has riddles holds this room"
    weights = plan[room.floor - 1]
    usual = [level for level, weight in enumerate(weights, 1) if weight]
    if room.level in (deep_levels(weights) if room.out_of_depth else usual):
        return ""
    if room.level in usual or room.level in deep_levels(weights):
        return f"level {room.level} is {'not ' * room.out_of_depth}out of depth on floor {room.floor}"
    return f"level {room.level} does not belong on floor {room.floor}"
