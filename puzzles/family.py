"""What a family gives the common code that reads and writes files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from .facts import Teller
from .fields import Field
from .puzzle import Fault, Puzzle, Unchecked
from .registry import Registry

if TYPE_CHECKING:
    from .text_form import Page
    from .worlds import World

# One puzzle of a file, cut out but not yet read: its first line's number, and the call that reads it.
Passage: TypeAlias = tuple[int, Callable[[], "Puzzle | World"]]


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
    """Our own text form. `shown_by` tells a line that only this family has, so that one puzzle needs no heading.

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


@dataclass(frozen=True)
class Family:
    """`read` makes a puzzle from the family's own keys of a record, which are listed in `keys`.

    `misplaced` are keys that people put at the top by mistake, each with the key under which it belongs.
    """

    read: Callable[[Field], Puzzle]
    keys: tuple[str, ...]
    misplaced: Mapping[str, str] = field(default_factory=dict)
    text_form: TextForm | None = None
    json_formats: tuple[JsonFormat, ...] = ()
    text_formats: tuple[TextFormat, ...] = ()
    writers: Mapping[str, Writer] = field(default_factory=dict)
    rule_sets: tuple[str, ...] = ()
    teller: Teller | None = None  # if its puzzles can be explained
    quiz: str | None = None  # its `Quiz`, as "module:name", if they can be put in a dataset
    read_back: Callable[[Any], Iterator[Fault]] | None = None  # checks a puzzle's words, if players read any


FAMILIES: Registry[Family] = Registry("puzzlesmith.puzzles")


def teller_for(puzzle: Puzzle) -> Teller:
    if (teller := FAMILIES[puzzle.family].teller) is None:
        raise puzzle._error(f"{puzzle.family} puzzles cannot be explained")
    return teller


def require_true_words(puzzle: Puzzle) -> None:
    """Raise `PuzzleError` if what players would read is not what the puzzle's clues say."""
    read_back = FAMILIES[puzzle.family].read_back
    for fault in read_back(puzzle) if read_back else ():
        if not isinstance(fault, Unchecked):
            raise puzzle._error(f"{fault.places[0]}: {fault.message}")
