"""One puzzle in our text form: its heading, settings and lines."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from .errors import printable
from .parsing.fields import Field, fold
from .puzzle import Puzzle

SETTING = re.compile(r"([a-z_]{2,})\s*[:=]\s*(.*)", re.IGNORECASE)


@dataclass
class Page:
    """One puzzle's numbered lines, below its heading. `verbatim` has them unstripped, with blanks and comments."""

    family: str = ""
    id: str = ""
    first: int = 0
    lines: list[tuple[int, str]] = field(default_factory=list)
    size: int = 0
    headed: bool = False
    verbatim: list[tuple[int, str]] = field(default_factory=list)

    def take(self, key: str) -> list[Field]:
        """Remove the lines that set this key, and return their values."""
        found = [(line, SETTING.fullmatch(line[1])) for line in self.lines]
        own = {line[0]: match[2] for line, match in found if match and fold(match[1]) == key}
        self.lines = [line for line in self.lines if line[0] not in own]
        return [Field(value, f"line {number}") for number, value in own.items()]

    def setting(self, key: str) -> Field:
        """Remove the line that sets this key, and return its value, which may be absent."""
        given = self.take(key)
        for each in given:
            if not each.value and key not in ("id", "solution"):
                raise each.error(f"{key} needs its value on the same line")
        given = [each for each in given if each.value]
        if len(given) > 1:
            raise given[1].error(f"{key} is given twice")
        return given[0] if given else Field(None, key)

    def refuse_settings(self, keys: Collection[str]) -> None:
        """Raise `PuzzleError` if a setting is left. Call this after taking every known one."""
        for number, line in self.lines:
            if match := SETTING.fullmatch(line):
                Field(match[1], f"line {number}").word(["id", "notes", "solution", *keys])


def written(puzzle: Puzzle, body: Iterable[str]) -> str:
    """Return the puzzle in the text form: its heading, notes and solution, and then the body."""
    lines = [f"{puzzle.family} {printable(puzzle.id)}", *(f"notes: {printable(n)}" for n in puzzle.notes.splitlines())]
    lines += [f"solution: {puzzle.answer_text(puzzle.solution)}"] if puzzle.solution else []
    return "\n".join(line.rstrip() for line in (*lines, *body))
