"""Which panels windows can hold, and their clues' literals in one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache

from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.rims import rims_of

from .kinds import IN_WINDOWS
from .windows.window import Window

MAX_TOUCHING = 10  # edges of a node or a cell, whose subsets each get a clause


def is_plain(frame: Panel, kinds: Iterable[type[Clue]]) -> bool:
    """Return whether it has one line from a node to a node, a flat and whole board, and only the simplest kinds."""
    tips, geometry = frame.start_spots + frame.end_spots, frame.geometry
    has_one_line = len(set(tips)) == len(tips) == 2 and not (frame.symmetry or frame.unique_up_to)
    has_node_tips = geometry.ends.keys().isdisjoint(tips)
    return has_one_line and has_node_tips and is_flat(geometry) and IN_WINDOWS.keys() >= set(kinds)


@lru_cache(maxsize=16)
def is_flat(geometry: Geometry) -> bool:
    is_sparse = max(map(len, geometry.touching)) <= MAX_TOUCHING and not geometry.doubled
    return is_sparse and geometry.is_simple and len(rims_of(geometry)) == 1


def selectors_in(window: Window, clues: Mapping[int, Clue]) -> dict[int, int]:
    """Return, by spot, a literal that makes each of these clues hold. All must hold for the planted line."""
    selectors, by_kind = dict[int, int](), {kind: dict[int, Clue]() for kind in IN_WINDOWS}
    for spot, clue in clues.items():
        by_kind[type(clue)][spot] = clue
    for kind, own in by_kind.items():
        selectors |= IN_WINDOWS[kind].selectors_in(window, own)
    return selectors
