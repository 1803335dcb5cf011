"""How tiling puzzles are read, written and described: mostly as number puzzles with their numbers hidden."""

from __future__ import annotations

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ..facts import Fact, Overlay, joined
from ..family import ReadableFamily
from ..file_formats import TextForm, Writer
from ..puzzle import Answer
from . import describe, text
from .family import read
from .tiling import Tiling

if TYPE_CHECKING:
    from ..render.printouts import Printer

RULE = "Cover every cell of the region, without overlap, with all the pieces."


class ReadableTilings(ReadableFamily[Tiling]):
    keys = ("region", "pieces", "turn", "flip", "up_to_symmetry")
    text_form = TextForm(text.shown_by, text.read, tabular=True)
    writers = MappingProxyType({"text": Writer(text.write_tiling, keeps=("id", "notes", "solution"))})

    read = staticmethod(read)
    fact_key = staticmethod(describe.fact_key)

    def facts(self, puzzle: Tiling, answer: Answer) -> list[Fact]:
        return describe.facts(puzzle.blank_board, answer)

    def moves(self, puzzle: Tiling, partial: Any) -> list[Fact]:
        return describe.moves(puzzle.blank_board, partial)

    def checked_facts(self, puzzle: Tiling, facts: list[Fact]) -> list[Fact]:
        return describe.checked(puzzle.blank_board, facts)

    def describe(self, puzzle: Tiling, facts: Sequence[Fact], known: Sequence[Fact]) -> str:
        return joined([f"{fact.what} lies on {fact.at}" for fact in facts])

    def overlay_svg(self, puzzle: Tiling, overlay: Overlay) -> str:
        return describe.picture(puzzle.blank_board, overlay, numbered=False)

    def overlay_text(self, puzzle: Tiling, overlay: Overlay, color: bool) -> str:
        return describe.text(puzzle.blank_board, overlay, color, numbered=False)

    def rule_texts(self, puzzle: Tiling) -> list[tuple[str, str]]:
        return [("Tilings", RULE)]

    def printer(self) -> Printer:
        from .paper import TILING_PRINTER

        return TILING_PRINTER
