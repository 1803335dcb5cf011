"""A hash that is the same for riddles equal up to rotation, reflection and renaming.

Only the clues count: not the words, nor the room. Packs store these, so any change needs a new VERSION.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from ..digests import digest
from .clues import Clue
from .data import RiddleData
from .kinds import KINDS
from .layouts import TURNS, Turn

VERSION = 1
TRANSPOSED = {"directly_west_of": "directly_north_of", "west_of": "north_of", "same_row": "same_column"}
TRANSPOSED |= {after: before for before, after in TRANSPOSED.items()}

Relation: TypeAlias = tuple[str, tuple[int, ...]]  # blocks are numbered from 0, and pads from -1 downward


def of(riddle: RiddleData, clues: Sequence[Clue]) -> str:
    shapes = {turn: sorted(riddle.layout.turned(turn)) for turn in TURNS}
    shape = min(shapes.values())
    views = {relations(riddle, clues, turn) for turn in TURNS if shapes[turn] == shape}
    text = min(renamed(view, len(riddle.blocks), len(shape)) for view in views)
    return f"{VERSION}:{digest(f'riddle {shape} {len(riddle.blocks)} {text}')}"


def relations(riddle: RiddleData, clues: Sequence[Clue], turn: Turn) -> frozenset[Relation]:
    """Return the clues as they read once the room is turned."""
    points = riddle.layout.turned(turn)
    number = {name: index for index, name in enumerate(riddle.set_index)}
    number |= {name: -1 - sorted(points).index(point) for name, point in zip(riddle.pad_index, points, strict=True)}
    found = set()
    for clue in clues:
        operands, kind = tuple(number[operand] for operand in clue.of), KINDS[clue.kind]
        reverses = kind.heading and turn[kind.heading.index(1)]
        if reverses or (kind.unordered and operands[0] > operands[-1]):
            operands = operands[::-1]
        found.add((TRANSPOSED.get(clue.kind, clue.kind) if turn[2] else clue.kind, operands))
    return frozenset(found)


def renamed(view: frozenset[Relation], sets: int, pads: int) -> str:
    """Return a text of the relations that does not depend on the blocks' names, by color refinement."""
    rank, classes = [0] * (sets * pads) + list(range(-pads, 0)), 0
    while True:
        parts: list[list[Any]] = [[] for _ in rank]
        described = []
        for kind, operands in view:
            ranks, swaps = tuple([rank[operand] for operand in operands]), KINDS[kind].unordered
            described.append((kind, min(ranks, ranks[::-1]) if swaps else ranks))
            for slot, operand in enumerate(operands):
                parts[operand].append((described[-1], min(slot, len(operands) - 1 - slot) if swaps else slot))
        peers = [tuple(sorted(rank[first : first + pads])) for first in range(0, sets * pads, pads)]
        roles = [(rank[block], peers[block // pads], tuple(sorted(parts[block]))) for block in range(sets * pads)]
        order = {role: index for index, role in enumerate(sorted(set(roles)))}
        if len(order) == classes:
            return f"{sorted(peers)} {sorted(described)}"
        rank[: sets * pads], classes = [order[role] for role in roles], len(order)
