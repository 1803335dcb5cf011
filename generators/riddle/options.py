"""The options of the riddle generator."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.riddle.catalogue import read_catalogue_option
from puzzlesmith.puzzles.riddle.kinds import KINDS, VOICES
from puzzlesmith.puzzles.riddle.layouts import layout_json, read_layout
from puzzlesmith.solvers.tutor.technique_names import FOR_RIDDLES

from ..grading import difficulty_option
from ..options import option, read_words
from ..techniques import needs_option, up_to_option
from .grid.theme_names import theme_names

FOR_PADS = ("level", "fewest", "voice", "catalogue", "room")  # the options that no logic grid has
FOR_GRIDS = (
    *("either", "neither", "pairs", "all_different", "less_than", "less_by", "just_before", "apart", "odd", "even"),
    *("if_then", "or"),
)


def read_layout_option(given: Field) -> Any:
    return layout_json(read_layout(given))


def read_theme_option(given: Field) -> Any:
    from .grid import theme_files  # the lexicon takes a while to load

    return theme_files.read_theme_option(given)


@dataclass(frozen=True)
class RiddleOptions:
    level: int | None = option("From 1, the easiest, to 5. Default: a mix of 2 to 5.", shown="first")
    layout: str | list[str] | None = option(
        'The pads: WxH, cross, ring, star, or rows such as ".X./XXX/.X.".', read=read_layout_option
    )
    sets: int = option("Sets of blocks. Several make a zebra puzzle. Default: 1.", default=1)
    kinds: list[str] | None = option(
        f"From: {', '.join(KINDS)}; for a logic grid, also {', '.join(FOR_GRIDS)}.",
        read=partial(read_words, choices=(*KINDS, *FOR_GRIDS)),
        metavar="KIND,...",
        choices=(*KINDS, *FOR_GRIDS),
    )
    fewest: bool = option("Prove that no smaller set of clues fixes the answer.", default=False)
    voice: str | None = option(
        "cryptic, plain or everyday. Default: cryptic for one set, everyday for several.", choices=VOICES, shown="first"
    )
    catalogue: Any = option("Your own blocks, in place of ours.", read=read_catalogue_option, metavar="FILE")
    room: bool = option("Add a room, and the pushes that solve it.", default=False, shown="first")
    categories: int | None = option("For a logic grid: how many lists. Default: 4.", shown="first")
    items: int | None = option("For a logic grid: how many entries in each list. Default: 5.", shown="first")
    theme: Any = option(
        f"For a logic grid: a file of your own, or one of: {', '.join(theme_names())}. Default: a mix.",
        read=read_theme_option,
        metavar="NAME|FILE",
        choices=theme_names(),
        shown="first",
    )
    difficulty: str | None = difficulty_option()
    needs: str | None = needs_option(FOR_RIDDLES)
    up_to: str | None = up_to_option(FOR_RIDDLES)

    @property
    def is_for_a_grid(self) -> bool:
        return not (self.categories is None and self.items is None and self.theme is None)
