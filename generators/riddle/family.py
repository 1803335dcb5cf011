"""Riddles, as the common code that makes packs sees them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.riddle import Riddle
from puzzlesmith.puzzles.riddle.catalogue import read_catalogue_option
from puzzlesmith.puzzles.riddle.kinds import KINDS, VOICES
from puzzlesmith.puzzles.riddle.layouts import layout_json, read_layout

from ..family import Family, Maker
from ..grading import DIFFICULTY
from ..options import Option, read_words
from ..stream import Stream
from .request import request_for


def plan(difficulty: str | None = None, **options: Any) -> Maker:
    from .making import make_riddle  # it imports the solver

    return partial(make_riddle, request_for(**options), difficulty)


def vary(options: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
    """A few kinds of clue, with one that can name a pad and so fix any answer."""
    if options.get("level") == 1 or options.get("fewest"):
        return {}
    kinds = [stream.choice(("same_pad", "different_pad")), *stream.shuffled(KINDS)[: stream.choice((0, 1, 2, 3, 5, 9))]]
    return {"kinds": kinds}


def zebra(options: Mapping[str, Any]) -> dict[str, Any]:
    """Five houses in a row and five sets, as in the classic."""
    return {"sets": 5} | ({} if "level" in options else {"layout": "5x1"})


def cost(riddle: Riddle) -> float:
    """Many clues for each block are weak ones, which are slow to prove."""
    blocks = len(riddle._set_of)
    return (3 + blocks**2 / 200) * max(1, len(riddle.clues) / blocks) ** 3


FAMILY = Family(
    options=(
        Option("level", Field.whole, "From 1, the easiest, to 5. Default: a mix of 2 to 5.", "N"),
        Option(
            "layout",
            lambda field: layout_json(read_layout(field)),
            'The pads: WxH, cross, ring, star, or rows such as ".X./XXX/.X.".',
            "LAYOUT",
        ),
        Option("sets", Field.whole, "Sets of blocks. Several make a zebra puzzle. Default: 1.", "N"),
        Option("kinds", partial(read_words, choices=tuple(KINDS)), f"From: {', '.join(KINDS)}.", "KIND,..."),
        Option("fewest", Field.flag, "Prove that no smaller set of clues fixes the answer."),
        Option(
            "voice",
            partial(Field.word, choices=VOICES),
            "cryptic, plain or everyday. Default: cryptic for one set, everyday for several.",
            "VOICE",
        ),
        Option("catalogue", read_catalogue_option, "Your own blocks, in place of ours.", "FILE"),
        Option("room", Field.flag, "Add a room, and the pushes that solve it."),
        DIFFICULTY,
    ),
    plan=plan,
    vary=vary,
    cost=cost,
    presets={"zebra": zebra},
    metrics=f"{__package__}.metrics:METRICS",
    additions=f"{__package__}.additions:ADDITIONS",
    repairs="puzzlesmith.generators.mending:repairs",
    claims=f"{__package__}.claims:false_claims",
)
