"""The metrics of a riddle. Each is described by its help text in `METRICS`."""

from __future__ import annotations

import math
from collections import Counter

from puzzlesmith.puzzles.riddle import Riddle

from ..ranges.metrics import Metric
from .vocabulary import is_directional

DENIALS = ("different_pad", "not_adjacent", "neither", "all_different", "not")


def density(riddle: Riddle) -> float:
    return len(riddle.clues) / len(riddle.set_index)


def variety(riddle: Riddle) -> float:
    return len({clue.kind for clue in riddle.clues}) / max(len(riddle.clues), 1)


def directions(riddle: Riddle) -> float:
    return sum(is_directional(riddle.layout, clue) for clue in riddle.clues) / max(len(riddle.clues), 1)


def denials(riddle: Riddle) -> float:
    return sum(clue.kind in DENIALS for clue in riddle.clues) / max(len(riddle.clues), 1)


def focus(riddle: Riddle) -> float:
    named = Counter(name for clue in riddle.clues for name in set(clue.operands) if name in riddle.set_index)
    return max(named.values(), default=0) / max(len(riddle.clues), 1)


def pads(riddle: Riddle) -> float:
    return len(riddle.layout)


def clues(riddle: Riddle) -> float:
    return len(riddle.clues)


METRICS = (
    Metric("density", density, 0, math.inf, middle=0.75, help="Clues for each block."),
    Metric("variety", variety, help="Different kinds of clue, for each clue."),
    Metric("directions", directions, help="The share of the clues that name a pad or a direction."),
    Metric("denials", denials, help="The share of the clues that say what is not so."),
    Metric("focus", focus, help="The share of the clues that name the block that is named most."),
    Metric("pads", pads, 0, math.inf, middle=6, help="How many pads there are."),
    Metric("clues", clues, 0, math.inf, middle=12, help="How many clues there are."),
)
