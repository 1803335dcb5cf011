"""Rewriting a file of puzzles in place, which is allowed only where nothing that it holds would be lost."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.formats.passages import begins_a_puzzle
from puzzlesmith.puzzles.formats.text_form import COMMENT
from puzzlesmith.puzzles.loading import records_in
from puzzlesmith.puzzles.pages import SETTING
from puzzlesmith.puzzles.parsing.json_stream import STRING
from puzzlesmith.puzzles.parsing.lines import numbered_lines
from puzzlesmith.puzzles.worlds import World

from .console import UsageError

TRAILING_COMMENT = re.compile(r"(?:^|[\s,\]}])(?://|/\*|# )")


def refuse_losses(file: str, lost_of: Callable[[int, Puzzle], Iterable[str]]) -> None:
    """Raise an error if rewriting the file would drop anything.

    `lost_of` takes a puzzle's position, from 1, and the puzzle, and names what the command would drop of it.
    """
    for lost in losses(file, lost_of):
        raise UsageError(f"{file} is an input too, and would lose {lost}; write to another file")


def losses(file: str, lost_of: Callable[[int, Puzzle], Iterable[str]]) -> Iterator[str]:
    for position, found in enumerate(records_in(file), 1):
        if isinstance(found, World):
            yield "all of its world but the puzzles"
        elif isinstance(found, Puzzle) and (
            lost := ["question"] if found.dataset_entry else list(lost_of(position, found))
        ):
            yield f"the {', '.join(lost)} at {found.source}"
    with open(file, "rb") as stream:
        begun = False
        for number, line in numbered_lines(stream):
            if COMMENT.match(text := line.strip()) or TRAILING_COMMENT.search(re.sub(STRING, '""', line)):
                yield f"the comment on line {number}"
            elif text and not begun and not (begun := begins_a_puzzle(text)) and not SETTING.fullmatch(text):
                yield f"the title on line {number}"
