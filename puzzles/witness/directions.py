"""A line given as moves, such as "RUR", "right, up 2" or "from 0,4: → ↑"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..errors import PuzzleError, quote
from ..facts import joined
from ..parsing.fields import fold
from ..puzzle import Answer
from .boards import MAX_SPOTS, Board, Grid, geometry_of, lattice_point, place_at
from .line import PLACE, answer_of, read_line

STEPS = {
    word: step
    for step, words in {
        (0, -1): "up north u n ↑ ⬆ ^",
        (1, 0): "right east r e → ➡ ⮕ >",
        (0, 1): "down south d s ↓ ⬇ v",
        (-1, 0): "left west l w ← ⬅ <",
    }.items()
    for word in words.split()
}
WAY = "|".join(map(re.escape, sorted(STEPS, key=len, reverse=True)))
FIRST = re.compile(r"(?:from|start(?:ing)?(?: at)?)?[\s:(\[\"']*(\d{1,9})\s*,\s*(\d{1,9})[)\]:]*")
BETWEEN = r"(?:[\s,;./\"'\ufe0f]|-|\bthen\b|\band\b)*+"
# A count follows its move or leads it, and does the same all through.
COUNT_AFTER = re.compile(rf"(?P<way>{WAY})(?:\s*+[x×*]?\s*+(?P<count>\d{{1,4}}))?{BETWEEN}")
COUNT_BEFORE = re.compile(rf"(?:(?P<count>\d{{1,4}})\s*+[x×*]?\s*+)?(?P<way>{WAY}){BETWEEN}")


def read_answer(value: Any, board: Board, starts: Sequence[str], ends: Sequence[str]) -> Answer:
    """Return the line that a user gave, as places or as moves."""
    is_words = (
        isinstance(value, list) and value and all(type(each) is str for each in value) and value[-1][:1].isalpha()
    )
    text = " ".join(value) if is_words else value
    if not isinstance(text, str) or not isinstance(board, Grid):
        return read_line(value)
    first = FIRST.match(text := fold(text))
    if not (steps := steps_in(text[first.end() if first else 0 :])):
        if not is_words and re.search(r"[^\W\d]", PLACE.sub("", text)):
            raise PuzzleError(f'expected places such as "0,2 2,2 2,0", or moves such as "RUR", not {quote(value)}')
        return read_line(value)
    if not first and len(starts) > 1:
        choices = joined(starts[:5], "or")
        raise PuzzleError(f'the panel has several starts; name {choices} before the moves, as in "{starts[0]} RUR"')
    return walked(board, place_at(int(first[1]), int(first[2])) if first else starts[0], steps, ends)


def steps_in(text: str) -> list[tuple[int, int]]:
    """Return a step for each move, or nothing if the text is not all moves."""
    text = re.sub(r"\b(?:end|exit|finish)\W*$", "", text)
    parts = re.split("[-=]?>|[→➡⮕]", text.removeprefix(":"))
    if all(re.fullmatch(r"\s*(\d+\s*)?[a-z]+(\s*\d+)?[\s.]*", part) for part in parts):
        text = " ".join(parts)  # as in "right > up > right", where an arrow only leads from one move to the next
    text = re.sub(rf"^:?{BETWEEN}", "", text.replace("->", ">"))
    pattern, steps, at = COUNT_BEFORE if text[:1].isdecimal() else COUNT_AFTER, list[tuple[int, int]](), 0
    words: set[str] = set()
    if re.search(r"[,;]\s*\d", text):  # as in "right, 2 up"
        pattern = COUNT_BEFORE
    while at < len(text):
        if len(steps) > MAX_SPOTS:
            raise PuzzleError("these are more moves than any board has room for")
        if not (move := pattern.match(text, at)):
            return []
        steps += [STEPS[move["way"]]] * int(move["count"] or 1)
        words.add(move["way"])
        at = move.end()
    # A word such as "send" or "rules" is made of these letters, but nobody spells moves in both sets.
    return [] if words & set("udlr") and words & set("nsew") else steps


def walked(grid: Grid, start: str, steps: Sequence[tuple[int, int]], ends: Sequence[str]) -> Answer:
    """Return the line that these moves draw. Each goes to the next node; the last may stop half-way, at an end.

    A last move off the board, out through an end, is passed over. Any other such move is kept, for the checker to name.
    """
    geometry, places = geometry_of(grid), [start]
    if start not in geometry.spot:
        return (start,)
    for number, (dx, dy) in enumerate(steps, 1):
        x, y = lattice_point(places[-1])
        reach = 1 if (x % 2 and dx) or (y % 2 and dy) else 2
        ahead = [place_at((x + dx * n) % grid.columns if grid.pillar else x + dx * n, y + dy * n) for n in (1, 2)][
            :reach
        ]
        spots = [geometry.spot.get(place) for place in ahead]
        is_off = spots[0] is None or geometry.is_cell(spots[0])
        if number == len(steps) and places[-1] in ends and (is_off or spots[0] in geometry.missing):
            break
        if is_off:
            return (*line_through(grid, places), ahead[0] if spots[0] is not None else ahead[-1])
        places += ahead[:1] if number == len(steps) and ahead[0] in ends and ahead[-1] not in ends else ahead
    return line_through(grid, places)


def line_through(grid: Grid, places: Sequence[str]) -> Answer:
    geometry = geometry_of(grid)
    return answer_of(geometry, [geometry.spot[place] for place in places])
