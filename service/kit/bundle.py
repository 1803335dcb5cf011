"""Joining JavaScript modules into one.

A real bundler would need Node on every user's machine, or its output in the repository. Our modules only import names
from each other, and no two define the same one, so they are simply put one after another. Their comments, which hold
their types, would be a fifth of the download and are left out.
"""

from __future__ import annotations

import json
import re
from pathlib import Path

from .tables import tables

SOURCE = Path(__file__).with_name("src")
TABLES = SOURCE / "tables.js"  # it has no file: Python writes it
IMPORT = re.compile(r'^import (?:\{[\w\s,]*\} from )?"(\.[\w./-]+)";\n', re.MULTILINE)
COMMENT_LINES = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)


def bundled(entry: Path) -> str:
    """Return one module that holds the entry and all that it imports, and exports what the entry does."""
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in texts:
            text = tables_module() if path == TABLES.resolve() else path.read_text("utf-8")
            for address in IMPORT.findall(text):
                add((path.parent / address).resolve())
            texts[path] = COMMENT_LINES.sub("", IMPORT.sub("", text))

    add(entry.resolve())
    *imported, own = texts.values()
    return "\n".join([*(re.sub(r"(?m)^export ", "", text) for text in imported), own])


def tables_module() -> str:
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in tables().items())
