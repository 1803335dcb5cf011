"""The families, as far as reading, writing and describing their puzzles needs them."""

from __future__ import annotations

from typing import Any

from .aliases import ReleasedReader
from .family import ReadableFamily
from .plugins import BUILT_IN, READ_ONLY, Registry
from .puzzle import Puzzle, Unchecked


def built_in(name: str) -> ReadableFamily[Any]:
    """Return the built-in family of this name. Only that one is imported, so that commands start quickly."""
    match name:
        case "witness":
            from .witness.family import ReadablePanels

            return ReadablePanels()
        case "riddle":
            from .riddle.family import ReadableRiddles

            return ReadableRiddles()
        case "polyomino":
            from .polyomino.family import ReadableNumberPuzzles

            return ReadableNumberPuzzles()
    from .polyomino.tiling_family import ReadableTilings

    return ReadableTilings()


FAMILIES: Registry[ReadableFamily[Any]] = Registry((*BUILT_IN, *READ_ONLY), built_in, ReleasedReader)


def family_of(puzzle: Puzzle) -> ReadableFamily[Any]:
    return FAMILIES[puzzle.family].for_puzzle(puzzle)


def require_true_words(puzzle: Puzzle) -> None:
    """Raise `PuzzleError` if what players would read is not what the puzzle's clues say."""
    for fault in family_of(puzzle).word_faults(puzzle):
        if not isinstance(fault, Unchecked):
            raise puzzle.input_error(f"{fault.places[0]}: {fault.message}")
