"""Pruning a plain panel whose every line is listed. Uniqueness is then a few ANDs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from puzzlesmith.puzzles.witness.clue import Clue

from ..kinds import BUILT_IN_BY_KIND
from ..lines.selections import Selections

# A clue's spot; the rivals that the clues before it leave; the lines that it allows by itself; and, for each earlier
# square of another color, the lines that part the two.
Step: TypeAlias = tuple[int, Clue, int, int, dict[int, int]]


def pruned_by_listing(
    lines: Selections, moved: Sequence[int], planted: int, clues: Iterable[tuple[int, Clue]]
) -> dict[int, tuple[Clue, int]] | None:
    """Return, by spot, clues that leave just this line, each with a rival; or None if even all of them do not.

    Lines go by their numbers, and `moved` gives each spot's place in the listing. The clues to keep most come first.
    """
    steps = steps_to_one_line(lines, moved, planted, clues)
    return None if steps is None else needed_among(steps, lines.all)


def steps_to_one_line(
    lines: Selections, moved: Sequence[int], planted: int, clues: Iterable[tuple[int, Clue]]
) -> list[Step] | None:
    """Take clues until no rival is left. One that rules out none is passed over, but a square may yet be of use."""
    left, colors, steps = lines.all ^ 1 << planted, dict[int, str](), list[Step]()
    for spot, clue in clues:
        if clue.uses_region:
            parting = {cell: lines.apart(moved[cell], moved[spot]) for cell in colors if colors[cell] != clue.color}
            steps.append((spot, clue, left, lines.all, parting))
            colors[spot] = clue.color
            for apart in parting.values():
                left &= apart
        else:
            allowed = BUILT_IN_BY_KIND[type(clue)].allowed_by(lines, moved[spot], clue)
            if (fewer := left & allowed) != left:
                steps.append((spot, clue, left, allowed, {}))
                left = fewer
        if not left:
            return steps
    return None


def needed_among(steps: list[Step], every_line: int) -> dict[int, tuple[Clue, int]]:
    """From the last clue to the first, keep each that has a rival under all before it and those kept after it."""
    needed, by_kept = {}, every_line
    from_kept: dict[int, int] = {}  # for each square still to come, the lines that part it from the kept ones
    for spot, clue, left, allowed, parting in reversed(steps):
        allowed = from_kept.pop(spot, allowed)
        left &= by_kept
        for apart in from_kept.values():
            left &= apart
        if left:
            needed[spot] = clue, left.bit_length() - 1
            by_kept &= allowed
            for cell, apart in parting.items():
                from_kept[cell] = from_kept[cell] & apart if cell in from_kept else apart
    return needed
