"""Remembering millions of fingerprints in little memory."""

from __future__ import annotations

import errno
import sqlite3
import weakref
from collections.abc import Iterable

MAX_IN_MEMORY = 20_000


class FingerprintSet:
    """A set of keys, each with a note. Past `MAX_IN_MEMORY` they move to a temporary file, which SQLite deletes."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self.held: dict[str, str] = {}
        self.spilled: sqlite3.Connection | None = None
        for key in keys:
            self.add(key)

    def get(self, key: str) -> str | None:
        """Return the key's note, or None if the key is absent."""
        if key in self.held or not self.spilled:
            return self.held.get(key)
        row = self.spilled.execute("SELECT note FROM keys WHERE key = ?", (key,)).fetchone()
        return None if row is None else bytes(row[0]).decode(errors="surrogatepass")

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.get(key) is not None

    def add(self, key: str, note: str = "") -> None:
        self.held[key] = note
        if len(self.held) < MAX_IN_MEMORY:
            return
        try:
            if not self.spilled:
                self.spilled = sqlite3.connect("", check_same_thread=False)
                weakref.finalize(self, self.spilled.close)
                self.spilled.executescript(
                    "PRAGMA journal_mode = OFF; CREATE TABLE keys (key PRIMARY KEY, note) WITHOUT ROWID"
                )
            with self.spilled:
                rows = ((held_key, text.encode(errors="surrogatepass")) for held_key, text in sorted(self.held.items()))
                self.spilled.executemany("INSERT OR REPLACE INTO keys VALUES (?, ?)", rows)
        except sqlite3.Error as error:
            raise OSError(errno.ENOSPC, str(error), "the temporary folder") from None
        self.held.clear()
