"""What the studio asks about a pack, in a worker: its pictures, its audit, and the files that it can become."""

from __future__ import annotations

import base64
import io
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from puzzlesmith.generators import audit
from puzzlesmith.puzzles import Puzzle, PuzzleError, dumps, from_record, to_record
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.registry import family_of
from puzzlesmith.puzzles.worlds.record import read_world
from puzzlesmith.solvers import effort, to_entry, verify
from puzzlesmith.solvers.players_copy import players_copy

from ...books.book import make_book
from ...books.options import BookOptions
from ...books.pictures import file_stems, pictures_of
from ...books.typesetting import Warn
from ...kit.page import pack_page, world_page
from ..bodies import USUAL_SECONDS, Body
from ..operations import Reply, as_json
from ..requests import object_in
from .editing import picture_of

MEASURES = ("effort", "grade")


class Records(Body):
    records: list[dict[str, Any]]

    def puzzles(self) -> list[Puzzle]:
        """Return the puzzles. An error in one names its place in the pack."""
        found = []
        for number, record in enumerate(self.records, 1):
            try:
                found.append(from_record(record).with_labels(source=f"puzzle {number}"))
            except PuzzleError as error:
                raise PuzzleError(f"puzzle {number}: {error}") from None
        return found


class Pictures(Records):
    solutions: bool = False


class Export(Records):
    to: Literal["players", "page", "world", "book", "pictures", "dataset"]
    title: str = "Puzzles"
    hints: bool = False
    traces: bool = False
    book: dict[str, Any] = {}  # noqa: RUF012 (Pydantic copies it)


def drawing(body: bytes) -> Reply:
    """Return each puzzle's picture."""
    given = Pictures.read(object_in(body))
    return as_json([picture_of(each, each.solution if given.solutions else None) for each in given.puzzles()])


def auditing(body: bytes) -> Reply:
    """Return the audit of the last record, with its verdict and effort. One before it is that of its series.

    A unique puzzle that states no solution is given one, and comes back as `record`.
    """
    *before, puzzle = Records.read(object_in(body)).puzzles()
    report = verify(puzzle, timeout=USUAL_SECONDS)
    told: dict[str, Any] = {"verdict": report.verdict, "fingerprint": puzzle.fingerprint}
    if report.verdict == "unique":
        if puzzle.solution is None:
            told["record"] = to_record(puzzle := puzzle.with_labels(solution=report.solutions[0]))
        *_, finding = audit(io.StringIO("\n".join(map(dumps, [*before, puzzle]))), timeout=USUAL_SECONDS)
        told |= {key: finding.to_json()[key] for key in ("passed", "faults", "unchecked")}
    with suppress(PuzzleError, TimeoutError):
        told |= {key: own for key, own in effort(puzzle, timeout=USUAL_SECONDS).to_json().items() if key in MEASURES}
    return as_json(told)


def exporting(body: bytes) -> Reply:
    """Return the pack as a `file`, in base64, with the `warnings` that a setter should read."""
    given, warnings = Export.read(object_in(body)), list[str]()
    try:
        file = exported(given, warnings.append)
    except PuzzleError as error:  # a route's reply would leave out which puzzle it is
        raise PuzzleError(str(error)) from None
    return as_json({"file": base64.b64encode(file).decode(), "warnings": warnings})


def exported(given: Export, warn: Warn) -> bytes:
    if given.to == "world":
        return as_file(world_page(given.title, read_world(given.records[0]), USUAL_SECONDS, hints=given.hints))
    puzzles = given.puzzles()
    for puzzle in (each for each in puzzles if "origin" not in each.extras):
        for doubt in family_of(puzzle).word_faults(puzzle):
            warn(f"in {puzzle.source}, {doubt.message}")
    match given.to:
        case "players":
            return as_file(dumps(players_copy(each, USUAL_SECONDS)) for each in puzzles)
        case "page":
            return as_file(pack_page(given.title, puzzles, USUAL_SECONDS, hints=given.hints))
        case "dataset":
            return as_file(json_line(to_entry(each, trace=given.traces, timeout=USUAL_SECONDS)) for each in puzzles)
        case "pictures":
            return zipped_pictures(puzzles, warn)
    chosen = {key: value for key, value in given.book.items() if key in BookOptions.__dataclass_fields__}
    return make_book(puzzles, replace(BookOptions(**chosen), title=given.title), timeout=USUAL_SECONDS, warn=warn)


def as_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def zipped_pictures(puzzles: Sequence[Puzzle], warn: Warn) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for puzzle, stems in zip(puzzles, file_stems(puzzles), strict=True):
            for stem, picture in zip(stems, pictures_of(puzzle, USUAL_SECONDS, warn), strict=True):
                archive.writestr(f"{stem}.svg", picture.encode(errors="replace"))
    return file.getvalue()
