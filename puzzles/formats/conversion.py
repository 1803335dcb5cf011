"""Writing a puzzle in a named format."""

from __future__ import annotations

from ..errors import PuzzleError
from ..file_formats import Writer
from ..parsing.fields import Field
from ..parsing.json_text import json_line
from ..parsing.lines import MAX_RECORD
from ..puzzle import Puzzle, PuzzleLike, as_puzzle
from ..records import record_view
from ..registry import FAMILIES, family_of

OWN = "puzzlesmith"


def dumps(puzzle: PuzzleLike, format: str = OWN) -> str:
    """Return the puzzle as text in that format, with no final newline.

    Raises `PuzzleError`, saying what would be lost, if the format cannot hold the puzzle.
    """
    puzzle = as_puzzle(puzzle)
    if format == OWN or (format := format_named(format)) == OWN:
        return readable(json_line(record_view(puzzle)), puzzle)
    try:
        text = writer_for(puzzle, format).write(puzzle)
    except PuzzleError as error:
        raise puzzle.input_error(f"the {format} format would lose {error.cause}") from None
    return readable(text, puzzle)


def readable(text: str, puzzle: Puzzle) -> str:
    """Return the text that was written for this puzzle. Raises `PuzzleError` if it is too large to be read again."""
    if len(text) > MAX_RECORD // 4 and len(text.encode(errors="replace")) > MAX_RECORD:
        raise puzzle.input_error("written out, it would be over the limit of 4 MB for a record, and could not be read")
    return text


def labels_of(puzzle: Puzzle) -> list[str]:
    """Return the keys that the record holds beside the puzzle itself."""
    own = [label for label in ("id", "notes", "solution") if getattr(puzzle, label)]
    return [*own, *["unique"] * bool(puzzle.unique_up_to), *puzzle.extras]


def labels_lost(puzzle: Puzzle, format: str, changed: Puzzle | None = None) -> list[str]:
    """Return the labels for which the format has no room, or which a `changed` copy of the puzzle lacks."""
    kept = labels_of(changed or puzzle)
    if format != OWN:
        kept = [label for label in kept if label in writer_for(puzzle, format).keeps]
    return [label for label in labels_of(puzzle) if label not in kept]


def format_names() -> list[str]:
    return list(dict.fromkeys([OWN, *(name for family in FAMILIES.all() for name in family.writers)]))


def format_named(name: str) -> str:
    return Field(name, "format").word(format_names())


def writer_for(puzzle: Puzzle, format: str) -> Writer:
    writers = family_of(puzzle).writers
    if format not in writers:
        raise PuzzleError(f"everything: it holds no {puzzle.family} puzzles")
    return writers[format]
