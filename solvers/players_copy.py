"""A players' copy that is fit to publish."""

from __future__ import annotations

from puzzlesmith.puzzles import Puzzle, strip
from puzzlesmith.puzzles.puzzle import TARGET
from puzzlesmith.puzzles.registry import require_true_words

from .explaining import decided


def players_copy(puzzle: Puzzle, timeout: float | None) -> Puzzle:
    """Return `strip(puzzle)`, with the score to reach worked out where the record does not state it.

    Raises `PuzzleError` if its words contradict its clues, or if the time runs out before that score is known.
    """
    require_true_words(puzzle)
    copy = strip(puzzle)
    if not puzzle.is_scored or TARGET in copy.extras:
        return copy
    if (best := decided(puzzle, timeout)[0].best) is None:
        raise puzzle.input_error("the time ran out before the score to reach was known; raise --timeout")
    return copy.with_labels(extras={**copy.extras, TARGET: best})
