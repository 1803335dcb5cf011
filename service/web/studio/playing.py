"""What the studio's player asks of the server, in a worker."""

from __future__ import annotations

import io
import time

from puzzlesmith.puzzles import Puzzle, PuzzleError, to_record
from puzzlesmith.puzzles.loading import records_in
from puzzlesmith.puzzles.worlds import World
from puzzlesmith.solvers import explain, hint

from ...kit.hints import advice
from ...kit.page_records import page_record, page_world
from ..bodies import HintSettings
from ..operations import Reply, as_json, blaming

SECONDS_FOR_A_PACK = 3.0  # to work out its scores to reach. The player has the server judge a puzzle that gets none


def opening(body: bytes) -> Reply:
    """Return the `records` in a file of any format, and the `errors` in place of bad ones. A world is one record."""
    records, errors = [], []
    for found in records_in(io.BytesIO(body)):
        if isinstance(found, PuzzleError):
            line = found.source.rpartition(":")[2]
            errors.append(": ".join(filter(None, (f"line {line}" * line.isdecimal(), found.field, found.cause))))
        else:
            records.append(found.to_json() if isinstance(found, World) else to_record(found))
    return as_json({"records": records, "errors": errors})


def copying(body: bytes) -> Reply:
    """Return, for a list of records or a world, the player's copy of each."""
    copies, deadline = [], time.monotonic() + SECONDS_FOR_A_PACK
    for found in records_in(io.BytesIO(body)):
        if isinstance(found, PuzzleError):
            raise found
        seconds = max(0.0, deadline - time.monotonic())
        copies.append(page_world(found, seconds) if isinstance(found, World) else page_record(found, seconds))
    return as_json(copies)


def advising(puzzle: Puzzle, given: HintSettings, timeout: float) -> Reply:
    """Return a hint, with its marks; or the whole explanation, if no answer is given."""
    if "answer" not in given.model_fields_set:
        return as_json(advice(explain(puzzle, timeout=timeout)))
    with blaming("answer"):
        return as_json(advice(hint(puzzle, given.answer, timeout=timeout)))
