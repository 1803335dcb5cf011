"""The words and tables that the JavaScript takes from Python, so that each is written once. See `src/tables.d.ts`."""

from __future__ import annotations

import json
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from puzzlesmith.puzzles.polyomino.svg import TINTS
from puzzlesmith.puzzles.riddle.catalogue import our_blocks
from puzzlesmith.puzzles.riddle.grid import plain_words
from puzzlesmith.puzzles.riddle.grid.describe import CUSTOM
from puzzlesmith.puzzles.riddle.kinds import KINDS, SAYS_OF_PAD, Kind
from puzzlesmith.puzzles.riddle.layouts import NAMED as LAYOUTS
from puzzlesmith.puzzles.witness.kinds import BUILT_IN_KINDS
from puzzlesmith.puzzles.witness.palette import NAMED as COLORS
from puzzlesmith.puzzles.witness.paper_rules import EXAMPLES, example
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.puzzles.witness.symbols.dots import FILLS

STYLES = ("player/player", "panel/panel", "riddle/riddle", "rooms/rooms", "numbers/numbers", "player/overrides")


def tables() -> dict[str, Any]:
    """Return each export of the module `tables.js`, by name."""
    everyday = files("puzzlesmith.puzzles.riddle").joinpath("everyday.json").read_text("utf-8")
    return {
        "RULE_SETS": {name: asdict(rules) for name, rules in RULE_SETS.items()},
        "SYMBOL_KINDS": {
            name: {"home": kind.home, "color": kind.usual_color, "rule": kind.rule}
            for name, kind in BUILT_IN_KINDS.items()
        },
        "SYMBOL_COLORS": COLORS,
        "DOT_FILLS": FILLS,
        "RULE_EXAMPLES": {name: example_record(name) for name in EXAMPLES if name not in ("Colors", "Badges")},
        "PIECE_TINTS": TINTS,
        "LAYOUTS": LAYOUTS,
        "PHRASES": {name: phrases_of(kind) for name, kind in KINDS.items()},
        "EVERYDAY": json.loads(everyday),
        "ALSO_CARVED": sorted(our_blocks("everyday").keys() & our_blocks("carvings").keys()),
        "TOWARD_FIRST": plain_words.TOWARD_FIRST,
        "ON_A_ROW": plain_words.ON_A_ROW,
        "GRID_CUSTOM": CUSTOM,
        "PLAYER_CSS": "".join(files(__package__).joinpath(f"src/{name}.css").read_text("utf-8") for name in STYLES),
    }


def example_record(name: str) -> dict[str, Any]:
    return example(name).record_fields() | {"solution": example(name).solution}


def phrases_of(kind: Kind) -> dict[str, Any]:
    """Return how the kind is said in the two voices in which a fault names a clue."""
    of_pad = SAYS_OF_PAD.get(kind.name, {})
    wordings = {"usual": kind.says, "ofLine": kind.says_of_line, "exact": kind.says_exactly, "ofPad": of_pad}
    voices = {
        voice: {name: says[voice] for name, says in wordings.items() if voice in says}
        for voice in ("plain", "everyday")
    }
    return {"arity": kind.arity, "isUnordered": bool(kind.unordered), **voices}
