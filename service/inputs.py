"""Reading a command's files."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError, scan
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.files import read_whole, typed_value

from .console import UsageError, complain


class Inputs:
    """The good puzzles in some files. Each bad one is reported and counted, and never stops the rest."""

    def __init__(self, files: Sequence[str], rules: str | None = None, pick: str | None = None) -> None:
        self.files, self.rules, self.pick = files, rules, pick
        self.errors = 0

    def __iter__(self) -> Iterator[Puzzle]:
        return self.all() if self.pick is None else picked(self.all(), self.pick)

    def all(self) -> Iterator[Puzzle]:
        for file in self.files:
            for found in scan(file, rules=self.rules):
                if isinstance(found, PuzzleError):
                    self.reject(found)
                else:
                    yield found

    def reject(self, error: Exception) -> None:
        self.errors += 1
        complain(error)


def picked(puzzles: Iterator[Puzzle], wanted: str) -> Iterator[Puzzle]:
    at_position = None
    for position, puzzle in enumerate(puzzles, 1):
        if puzzle.id == wanted:
            yield puzzle
            return
        at_position = puzzle if str(position) == wanted else at_position
    if at_position is None:
        raise UsageError(f"no puzzle has the id or position {quote(wanted)}")
    yield at_position


def read_answer(given: str) -> Any:
    is_file = given == "-" or os.path.isfile(given) or given.lower().endswith((".txt", ".json", ".csv"))
    return typed_value(read_whole(given) if is_file else given)
