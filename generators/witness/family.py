"""Panels, as the common code that makes packs sees them."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any

from puzzlesmith.puzzles import Puzzle, from_record, load, to_record
from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import read_line
from puzzlesmith.puzzles.witness.switches import RULE_SETS
from puzzlesmith.puzzles.witness.symmetry import SYMMETRIES

from ..family import Family, Maker
from ..grading import DIFFICULTY
from ..options import Option, read_share, read_size, read_words
from ..stream import Stream
from .request import KINDS, request_for


def read_places(field: Field) -> list[str]:
    with field.blamed():
        return list(read_line(field.value))


def read_panel(field: Field) -> dict[str, Any]:
    """A panel, its record, or a file that holds just it."""
    value = field.value
    with field.blamed():
        found = list(islice(load(value), 2)) if isinstance(value, str | os.PathLike) else [value]
        panel = found[0] if isinstance(found[0], Puzzle) else from_record(found[0])
    if len(found) > 1 or not isinstance(panel, Panel):
        raise field.error("expected exactly one Witness panel")
    return to_record(panel._labeled(id="", notes="", extras={}))


def plan(difficulty: str | None = None, **options: Any) -> Maker:
    from .easing import make_graded_panel  # these import the solver
    from .making import make_panel

    request = request_for(**options)
    return partial(make_graded_panel, request, difficulty) if difficulty else partial(make_panel, request)


def vary(options: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
    """One kind of clue alone makes the densest panels and the sparsest."""
    aims = {"length": stream.between(10, 100) / 100, "turns": stream.between(0, 100) / 100}
    kinds = {"symbols": stream.choice(("breaks", "dots", "triangles", "dots,pieces"))} if stream.chance(0.4) else {}
    return {} if "line" in options or "around" in options else aims if "colors" in options else aims | kinds


def cost(panel: Panel) -> float:
    cells = len(panel._geometry.cells)
    return (1.5 + cells / 8 + cells**2 / 400) * (
        1 + 2 * any(clue.kind in ("eliminator", "negative") for clue in panel.clues)
    )


FAMILY = Family(
    options=(
        Option("size", read_size, "Cells across and down. Default: 4x4.", "WxH"),
        Option(
            "symbols",
            partial(read_words, choices=KINDS),
            f"Kinds of clue that every panel needs, from: {', '.join(KINDS)}. Default: a mix of two or three.",
            "KIND,...",
        ),
        Option("board", partial(Field.word, choices=("grid", "streets")), "grid, or streets: a Voronoi map.", "BOARD"),
        Option("cells", Field.whole, "How many a board of streets has. Default: 12.", "N"),
        Option("colors", Field.whole, "How many colors the squares and stars have. Default: 2.", "N"),
        Option(
            "symmetry",
            partial(Field.word, choices=SYMMETRIES),
            "A second line mirrors the first in x, y or xy (or, on a pillar, only a shift).",
            "AXES",
        ),
        Option("pillar", Field.flag, "Join the left and right edges."),
        Option(
            "rules", partial(Field.word, choices=RULE_SETS), "witnesspuzzles (the default), windmill or game.", "NAME"
        ),
        Option("line", read_places, 'Make this line the solution, such as "0,4 2,4 2,0 4,0".', "PLACES"),
        Option("around", read_panel, "Keep this panel's board and clues, and add to them.", "FILE"),
        Option("length", read_share, "Aim the line at this share of the nodes, from 0 to 1.", "SHARE"),
        Option("turns", read_share, "Aim the line at turning on this share of its nodes, from 0 to 1.", "SHARE"),
        DIFFICULTY,
    ),
    plan=plan,
    vary=vary,
    cost=cost,
    metrics=f"{__package__}.metrics:METRICS",
    additions=f"{__package__}.additions:ADDITIONS",
    repairs="puzzlesmith.generators.mending:repairs",
)
