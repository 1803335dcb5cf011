"""Tiling puzzles, as the common code that reads and writes files sees them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..facts import Fact, Overlay, Teller, joined
from ..family import Family, TextForm, Writer
from . import telling, text
from .family import read
from .tiling import Tiling

RULE = "Cover every cell of the region, without overlap, with all the pieces."


def say(puzzle: Tiling, told: Sequence[Fact], known: Sequence[Fact]) -> str:
    return joined([f"{fact.what} lies on {fact.at}" for fact in told])


def picture(puzzle: Tiling, overlay: Overlay) -> str:
    return telling.picture(puzzle._blank, overlay, numbered=False)


def terminal_picture(puzzle: Tiling, overlay: Overlay, color: bool) -> str:
    return telling.text(puzzle._blank, overlay, color, numbered=False)


def scene(puzzle: Tiling) -> dict[str, Any]:
    """It is played as a number puzzle is, with its numbers hidden."""
    return telling.scene(puzzle._blank) | {"family": "polyomino", "rule": RULE, "notes": puzzle.notes}


FAMILY = Family(
    read=read,
    keys=("region", "pieces", "turn", "flip", "up_to_symmetry"),
    text_form=TextForm(text.shown_by, text.read, tabular=True),
    writers={"text": Writer(text.write_tiling, keeps=("id", "notes", "solution"))},
    teller=Teller(
        lambda puzzle, answer: telling.facts(puzzle._blank, answer),
        lambda puzzle, value: telling.moves(puzzle._blank, value),
        lambda puzzle, told: telling.checked(puzzle._blank, told),
        say,
        picture,
        terminal_picture,
        lambda puzzle: [("Tilings", RULE)],
        scene,
        on_paper=telling.ON_PAPER,
        gist=telling.gist,
    ),
)
