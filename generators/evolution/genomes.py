"""Files of genomes: JSON Lines, with one on each line."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.parsing.files import json_values, read_whole
from puzzlesmith.puzzles.records import check_format

from .loop import FORMAT, Genome, Space

BANKS = ("sprite", "rooms", "cave")
BANK = re.compile(r"bank(?:\s*[:#]\s*(\d{1,9}))?")


class Saved(NamedTuple):
    """A record, and its `FILE:LINE`."""

    record: Field
    source: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except PuzzleError as error:
            error.source = error.source or self.source
            raise

    def genome(self, space: Space) -> Genome:
        with self.blamed():
            if (kind := self.record["kind"].name(space.kind)) != space.kind:
                raise self.record["kind"].error(f"this is a {quote(kind)} genome, not a {quote(space.kind)} one")
            return space._read(self.record["genome"])


def load_genomes(source: str | os.PathLike[str], space: Space) -> list[Genome]:
    """Return the genomes in a file, or the shipped ones for "bank". Raises `PuzzleError` for one of another kind."""
    return [each.genome(space) for each in saved_in(source, space.kind)]


def genomes_from(source: Any, space: Space) -> list[Genome]:
    """Return the genomes that a user gives: as `load_genomes` takes them, or one genome itself."""
    if isinstance(source, str | os.PathLike):
        return load_genomes(source, space)
    return [space._read(Field(source, "genome"))]


def saved_in(source: str | os.PathLike[str], kind: str) -> list[Saved]:
    """Return the records in a file, "bank", "bank:N", or a sprite's rule.

    A file may have one such rule on each line.
    """
    if isinstance(source, str) and (bank := BANK.fullmatch(fold(source))):
        if kind not in BANKS:
            raise PuzzleError(f"we ship no bank of {kind} genomes")
        found = saved_in(Path(__file__).with_name(f"{kind}_bank.jsonl"), kind)
        if bank[1] and not 1 <= int(bank[1]) <= len(found):
            raise PuzzleError(f"{source}: the bank's genomes are 1 to {len(found)}")
        return found[int(bank[1]) - 1 : int(bank[1])] if bank[1] else found
    if (
        kind == "sprite"
        and isinstance(source, str)
        and not os.path.exists(source)
        and not re.search(r"[./\\-]", source)
    ):
        return [Saved(Field({"genome": source}), "")]
    found = [Saved(Field(value), place) for place, value in values_in(source, kind)]
    for each in found:
        with each.blamed():
            if isinstance(each.record.value, PuzzleError):
                raise each.record.value
            check_format(each.record["format"], FORMAT)
    if not found:
        raise PuzzleError("the file is empty: it holds no genome", source=os.fspath(source))
    return found


def values_in(source: str | os.PathLike[str], kind: str) -> Iterator[tuple[str, Any]]:
    if kind == "sprite" and os.fspath(source).lower().endswith((".txt", ".csv")):
        lines = enumerate((line.partition("#")[0].strip() for line in read_whole(source).split("\n")), 1)
        return ((f"{source}:{number}", {"genome": line}) for number, line in lines if line)
    return json_values(source)
