"""Writing a puzzle in a named format."""

from __future__ import annotations

from .errors import PuzzleError
from .family import FAMILIES, Writer
from .fields import Field
from .puzzle import Puzzle, require_puzzle
from .records import json_line, record_view

OWN = "puzzlesmith"


def dumps(puzzle: Puzzle, format: str = OWN) -> str:
    """The puzzle as text in that format, with no final newline.

    Raises `PuzzleError`, saying what would be lost, if the format cannot hold the puzzle.
    """
    require_puzzle(puzzle)
    if format == OWN or (format := format_named(format)) == OWN:
        return json_line(record_view(puzzle))
    try:
        return writer_for(puzzle, format).write(puzzle)
    except PuzzleError as error:
        raise puzzle._error(f"the {format} format would lose {error.cause}") from None


def labels_lost(puzzle: Puzzle, format: str) -> list[str]:
    """What the record holds beside the puzzle itself, for which the format has no room."""
    if format == OWN:
        return []
    held = [label for label in ("id", "notes", "solution") if getattr(puzzle, label)]
    return [label for label in (*held, *puzzle.extras) if label not in writer_for(puzzle, format).keeps]


def format_names() -> list[str]:
    return list(dict.fromkeys([OWN, *(name for family in FAMILIES.all() for name in family.writers)]))


def format_named(name: str) -> str:
    return Field(name, "format").word(format_names())


def writer_for(puzzle: Puzzle, format: str) -> Writer:
    writers = FAMILIES[puzzle.family].writers
    if format not in writers:
        raise PuzzleError(f"everything: it holds no {puzzle.family} puzzles")
    return writers[format]
