"""What a web page needs in order to let someone play a puzzle. It holds no answer, and no rule."""

from __future__ import annotations

from typing import Any

from ..digests import digest
from ..family import Player
from ..parsing.json_text import json_line
from ..puzzle import Puzzle
from ..registry import family_of


def player_for(puzzle: Puzzle) -> Player:
    if (player := family_of(puzzle).player()) is None:
        raise puzzle.input_error(f"{puzzle.family} puzzles cannot be played in a page")
    return player


def scene_of(puzzle: Puzzle) -> dict[str, Any]:
    return {"family": puzzle.family, "notes": puzzle.notes, "svg": puzzle.svg(), **player_for(puzzle).scene(puzzle)}


def key_of(puzzle: Puzzle) -> str:
    """Return a hash of the puzzle as it lies. A turned copy has another, since a player's moves do not apply to it."""
    return digest(json_line(puzzle.record_fields()))
