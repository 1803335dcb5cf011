"""The options of the panel generator."""

from __future__ import annotations

import os
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from puzzlesmith.puzzles import Puzzle, from_record, load, to_record
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.guesses import BY_RULE
from puzzlesmith.puzzles.witness.kinds import hinting_at_symbols
from puzzlesmith.puzzles.witness.line import read_line
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.puzzles.witness.symmetry import SYMMETRIES
from puzzlesmith.solvers.tutor.technique_names import FOR_PANELS

from ..grading import difficulty_option
from ..options import option, read_share, read_size, read_words
from ..techniques import needs_option, up_to_option
from .kinds import BUILT_IN_NAMES, planters_by_name
from .option_readers import read_counts, read_outline, read_palette, read_piece_size, read_shapes, read_tips

RULES = tuple(BY_RULE)  # that can be taught


def read_line_option(field: Field) -> list[str]:
    with field.blamed():
        return list(read_line(field.value))


def read_panel(field: Field) -> dict[str, Any]:
    """Return the record of a panel that is given as a panel, a record, or a file that holds just it."""
    value = field.value
    with field.blamed():
        found = list(islice(load(value), 2)) if isinstance(value, str | os.PathLike) else [value]
        panel = found[0] if isinstance(found[0], Puzzle) else from_record(found[0])
    if len(found) > 1 or not isinstance(panel, Panel):
        raise field.error("expected exactly one Witness panel")
    return to_record(panel.with_labels(id="", notes="", extras={}))


def read_symbols(given: Field) -> list[str]:
    with hinting_at_symbols():
        return read_words(given, tuple(planters_by_name()))


def read_rule(given: Field) -> str:
    first, *others = read_words(given, RULES)
    if others:
        raise given.error("a series teaches one rule; for several, use a recipe")
    return first


@dataclass(frozen=True)
class PanelOptions:
    size: list[int] | None = option(
        "Cells across and down. Default: 4x4.", read=read_size, metavar="WxH", shown="first"
    )
    symbols: list[str] | None = option(
        f"Kinds of clue that every panel needs, from: {', '.join(BUILT_IN_NAMES)}. Default: one to three.",
        read=read_symbols,
        metavar="KIND,...",
        choices=BUILT_IN_NAMES,
        shown="first",
    )
    board: Literal["grid", "streets"] | None = option("grid, or streets: a Voronoi map.", shown="pictured")
    cells: int | None = option("How many a board of streets has. Default: 12.")
    colors: int | None = option("How many colors the squares and stars have. Default: mostly 2.")
    symmetry: str | None = option(
        "A second line mirrors the first in x, y or xy (or, on a pillar, only a shift).",
        metavar="AXES",
        choices=tuple(SYMMETRIES),
    )
    pillar: bool = option("Join the left and right edges.", default=False)
    rules: str | None = option(
        "witnesspuzzles (the default), windmill or game.", metavar="NAME", choices=tuple(RULE_SETS)
    )
    line: list[str] | None = option(
        'Make this line the solution, such as "0,4 2,4 2,0 4,0".', read=read_line_option, metavar="PLACES"
    )
    around: dict[str, Any] | None = option(
        "Keep this panel's board and clues, and add to them.", read=read_panel, metavar="FILE"
    )
    length: float | None = option(
        "Aim the line at this share of the nodes, from 0 to 1.", read=read_share, metavar="SHARE"
    )
    turns: float | None = option(
        "Aim the line at turning on this share of its nodes, from 0 to 1.", read=read_share, metavar="SHARE"
    )
    difficulty: str | None = difficulty_option()
    needs: str | None = needs_option(FOR_PANELS)
    up_to: str | None = up_to_option(FOR_PANELS)
    style: Literal["standard", "classic", "free"] | None = option(
        "standard (the default): like the game's panels, with one line and no spare clue."
        " classic: the game's own mix, with patterns, full boards and regions. free: no constraint.",
        metavar="NAME",
        shown="pictured",
    )
    starts: list[str] | None = option(
        "Places, or: top-left, bottom and the like, corner, middle, border. Any beyond one are decoys.",
        read=read_tips,
        metavar="WHERE",
    )
    ends: list[str] | None = option("As for the starts.", read=read_tips, metavar="WHERE")
    pattern: Literal["mirror", "turn", "any", "none"] | None = option(
        "The places that hold clues are their own image in a mirror, in a half turn, or in any of those; or none.",
        metavar="KIND",
    )
    fill: bool = option("Every cell holds a symbol.", default=False)
    all_dots: bool = option("Every node has a dot.", default=False)
    clues: dict[str, list[int]] | None = option(
        "How many clues, in all or by kind: 8-12, or stars=4-6,dots=2.", read=read_counts, metavar="LOW-HIGH"
    )
    palette: list[str] | None = option(
        "The colors of squares and stars; with symmetry, blue and yellow are for dots too.",
        read=read_palette,
        metavar="COLOR,...",
    )
    piece_size: list[int] | None = option("How many squares a piece has.", read=read_piece_size, metavar="LOW-HIGH")
    shapes: list[str] | None = option(
        "The shapes of the pieces: L4,T4 or tetrominoes or XX/X.", read=read_shapes, metavar="NAME,..."
    )
    tilted: float | None = option(
        "The share of the pieces that may turn, from 0 to 1.", read=read_share, metavar="SHARE"
    )
    outline: list[str] | None = option(
        "A board that is no rectangle, such as XX./XXX/XXX.", read=read_outline, metavar="ROWS"
    )
    series: int | None = option(
        "Rows of so many panels on one board. Each differs from the one before in at most two places."
    )
    teach: str | None = option(
        f"The shortest series that corners the wrong guesses at a rule: {', '.join(RULES)}.",
        read=read_rule,
        metavar="RULE",
        choices=RULES,
    )
    unique: Literal["line", "regions"] | None = option(
        "What is proved unique: the line, or only the regions into which it cuts the cells.", metavar="WHAT"
    )
