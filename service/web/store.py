"""Jobs and their records, in SQLite. Each record is committed with its job's progress, so a crash tears nothing."""

from __future__ import annotations

import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from puzzlesmith.generators import Item
from puzzlesmith.puzzles import dumps

VERSION = 1
APPLICATION = int.from_bytes(b"Pzsm", "big")
UNFINISHED = "('queued', 'running')"
SCHEMA = f"""
BEGIN;
CREATE TABLE jobs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    request TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued',
    made INTEGER NOT NULL DEFAULT 0,
    next_index INTEGER NOT NULL,
    error TEXT
);
CREATE TABLE records (
    job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    score REAL NOT NULL,  -- 0 unless the pack is a ramp
    position INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (job, score, position)
);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Unusable(Exception):
    """The file cannot hold this server's jobs."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path

    def prepare(self) -> None:
        try:
            with self.session() as db:
                mark, version = (
                    db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version")
                )
                if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    db.execute("PRAGMA journal_mode = WAL")
                    db.executescript(SCHEMA)
                elif mark != APPLICATION:
                    raise Unusable(f"{self.path} is some other program's database")
                elif version > VERSION:
                    raise Unusable(f"{self.path} is newer than this version reads; upgrade Puzzlesmith")
        except sqlite3.Error as error:
            raise Unusable(f"{self.path}: {error}") from None

    @contextmanager
    def session(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA foreign_keys = ON")
            yield db

    def add(self, order: dict[str, Any]) -> str:
        with self.session() as db:
            row = (secrets.token_hex(8), json.dumps(order), order["start"])
            db.execute("INSERT INTO jobs (id, request, next_index) VALUES (?, ?, ?)", row)
        return row[0]

    def find(self, condition: str, *values: object) -> list[sqlite3.Row]:
        with self.session() as db:
            return db.execute(f"SELECT * FROM jobs WHERE {condition} ORDER BY number", values).fetchall()

    def job(self, id: str) -> sqlite3.Row | None:
        return next(iter(self.find("id = ?", id)), None)

    def unfinished(self) -> list[sqlite3.Row]:
        return self.find(f"state IN {UNFINISHED}")

    def move(self, id: str, state: str, error: str | None = None) -> None:
        """Set the job's state, unless it has already ended."""
        with self.session() as db:
            db.execute(
                f"UPDATE jobs SET state = ?, error = ? WHERE id = ? AND state IN {UNFINISHED}", (state, error, id)
            )

    def delete(self, id: str) -> None:
        with self.session() as db:
            db.execute("DELETE FROM jobs WHERE id = ?", (id,))

    def fingerprints(self, job: sqlite3.Row) -> Iterator[str]:
        with self.session() as db:
            yield from (row[0] for row in db.execute("SELECT fingerprint FROM records WHERE job = ?", (job["number"],)))

    def append(self, job: sqlite3.Row, made: int, items: Sequence[Item], ramp_key: str | None) -> bool:
        """Add items after the `made` others. Return False, adding none, if the job has ended or has more by now."""
        with self.session() as db:
            progress = (made + len(items), items[-1].puzzle.extras["origin"]["index"] + 1, job["number"], made)
            update = "UPDATE jobs SET made = ?, next_index = ? WHERE number = ? AND made = ? AND state = 'running'"
            if not db.execute(update, progress).rowcount:
                return False
            for position, puzzle in enumerate((item.puzzle for item in items), made):
                score = puzzle.extras["difficulty"][ramp_key] if ramp_key else 0
                row = (job["number"], score, position, puzzle.extras["fingerprint"], dumps(puzzle))
                db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?)", row)
        return True

    def pack(self, job: sqlite3.Row, most: int, skip: int = 0) -> Iterator[bytes]:
        """Yield the records that it had made by then, a page at a time, so that a slow reader holds no lock."""
        page = """SELECT score, position, line FROM records
                  WHERE job = ? AND (score, position) > (?, ?) AND position < ?
                  ORDER BY score, position LIMIT ? OFFSET ?"""
        after, sent = (-1.0, -1), 0
        while sent < min(most, job["made"] - skip):
            with self.session() as db:
                bounds = (min(200, most - sent), 0 if sent else skip)
                rows = db.execute(page, (job["number"], *after, job["made"], *bounds)).fetchall()
            if not rows:
                raise LookupError("the job was deleted during its download")  # which must not look complete
            yield "".join(f"{row['line']}\n" for row in rows).encode()
            after, sent = (rows[-1]["score"], rows[-1]["position"]), sent + len(rows)
