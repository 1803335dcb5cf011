"""What a web page needs in order to let someone play a puzzle. It holds no answer, and no rule."""

from __future__ import annotations

from typing import Any

from .digests import digest
from .family import teller_for
from .puzzle import Puzzle
from .records import json_line


def scene_of(puzzle: Puzzle) -> dict[str, Any]:
    return {"family": puzzle.family, "notes": puzzle.notes, "svg": puzzle.svg(), **teller_for(puzzle).scene(puzzle)}


def key_of(puzzle: Puzzle) -> str:
    """Unlike a fingerprint it differs for a turned copy, to which a player's moves would not apply."""
    return digest(json_line(puzzle._fields()))
