"""How a family describes the file formats that it reads and writes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from .pages import Page
from .parsing.fields import Field
from .puzzle import Puzzle

# One puzzle of a file, cut out but not yet read: its first line's number, and the call that reads it.
Passage: TypeAlias = tuple[int, Callable[[], Puzzle]]


@dataclass(frozen=True)
class JsonFormat:
    """Another tool's JSON: an object without `family`, known by its keys."""

    matches: Callable[[Field], bool]
    read: Callable[[Field], Puzzle]


@dataclass(frozen=True)
class TextFormat:
    """Another tool's file that is not JSON, known by a line near its start. `split` gets numbered lines."""

    matches: Callable[[str], bool]
    split: Callable[[Iterable[tuple[int, str]]], Iterator[Passage]]


@dataclass(frozen=True)
class TextForm:
    """Our own text form. `shown_by` recognizes a line that only this family has, so a lone puzzle needs no heading.

    A `tabular` form may have been saved from a spreadsheet, with its settings in cells.
    """

    shown_by: Callable[[str], bool]
    read: Callable[[Page], Puzzle]
    tabular: bool = False


@dataclass(frozen=True)
class Writer:
    """A format to convert to. `write` raises `PuzzleError` rather than change the puzzle.

    `keeps` names the labels that survive: `id`, `notes`, `solution`, or a key of `extras`. `caution` says how the
    format's own tool may judge the puzzle otherwise than we do, or is empty.
    """

    write: Callable[[Any], str]
    keeps: tuple[str, ...] = ()
    caution: Callable[[Any], str] = lambda puzzle: ""
