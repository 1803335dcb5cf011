"""How number puzzles are read, written and described."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING

from ..family import ReadableFamily
from ..file_formats import TextForm, Writer
from ..parsing.fields import Field
from ..puzzle import TARGET
from ..quiz import Quiz
from . import describe, text
from .number_puzzle import NumberPuzzle
from .tiling import Tiling, is_a_region, read_region

if TYPE_CHECKING:
    from ..render.printouts import Printer

KEYS = ("board", "pieces", "turn", "flip")
MISPLACED = {
    **dict.fromkeys(("grid", "numbers"), "board"),
    **dict.fromkeys(("shapes", "polyominoes"), "pieces"),
    **dict.fromkeys(("rotate", "rotation", "rotations", "turning"), "turn"),
    **dict.fromkeys(("mirror", "reflect", "reflection", "reflections", "flipping"), "flip"),
}


def read(root: Field) -> NumberPuzzle | Tiling:
    """Return a tiling puzzle if there is a region, or a board with no numbers; and otherwise a number puzzle."""
    pieces, turn, flip = root["pieces"].value, root["turn"].flag(True), root["flip"].flag(True)
    if root["board"].present:
        is_tiling, region = is_a_region(root["board"].value), root["board"]
    else:
        is_tiling, region = root["region"].present or root["family"].name("") == Tiling.family, root["region"]
    if is_tiling:
        return Tiling(read_region(region), pieces, turn, flip, root["up_to_symmetry"].flag())
    return NumberPuzzle(root["board"].value, pieces, turn, flip)


class ReadableNumberPuzzles(ReadableFamily[NumberPuzzle]):
    keys = KEYS
    misplaced = MISPLACED
    text_form = TextForm(text.shown_by, text.read, tabular=True)
    writers = MappingProxyType({"text": Writer(text.write, keeps=("id", "notes", "solution", TARGET))})

    read = staticmethod(read)
    fact_key = staticmethod(describe.fact_key)
    facts = staticmethod(describe.facts)
    moves = staticmethod(describe.moves)
    checked_facts = staticmethod(describe.checked)
    rule_texts = staticmethod(describe.rules)
    overlay_svg = staticmethod(describe.picture)
    overlay_text = staticmethod(describe.text)
    describe = staticmethod(describe.say)

    def printer(self) -> Printer:
        from .paper import PRINTER

        return PRINTER

    def quiz(self) -> Quiz:
        from .quiz import QUIZ

        return QUIZ
