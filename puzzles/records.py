"""Our own record: the keys that every family shares, around the family's own."""

from __future__ import annotations

import json
import re
from copy import deepcopy
from difflib import get_close_matches
from typing import Any

from .errors import PuzzleError, quote
from .parsing.fields import Field, fold, suggestion
from .parsing.json_stream import decode
from .parsing.json_text import listed
from .plugins import LOADING_HINT
from .puzzle import DERIVED_KEYS, Puzzle, PuzzleLike, as_puzzle
from .registry import FAMILIES, family_of

FORMAT = "puzzlesmith/1"
SHARED_KEYS = ("format", "family", "id", "notes", "solution")


def from_record(record: Any) -> Puzzle:
    """Return the puzzle in a parsed JSON object: one of our records, or another tool's that we know."""
    root = Field(record)
    if not isinstance(record, dict):
        raise root.expected("a puzzle, which is a JSON object")
    if isinstance(inner := record.get("metadata"), dict) and "question" in record and not is_ours(root):
        return in_entry(Field(inner, "metadata")["puzzle"]).with_labels(dataset_entry=record)
    name = family = ""
    try:
        name = root["id"].label() or root["name"].label()
        check_format(root["format"])
        family = family_name_in(root)
        for foreign in () if is_ours(root) else FAMILIES[family].json_formats:
            if foreign.matches(root):
                return foreign.read(root).with_labels(id=name)
        return read_own(root, family).with_labels(id=name)
    except PuzzleError as error:
        error.id, error.family = name, family
        raise


def in_entry(field: Field) -> Puzzle:
    """Return the puzzle in a dataset's entry, which holds its record as a string."""
    try:
        record, _ = decode(field.text())
    except json.JSONDecodeError:
        record = None
    if not isinstance(record, dict) or "question" in record:
        raise field.expected("a puzzle's record, in JSON")
    return from_record(record)


def to_record(puzzle: PuzzleLike) -> dict[str, Any]:
    """Return the puzzle as one of our records, ready for `json.dumps`."""
    return deepcopy(record_view(puzzle))


def record_view(puzzle: PuzzleLike) -> dict[str, Any]:
    """Return the record, sharing the puzzle's own `extras`: for writing out, not for keeping."""
    puzzle = as_puzzle(puzzle)
    record: dict[str, Any] = {"format": FORMAT, "family": puzzle.family}
    if puzzle.id:
        record["id"] = puzzle.id
    if puzzle.notes:
        record["notes"] = puzzle.notes
    record.update(puzzle.record_fields())
    if puzzle.solution is not None:
        record["solution"] = listed(puzzle.solution)
    return record | {key: value for key, value in puzzle.extras.items() if key not in record}


def check_format(field: Field, newest: str = FORMAT) -> None:
    name, _, known = newest.partition("/")
    version = re.fullmatch(rf"{name}/([1-9]\d{{0,8}})", field.name(newest))
    if not version:
        raise field.expected(quote(newest))
    if int(version[1]) > int(known):
        raise field.error(f"{quote(field.value)} is newer than this version reads; upgrade Puzzlesmith")


def is_ours(root: Field) -> bool:
    return root["family"].present or root["format"].present


def family_name_in(root: Field) -> str:
    """Return the family that the record names or, for a hand-made one, that its keys show."""
    if root["family"].present:
        if (name := root["family"].name()) in FAMILIES:
            return name
        cause = f"unknown value {quote(root['family'].value)}; {suggestion(name, FAMILIES.names())}"
        raise root["family"].error(cause if cause.endswith("?") else f"{cause}. {LOADING_HINT}")
    shared = {name: sum(root[key].present for key in FAMILIES[name].keys) for name in FAMILIES.names()}
    for name in shared:
        if not is_ours(root) and any(foreign.matches(root) for foreign in FAMILIES[name].json_formats):
            return name
    likeliest = max(shared, key=shared.__getitem__)
    if not shared[likeliest]:
        raise root.error('this object is not a puzzle: it has no "family", and no keys of one')
    return likeliest


def read_own(root: Field, name: str) -> Puzzle:
    family = FAMILIES[name]
    known = (*SHARED_KEYS, *family.keys)
    root.once_each(known)
    extras = {key: value for key, value in root.mapping().items() if fold(key) not in known}
    # Other keys are the user's and are kept, but a near miss such as "clue" would drop every clue.
    absent = [key for key in (*family.keys, "solution") if not root[key].present]
    for key in extras:
        if home := family.misplaced.get(fold(key)):
            raise root.error(f"{quote(key)} belongs in {quote(home)}, and would be ignored where it is")
        if key not in DERIVED_KEYS and (close := get_close_matches(fold(key)[:40], absent, n=1, cutoff=0.8)):
            raise root.error(f"unknown key {quote(key)}; did you mean {quote(close[0])}?")
    puzzle, brought = family.read(root), root["solution"]
    if (own := family_of(puzzle)) is not family:  # it is a tiling or a logic grid, whose keys are no longer the user's
        extras = {key: value for key, value in extras.items() if fold(key) not in own.keys}
    if puzzle.unique_up_to:
        extras = {key: value for key, value in extras.items() if fold(key) != "unique"}
    with brought.blamed():
        solution = puzzle.read_answer(brought.value) if brought.present else None
    notes = [root["notes"].label(), *(remark for key in family.keys for remark in root[key].remarks())]
    return puzzle.with_labels(notes="\n".join(filter(None, notes)), solution=solution, extras=extras)


def is_world(value: Any) -> bool:
    return isinstance(value, dict) and str(Field(value)["format"].value).lower().startswith("puzzlesmith-world")
