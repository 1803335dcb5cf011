"""Reading a command's files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlesmith.puzzles import Puzzle, PuzzleError, scan
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.facts import joined
from puzzlesmith.puzzles.parsing.files import read_whole, typed_value

from .console import Status, UsageError, complain, plural, say

OPTIONS_TAG = r"(?<=\d)-[0-9a-f]{6}$"


class Inputs:
    """The good puzzles in some files. Each bad one is reported and counted, and never stops the rest."""

    def __init__(self, files: Sequence[str], rules: str | None = None, pick: str | None = None) -> None:
        self.files, self.rules, self.pick = files, rules, pick
        self.errors, self.has_pick = 0, False

    def __iter__(self) -> Iterator[Puzzle]:
        return self.all() if self.pick is None else picked(self.all(), self.pick)

    def all(self) -> Iterator[Puzzle]:
        for file in self.files:
            for found in scan(file, rules=self.rules):
                if isinstance(found, PuzzleError):
                    if not self.has_pick:  # what follows it is read only to see that no other has its id
                        self.reject(found)
                else:
                    self.has_pick = self.has_pick or found.id == self.pick
                    yield found

    def all_or_exit(self) -> list[Puzzle]:
        """Return the puzzles, for a command that writes nothing if any is bad."""
        puzzles = list(self)
        if self.errors:
            import typer  # a plain `verify` never loads it

            say(f"{plural(self.errors, 'error')}: wrote nothing")
            raise typer.Exit(Status.BAD_INPUT)
        return puzzles

    def reject(self, error: Exception) -> None:
        self.errors += 1
        complain(error)


def picked(puzzles: Iterator[Puzzle], wanted: str) -> Iterator[Puzzle]:
    """Yield the puzzle with this id, or else the one at this position. An id that several have is refused."""
    named, at_position = dict[Puzzle, int](), None
    for position, puzzle in enumerate(puzzles, 1):
        if is_named(puzzle, wanted):
            named.setdefault(puzzle, position)
        at_position = puzzle if str(position) == wanted else at_position
    named = {puzzle: position for puzzle, position in named.items() if puzzle.id == wanted} or named
    if len(named) > 1:
        positions = joined([str(position) for position in named.values()][:5], "or")
        raise UsageError(f"{len(named)} puzzles have the id {quote(wanted)}; pick one by position: {positions}")
    if (found := next(iter(named), at_position)) is None:
        raise UsageError(f"no puzzle has the id or position {quote(wanted)}")
    yield found


def is_named(puzzle: Puzzle, wanted: str) -> bool:
    """Return whether the puzzle has this id.

    A generated id may be given without the tag that stands for its options.
    """
    return puzzle.id == wanted or ("origin" in puzzle.extras and re.sub(OPTIONS_TAG, "", puzzle.id) == wanted)


def read_answer(given: str) -> Any:
    is_file = given == "-" or os.path.isfile(given) or given.lower().endswith((".txt", ".json", ".csv"))
    return typed_value(read_whole(given) if is_file else given)
