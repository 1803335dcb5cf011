"""Where themes come from: our own files, a setter's file, and the everyday catalogue of zebra puzzles."""

from __future__ import annotations

import json
import os
import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from puzzlesmith.puzzles.errors import PuzzleError
from puzzlesmith.puzzles.parsing.fields import Field, fold, suggestion
from puzzlesmith.puzzles.parsing.files import json_in, read_whole
from puzzlesmith.puzzles.parsing.toml_text import toml_in
from puzzlesmith.puzzles.riddle.reader.lists import bare, items_in

from .theme import Theme, read_theme
from .theme_names import FOLDER, STREET, theme_names


@cache
def built_in(name: str) -> Theme:
    if name == STREET:
        return street()
    return read_theme(Field(tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))))


def theme_for(option: Any) -> Theme:
    """Return the theme for the value that `read_theme_option` gave."""
    return built_in(option) if isinstance(option, str) else read_theme(Field(option))


def read_theme_option(field: Field) -> Any:
    """Return the name of one of our themes, or a setter's whole theme as JSON. A pack's `origin` keeps that."""
    if isinstance(field.value, str) and fold(field.value) in theme_names():
        return fold(field.value)
    if not isinstance(field.value, str | os.PathLike):
        read_theme(field)
        return field.value
    if not Path(field.value).exists() and not re.search(r"[./\\]", str(field.value)):
        raise field.error(f"no theme or file has this name; {suggestion(str(field.value), theme_names())}")
    try:
        read_theme(Field(value := table_in(read_whole(field.value))))
    except PuzzleError as error:
        error.source = os.fspath(field.value)
        raise
    return value


def table_in(text: str) -> Any:
    """Return the table in a theme's file: JSON, TOML, or lines such as "pets: cat, dog, fish"."""
    if text.lstrip().startswith("{"):
        return json_in(text.encode())
    if re.search(r"(?m)^\s*(?:\[|[\w\"' ]+=\s*[\"'\[])", text):
        return json.loads(json.dumps(toml_in(text), default=str))  # a date is text here
    lists: dict[str, list[str]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            plain = line.replace("**", "").strip().lstrip("-*• ").removesuffix(".")
            name, colon, items = map(str.strip, plain.partition(":"))
            if not (colon and (entries := items_in(items, is_sure=True))) or name in lists:
                raise PuzzleError(
                    'expected a list with a name of its own, such as "pets: cat, dog, fish"', f"line {number}"
                )
            lists[name] = list(map(bare, entries))
    return {"lists": lists}


def street() -> Theme:
    """Return the theme of a zebra puzzle: the everyday catalogue's lists, in a row of houses."""
    catalogue = json.loads(files("puzzlesmith.puzzles.riddle").joinpath("everyday.json").read_text(encoding="utf-8"))
    # "Plays" is a kind of book, but a reader would take it for the verb in "plays tennis".
    lists = {
        each["name"].capitalize(): {key: each[key] for key in ("who", "does", "does_not") if key in each}
        | {"entries": [name for name in each["blocks"] if name != "plays"]}
        for each in catalogue["themes"]
    }
    story = "There are {count} houses in a row, numbered 1 to {size} from left to right, and one person lives in each."
    row = {"name": "houses", "verb": "lives", "verb_not": "does not live"}
    task = "Use the clues to find the house for each entry on the lists."
    return read_theme(Field({"story": story, "task": task, "noun": "person", "lists": lists, "row": row}))
