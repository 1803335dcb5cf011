"""Reading a command's files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlesmith.puzzles import Puzzle, PuzzleError, scan

from .console import complain


class Inputs:
    """The good puzzles in some files. Each bad one is reported and counted, and never stops the rest."""

    def __init__(self, files: Sequence[str], rules: str | None) -> None:
        self.files, self.rules = files, rules
        self.errors = 0

    def __iter__(self) -> Iterator[Puzzle]:
        for file in self.files:
            for found in scan(file, rules=self.rules):
                if isinstance(found, PuzzleError):
                    self.reject(found)
                else:
                    yield found

    def reject(self, error: PuzzleError) -> None:
        self.errors += 1
        complain(error)
