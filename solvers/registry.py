"""The families, as far as deciding and explaining their puzzles needs them."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any

from puzzlesmith.puzzles.plugins import BUILT_IN, READ_ONLY, Registry
from puzzlesmith.puzzles.puzzle import Puzzle

from .aliases import ReleasedSolver
from .budget import Budget
from .encoding import Encoding, disabling
from .family import SolvableFamily
from .rivals import Engine


def built_in(name: str) -> SolvableFamily[Any]:
    """Return the built-in family of this name. Only that one is imported, so that commands start quickly."""
    match name:
        case "witness":
            from .witness.family import SolvablePanels

            return SolvablePanels()
        case "riddle":
            from .riddle.family import SolvableRiddles

            return SolvableRiddles()
    from .polyomino.family import SolvableNumberPuzzles, SolvableTilings

    return SolvableNumberPuzzles() if name == "polyomino" else SolvableTilings()


FAMILIES: Registry[SolvableFamily[Any]] = Registry((*BUILT_IN, *READ_ONLY), built_in, ReleasedSolver)


def family_of(puzzle: Puzzle) -> SolvableFamily[Any]:
    return FAMILIES[puzzle.family].for_puzzle(puzzle)


def engine_names() -> list[str]:
    return list(dict.fromkeys(name for family in FAMILIES.all() for name in family.engines()))


def quickest_engine(puzzle: Puzzle) -> Engine:
    """Return the engine that suits many small calls on such puzzles."""
    family = family_of(puzzle)
    return family.engine(family.quickest)


def reasoning_about(puzzle: Puzzle, budget: Budget) -> AbstractContextManager[Encoding[Any]]:
    """Give the puzzle's encoding, with clues that can be disabled."""
    return disabling(family_of(puzzle).required_encoding(puzzle), puzzle, budget)
