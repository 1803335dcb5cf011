"""The `convert` command's flags for datasets, which are `to_entry`'s keywords, and the folder for its pictures."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.parsing.json_text import json_line
from puzzlesmith.puzzles.quiz import ANSWER_FORMS, LAYOUTS

from . import printing
from .console import UsageError
from .output import Output


def word_among(words: Sequence[str], name: str) -> Callable[[str | None], str | None]:
    return lambda given: given and Field(given, name).word(words)


Layout = Annotated[
    str | None,
    typer.Option(
        metavar="HOW",
        callback=word_among(LAYOUTS, "layout"),
        help="How a question shows its puzzle: list (the default), ascii, or picture, for which -o is a folder.",
    ),
]
Answers = Annotated[
    str | None,
    typer.Option(
        metavar="FORM",
        callback=word_among(ANSWER_FORMS, "answers"),
        help="How a question wants a panel's line: places (the default) or moves.",
    ),
]
Several = Annotated[bool | None, typer.Option("--several", help="Let a dataset have puzzles with several answers.")]
Measures = Annotated[
    bool | None,
    typer.Option("--measures/--no-measures", help="Whether entries have their effort and techniques. Default: yes."),
]


class PictureFolder:
    """A folder that Hugging Face `datasets` loads as an "imagefolder"."""

    def __init__(self, name: str, force: bool) -> None:
        if name == "-" or Path(name).suffix in (".json", ".jsonl", ".gz"):
            raise UsageError("a dataset with pictures is many files; name a folder for them with -o")
        printing.require_typst()
        self.path, self.force = Path(name), force
        self.metadata = str(self.path / "metadata.jsonl")

    def with_picture_written(self, line: str, number: int) -> str:
        """Write the entry's picture, and return its line with the file's name in place of the SVG."""
        entry = json.loads(line)
        # With the fingerprint in its name, a run that fails leaves no old entry beside another puzzle's picture.
        name = f"{number:06}-{entry['metadata']['fingerprint'][-8:]}.png"
        with Output(str(self.path / name), self.force) as out:
            out.write_bytes(printing.png(entry.pop("svg")))
        return json_line({"file_name": name} | entry)
