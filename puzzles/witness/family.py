"""How panels are read, written and described."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING

from ..family import ReadableFamily
from ..file_formats import JsonFormat, TextForm, TextFormat, Writer
from ..quiz import Quiz
from . import describe, overlays, record, site, sparc, text, windmill
from .panel import Panel
from .rule_sets import RULE_SETS

if TYPE_CHECKING:
    from ..render.printouts import Printer


class ReadablePanels(ReadableFamily[Panel]):
    keys = record.KEYS
    misplaced = record.MISPLACED
    rule_sets = tuple(RULE_SETS)
    text_form = TextForm(text.is_top_row, text.read)
    json_formats = JsonFormat(site.matches, site.read), JsonFormat(sparc.matches, sparc.read)
    text_formats = TextFormat(site.page_matches, site.split_page), TextFormat(windmill.matches, windmill.split)
    writers = MappingProxyType(
        {
            "witnesspuzzles": Writer(site.write, keeps=("id",)),
            "windmill": Writer(windmill.write, caution=windmill.caution),
            "sparc": Writer(sparc.write, keeps=("id", "solution", *sparc.RATINGS), caution=sparc.caution),
            "text": Writer(text.write, keeps=("id", "notes", "solution", "unique")),
        }
    )

    read = staticmethod(record.read)
    facts = staticmethod(describe.facts)
    moves = staticmethod(describe.moves)
    checked_facts = staticmethod(describe.checked)
    rule_texts = staticmethod(describe.rules)
    describe = staticmethod(describe.say)
    overlay_svg = staticmethod(overlays.picture)
    overlay_text = staticmethod(overlays.text)

    def printer(self) -> Printer:
        from .paper_rules import PRINTER

        return PRINTER

    def quiz(self) -> Quiz:
        from .quiz import QUIZ

        return QUIZ
