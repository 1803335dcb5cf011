"""The names of our own themes. Flags need them before any grid is asked for, so this imports nothing slow."""

from __future__ import annotations

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("themes")
STREET = "street"  # that of zebra puzzles, which is made from the everyday catalogue


@cache
def theme_names() -> tuple[str, ...]:
    return (*sorted(file.stem for file in FOLDER.glob("*.toml")), STREET)
