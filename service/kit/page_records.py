"""Records for the player: players' copies, with what only Python can work out under `puzzlesmith_page`."""

from __future__ import annotations

import base64
import json
from typing import Any

from puzzlesmith.puzzles import Puzzle, strip, to_record
from puzzlesmith.puzzles.digests import digest
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.puzzle import TARGET
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.kinds import BUILT_IN_KINDS
from puzzlesmith.puzzles.witness.line import equal_answers
from puzzlesmith.puzzles.worlds import World
from puzzlesmith.solvers.enumeration import some_solutions
from puzzlesmith.solvers.explaining import decided

from .hints import stored_hints

PLAYABLE = ("witness", "riddle", "polyomino", "tiling")
MAX_LINES = 5000  # that are listed for a panel with symbols of a user's own


def page_record(puzzle: Puzzle, timeout: float | None, *, hints: bool = False) -> dict[str, Any]:
    """Return the puzzle's players' copy, with its own id and notes. Raises `PuzzleError` if it cannot be played."""
    if puzzle.family not in PLAYABLE:
        raise puzzle.input_error(f"{puzzle.family} puzzles cannot be played in a page")
    copy = strip(puzzle).with_labels(id=puzzle.id, notes=puzzle.notes)
    # The score that a record states is stale if its numbers have been edited, so it is only the fallback.
    if copy.is_scored and (best := decided(copy, timeout)[0].best) is not None:
        copy = copy.with_labels(extras={**copy.extras, TARGET: best})
    extras = {"key": key_of(puzzle)} | (own_symbols(copy, timeout) if isinstance(copy, Panel) else {})
    if hints and (found := stored_hints(copy, timeout)):
        extras["hints"] = veiled(found)
    return to_record(copy) | {"puzzlesmith_page": extras}


def page_world(world: World, timeout: float | None, *, hints: bool = False) -> dict[str, Any]:
    """Return the world's record, without its seed or its puzzles' answers."""
    puzzles = [page_record(puzzle, timeout, hints=hints) for puzzle in world.puzzles]
    return {key: value for key, value in world.to_json().items() if key != "origin"} | {"puzzles": puzzles}


def key_of(puzzle: Puzzle) -> str:
    """Return a hash of the puzzle as it lies. A turned copy has another, since a player's moves do not apply to it."""
    return digest(json_line(puzzle.record_fields()))


def own_symbols(panel: Panel, timeout: float | None) -> dict[str, Any]:
    """Return the pictures and rules of a user's own symbols, and the right lines, since their checks are in Python."""
    clues = [clue for clue in panel.clues if clue.kind not in BUILT_IN_KINDS]
    if not clues:
        return {}
    found, _ = some_solutions(panel.with_unique("line"), MAX_LINES, timeout)
    lines = sorted(line for answer in found for line in equal_answers(panel.geometry, panel.mirror, answer))
    return {"glyphs": own_glyphs(panel), "rules": {clue.kind: clue.rule for clue in clues}, "lines": veiled(lines)}


def own_glyphs(panel: Panel) -> dict[str, str]:
    """Return the picture of each symbol of a user's own, by its place."""
    frame = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100">{}</svg>'
    return {clue.at: frame.format(clue.painted()) for clue in panel.clues if clue.kind not in BUILT_IN_KINDS}


def veiled(value: Any) -> str:
    """Return JSON in base64, so that a glance at a page's source spoils nothing."""
    return base64.b64encode(json.dumps(value, separators=(",", ":")).encode()).decode()
