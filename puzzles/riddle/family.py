"""How riddles are read, written and described."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from ..family import ReadableFamily
from ..file_formats import TextForm, Writer
from ..puzzle import Puzzle
from ..quiz import Quiz
from . import describe, inscriptions, record, text
from .riddle import Riddle

if TYPE_CHECKING:
    from ..render.printouts import Printer


class ReadableRiddles(ReadableFamily[Riddle]):
    keys = record.KEYS
    misplaced = record.MISPLACED
    text_form = TextForm(text.shown_by, text.read)
    prose_form = TextForm(text.is_prose, text.read_english)
    writers = MappingProxyType({"text": Writer(text.write, keeps=("id", "notes", "solution"))})

    read = staticmethod(record.read)
    word_faults = staticmethod(inscriptions.inscription_faults)
    facts = staticmethod(describe.facts)
    moves = staticmethod(describe.moves)
    checked_facts = staticmethod(describe.checked)
    rule_texts = staticmethod(describe.rules)
    overlay_svg = staticmethod(describe.picture)
    overlay_text = staticmethod(describe.text)
    describe = staticmethod(describe.say)

    def for_puzzle(self, puzzle: Puzzle) -> Self:
        return self.grids() if isinstance(puzzle, Riddle) and puzzle.is_grid else self

    def grids(self) -> Any:
        """Return this layer's object for logic grids. It is imported late, since the lexicon takes a while to load."""
        from .grid_family import ReadableGrids

        return ReadableGrids()

    def printer(self) -> Printer:
        from .paper import PRINTER

        return PRINTER

    def quiz(self) -> Quiz:
        from .quiz import QUIZ

        return QUIZ
