"""Comparing the verdicts on riddles with the corpus's, and requests small enough for brute force."""

from __future__ import annotations

from dataclasses import replace

from puzzlesmith.puzzles.riddle import Clue, Riddle
from puzzlesmith.solvers import verify

SMALL = ("2x1", "3x1", "4x1", "2x2", "5x1", "cross")
UP_TO_NINE = (*SMALL, "6x1", "3x2", "7x1", "8x1", "4x2", "ring", "9x1", "3x3")


def agrees(riddle: Riddle, row: dict[str, str], engine: str) -> bool:
    """Return whether the verdict is the listed one, and every solution has the block on the published pad."""
    elsewhere = replace(riddle, clues=(*riddle.clues, Clue("different_pad", (row["block"], f"#{row['pad']}"))))
    verdicts = [verify(each, engine=engine, timeout=None).verdict for each in (riddle, elsewhere)]
    return verdicts == [row["verdict"], "unsolvable"]
