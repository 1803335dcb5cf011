"""What the studio's editor needs of a puzzle, besides its record."""

from __future__ import annotations

from typing import Any

from ..puzzle import Puzzle
from ..registry import family_of


def scene_of(puzzle: Puzzle) -> dict[str, Any]:
    """Return the puzzle's picture, and what its family says of where things are in it."""
    return {"svg": puzzle.svg(), **family_of(puzzle).scene(puzzle)}
