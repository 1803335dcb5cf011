"""Reading any supported file, a puzzle at a time."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .errors import PuzzleError
from .formats.passages import read_passages
from .parsing.fields import Field
from .parsing.files import Source
from .puzzle import Puzzle
from .records import from_record, is_world
from .registry import FAMILIES

if TYPE_CHECKING:
    from .worlds import World


def load(source: Source, *, rules: str | None = None) -> Iterator[Puzzle]:
    """Yield the puzzles in a file: a path, "-" for standard input, or an open file.

    The format is told from the content. `rules` names a rule set to use instead of each puzzle's own.
    Raises `PuzzleError` on reaching a bad record; `scan` carries on instead.
    """
    for found in scan(source, rules=rules):
        if isinstance(found, PuzzleError):
            raise found
        yield found


def loads(text: str | bytes, *, rules: str | None = None) -> Iterator[Puzzle]:
    """Yield the puzzles in this text, as `load` does for a file."""
    return load(io.BytesIO(text.encode(errors="replace") if isinstance(text, str) else text), rules=rules)


def scan(source: Source, *, rules: str | None = None) -> Iterator[Puzzle | PuzzleError]:
    """Yield the puzzles in a file, with an error in place of each bad record, so that one never stops the rest."""
    for found in records_in(source, rules):
        if isinstance(found, Puzzle | PuzzleError):
            yield found
            continue
        yield from (puzzle.with_rules(rules or "") for puzzle in found.puzzles)
        if not found.puzzles:
            yield PuzzleError(
                "this world has no puzzles; to draw or convert it, use the world command", source=found.source
            )


def rule_sets() -> list[str]:
    return [each for family in FAMILIES.all() for each in family.rule_sets]


def rule_set_named(name: str) -> str:
    return Field(Field(name, "rules").name().removesuffix("/1"), "rules").word(rule_sets())


def records_in(source: Source, rules: str | None = None) -> Iterator[Puzzle | World | PuzzleError]:
    """Yield what `scan` does, but each world whole."""
    rule_set = None if rules is None else rule_set_named(rules)
    for found in read_passages(source, read_record):
        yield found.with_rules(rule_set) if rule_set and isinstance(found, Puzzle) else found


def read_record(value: Any) -> Puzzle | World:
    if not is_world(value):
        return from_record(value)
    from .worlds.record import read_world  # most files have no world, and need not wait for this

    return read_world(value)
