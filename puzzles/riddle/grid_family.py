"""How logic grids are written and described. They are read as the riddles that they are."""

from __future__ import annotations

from collections.abc import Iterator
from types import MappingProxyType
from typing import TYPE_CHECKING

from ..family import ReadableFamily
from ..file_formats import Writer
from ..puzzle import Fault
from ..quiz import Quiz
from . import record
from .grid import describe, terminal
from .grid.logic_grid import LogicGrid

if TYPE_CHECKING:
    from ..render.printouts import Printer


def write(grid: LogicGrid) -> str:
    from .reader.reading_back import text_form  # the grammar takes a while to load

    return text_form(grid)


class ReadableGrids(ReadableFamily[LogicGrid]):
    keys = record.GRID_KEYS
    writers = MappingProxyType({"text": Writer(write, keeps=("id", "notes", "solution"))})

    read = staticmethod(record.read)
    facts = staticmethod(describe.facts)
    moves = staticmethod(describe.moves)
    checked_facts = staticmethod(describe.checked)
    rule_texts = staticmethod(describe.rules)
    overlay_svg = staticmethod(describe.picture)
    overlay_text = staticmethod(terminal.overlaid)

    def word_faults(self, grid: LogicGrid) -> Iterator[Fault]:
        from .reader.reading_back import word_faults

        return word_faults(grid)

    def printer(self) -> Printer:
        from .grid.paper import PRINTER

        return PRINTER

    def quiz(self) -> Quiz:
        from .grid.quiz import QUIZ

        return QUIZ

    describe = staticmethod(describe.say)
