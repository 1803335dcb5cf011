"""The public corpus of puzzles that people made, read in place. It is not part of this project."""

from __future__ import annotations

import csv
import gzip
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from puzzlesmith.puzzles import load, loads
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.witness import Panel

FOLDER = Path(os.environ.get("PUZZLESMITH_CORPUS") or Path(__file__).resolve().parents[3] / "shared" / "corpus")
PLAIN_FEATURES = {"square", "star", "poly", "triangle", "dot1", "dot4", "gap1"}
MOVES = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}


class Case(NamedTuple):
    """A panel and what is known of it. `verdict` may be "solvable", or empty where nothing is known."""

    panel: Panel
    verdict: str
    count: int | None = None  # type: ignore[assignment]
    line: tuple[str, ...] = ()
    features: frozenset[str] = frozenset()

    @property
    def plain(self) -> bool:
        return self.features <= PLAIN_FEATURES


def rows_beside(name: str, table: str) -> Iterator[tuple[Panel, dict[str, str]]]:
    with open(FOLDER / table, newline="") as file:
        for panel, row in zip(load(FOLDER / name), csv.DictReader(file), strict=True):
            assert isinstance(panel, Panel) and panel.id == row.get("id", "")
            yield panel, row


def site_cases() -> Iterator[Case]:
    for panel, row in rows_beside("witnesspuzzles.jsonl.gz", "witnesspuzzles.csv"):
        count = int(row["count"]) if row["count"] else None
        yield Case(panel, row["verdict"], count, places_of(panel, row["line"]), frozenset(row["features"].split()))


def windmill_cases() -> Iterator[Case]:
    for panel, row in rows_beside("windmill.txt", "windmill.csv"):
        yield Case(panel.with_labels(id=f"line {row['line']}"), row["verdict"])


def riddle_cases() -> Iterator[tuple[Riddle, dict[str, str]]]:
    """Yield each riddle, with its `verdict`, and a `block` that has this `pad` in every solution."""
    with open(FOLDER / "riddles.csv", newline="") as file:
        for riddle, row in zip(load(FOLDER / "riddles.jsonl.gz"), csv.DictReader(file), strict=True):
            assert isinstance(riddle, Riddle) and riddle.id == row["id"]
            yield riddle, row


def prose_cases() -> list[dict[str, Any]]:
    """Return each logic puzzle in English: its `id`, `source`, `text`, published `groups`, and `ordered`."""
    with gzip.open(FOLDER / "logic-prose.jsonl.gz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def places_of(panel: Panel, line: str) -> tuple[str, ...]:
    """Return the places of a line that the table gives as its start's x and y, and then moves of one lattice step."""
    if not line:
        return ()
    x, y, *moves = line.split()
    points = [(int(x), int(y))]
    for move in "".join(moves):
        points.append((points[-1][0] + MOVES[move][0], points[-1][1] + MOVES[move][1]))
    return tuple(f"{x % panel.board.columns},{y}" for x, y in points)  # type: ignore[union-attr]


def player_cases() -> Iterator[tuple[Panel, float]]:
    """Yield each of The Windmill's panels with its hardness, which rises as fewer players solved it."""
    with gzip.open(FOLDER / "windmill-players.jsonl.gz", "rt") as file:
        for row in map(json.loads, file):
            (panel,) = loads(row["code"])
            assert isinstance(panel, Panel)
            yield panel.with_labels(id=row["id"]), row["hardness"]
