"""A players' copy of a puzzle."""

from __future__ import annotations

import re

from ..puzzle import TARGET, Puzzle, PuzzleLike, as_puzzle, series_of

# Any other key may hold an answer, for all that we know; and so may the notes.
HARMLESS = ("fingerprint", "difficulty", "chapter", TARGET)


def strip(puzzle: PuzzleLike) -> Puzzle:
    """Return the puzzle without anything that gives its answer away.

    That is its solution, certificate, origin, notes and unknown keys, and the order of its parts. An id that contains
    the seed is replaced by one made from the fingerprint. If the record states the best score, it stays, as
    `target_score`.
    """
    puzzle = as_puzzle(puzzle)
    name, origin = puzzle.id, puzzle.extras.get("origin")
    seed = str(origin.get("seed")).lstrip("-") if isinstance(origin, dict) else ""
    # A small seed, such as 1, is in many an id by chance.
    if re.search(rf"(?:{puzzle.family}-|-s)-?\d+-\d+", name) or (len(seed) > 3 and seed in name):
        name = f"{puzzle.family}-{puzzle.fingerprint.partition(':')[2][:10]}"
    extras = {key: puzzle.extras[key] for key in HARMLESS if key in puzzle.extras}
    extras |= {"series": puzzle.extras["series"]} if series_of(puzzle) else {}
    certificate = puzzle.extras.get("certificate")
    if puzzle.is_scored and isinstance(certificate, dict) and type(certificate.get("best")) is int:
        extras[TARGET] = certificate["best"]
    return puzzle.without_spoilers().with_labels(id=name, notes="", solution=None, extras=extras)
