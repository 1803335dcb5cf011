"""The spellings of version 0.1.0, in which a family was three separate parts. They keep working."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .family import ReadableFamily
from .file_formats import JsonFormat, TextForm, TextFormat, Writer
from .parsing.fields import Field
from .puzzle import Puzzle


@dataclass(frozen=True)
class PuzzleFamily:
    """A module's `PUZZLES`. `teller` and `quiz` took private types, and are now ignored."""

    read: Callable[[Field], Puzzle]
    keys: tuple[str, ...]
    misplaced: Mapping[str, str] = field(default_factory=dict)
    text_form: TextForm | None = None
    json_formats: tuple[JsonFormat, ...] = ()
    text_formats: tuple[TextFormat, ...] = ()
    writers: Mapping[str, Writer] = field(default_factory=dict)
    rule_sets: tuple[str, ...] = ()
    teller: object = None
    quiz: str | None = None


class ReleasedReader(ReadableFamily[Any]):
    """Presents a module's `PUZZLES` as a family."""

    def __init__(self, module: Any) -> None:
        self.puzzles: PuzzleFamily = module.PUZZLES
        for name in "keys", "misplaced", "text_form", "json_formats", "text_formats", "writers", "rule_sets":
            setattr(self, name, getattr(self.puzzles, name))

    def read(self, record: Field) -> Puzzle:
        return self.puzzles.read(record)
