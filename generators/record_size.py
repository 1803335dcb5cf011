"""Keeping a certified puzzle's record small enough to be read again."""

from __future__ import annotations

from dataclasses import replace

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.parsing.lines import MAX_RECORD
from puzzlesmith.puzzles.puzzle import Puzzle
from puzzlesmith.puzzles.records import record_view
from puzzlesmith.puzzles.witness import Panel

from .item import Item
from .rival_changes import shortened

ROOM_FOR_LABELS = 100_000  # bytes of a record that are left for an id, a chapter and notes


def within_limit(item: Item) -> Item:
    """Return the item, with its rivals as changes to the solution if its record would otherwise be too large."""

    def fits(puzzle: Puzzle) -> bool:
        return len(json_line(record_view(puzzle))) <= MAX_RECORD - ROOM_FOR_LABELS

    if (is_surely_small(item) and not has_large_options(item)) or fits(item.puzzle):
        return item
    certificate = shortened(item.certificate, item.solution) if "rivals" in item.certificate else item.certificate
    if not fits(puzzle := item.puzzle.with_labels(extras={**item.puzzle.extras, "certificate": certificate})):
        raise RequestError(
            "such a puzzle's record would be over the limit of 4 MB, and could not be read; ask for less"
        )
    return replace(item, puzzle=puzzle, certificate=certificate)


def is_surely_small(item: Item) -> bool:
    """Return whether the record is far too small to need measuring, unless it holds a user's catalogue."""
    rivals = item.certificate.get("rivals", ())
    if len(rivals) < 40:
        return True
    return isinstance(item.puzzle, Panel) and len(rivals) * len(item.puzzle.geometry.names) < MAX_RECORD // 10


def has_large_options(item: Item) -> bool:
    """Return whether the item's origin records an option that is a JSON object, such as a catalogue."""
    return any(isinstance(value, dict) for value in item.puzzle.extras.get("origin", {}).get("options", {}).values())
