"""Reading one clue that a setter has typed for a riddle or a logic grid, and saying it back."""

from __future__ import annotations

import re

from ..errors import PuzzleError
from .clues import Clue
from .grid import plain_words
from .grid.logic_grid import LogicGrid
from .inscriptions import Reader
from .reader.clue_reader import ClueReader
from .reader.reading_back import clue_in
from .riddle import Riddle
from .sentences import plain_speaker


def clues_in(riddle: Riddle, text: str) -> tuple[Clue, ...]:
    """Return the clues that the text states. Raises `PuzzleError` unless it has just one reading."""
    if isinstance(riddle, LogicGrid):
        return (clue_in(text, ClueReader(riddle)),)
    reader, clues = Reader(riddle), list[Clue]()
    for part in [text] if reader.readings(text) else re.split(r"(?<=[.!])\s+", text.strip()):
        readings = reader.readings(part)
        if len(readings) > 1:
            raise PuzzleError("this can be read in two ways; say it more plainly")
        if not readings:
            raise PuzzleError("we cannot read this. Pick the clue from the menus, and then reword it")
        clues += readings.pop()
    for name in (name for clue in clues for name in clue.of if name in reader.bad_names):
        raise PuzzleError(f'it speaks of "{name}", which {reader.bad_names[name]}')
    return tuple(clues)


def plain_wording(riddle: Riddle, clue: Clue) -> str:
    """Return the clue as a sentence of our own, which can be taken in only one way."""
    if isinstance(riddle, LogicGrid):
        return plain_words.sentence(riddle, clue)
    return plain_speaker(riddle.layout, riddle.set_index).sentence(clue)
