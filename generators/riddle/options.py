"""The options of the riddle generator."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle.catalogue import read_catalogue_option
from puzzlesmith.puzzles.riddle.kinds import KINDS, VOICES
from puzzlesmith.puzzles.riddle.layouts import layout_json, read_layout

from ..grading import difficulty_option
from ..options import option, read_words


def read_layout_option(given: Field) -> Any:
    return layout_json(read_layout(given))


@dataclass(frozen=True)
class RiddleOptions:
    level: int | None = option("From 1, the easiest, to 5. Default: a mix of 2 to 5.")
    layout: str | list[str] | None = option(
        'The pads: WxH, cross, ring, star, or rows such as ".X./XXX/.X.".', read=read_layout_option
    )
    sets: int = option("Sets of blocks. Several make a zebra puzzle. Default: 1.", default=1)
    kinds: list[str] | None = option(
        f"From: {', '.join(KINDS)}.",
        read=partial(read_words, choices=tuple(KINDS)),
        metavar="KIND,...",
        choices=tuple(KINDS),
    )
    fewest: bool = option("Prove that no smaller set of clues fixes the answer.", default=False)
    voice: str | None = option(
        "cryptic, plain or everyday. Default: cryptic for one set, everyday for several.", choices=VOICES
    )
    catalogue: Any = option("Your own blocks, in place of ours.", read=read_catalogue_option, metavar="FILE")
    room: bool = option("Add a room, and the pushes that solve it.", default=False)
    difficulty: str | None = difficulty_option()
