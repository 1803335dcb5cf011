"""What the studio's forms offer, taken from the library's own definitions."""

from __future__ import annotations

import io
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from puzzlesmith.generators import generate, metrics_of
from puzzlesmith.generators.options import Option
from puzzlesmith.generators.registry import FAMILIES
from puzzlesmith.generators.riddle.options import FOR_PADS
from puzzlesmith.puzzles.formats.conversion import format_names
from puzzlesmith.puzzles.loading import rule_sets
from puzzlesmith.puzzles.parsing.files import read_whole
from puzzlesmith.puzzles.polyomino.pieces import NAMED as PIECES
from puzzlesmith.puzzles.puzzle import DERIVED_KEYS
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.witness.symbols.dots import DOT_COLORS

from ..operations import Reply, as_json

SAMPLE_SEED = 2


class Sort(NamedTuple):
    """A generator, as the order form shows it. A preset has only some of its family's options."""

    label: str
    family: str
    without: Collection[str] = ()


SORTS = {
    "witness": Sort("Panels", "witness"),
    "riddle": Sort("Riddles", "riddle", ("categories", "items", "theme")),
    "grid": Sort("Logic grids", "riddle", (*FOR_PADS, "layout", "sets")),
    "zebra": Sort("Zebra puzzles", "riddle", (*FOR_PADS, "layout", "sets", "theme")),
    "polyomino": Sort("Number puzzles", "polyomino"),
}


def setup() -> dict[str, Any]:
    """Return all that the studio must know before it can draw a form."""
    sorts = SORTS | {name: Sort(name, name) for name in FAMILIES.names() if name not in SORTS}
    return {
        "sorts": list(map(described_sort, sorts, sorts.values())),
        "formats": format_names(),
        "derived": DERIVED_KEYS,
        "ruleSets": rule_sets(),
        "dotColors": DOT_COLORS,
        "arities": {name: kind.arity for name, kind in KINDS.items()},
        "pieces": {name.upper(): shape for name, shape in PIECES.items()},
    }


def described_sort(name: str, sort: Sort) -> dict[str, Any]:
    options = [each for each in FAMILIES[sort.family].declared_options if each.name not in sort.without]
    metrics = {key: each.help for key, each in metrics_of(name).items()} if name == sort.family else {}
    return {"name": name, "label": sort.label, "options": list(map(described_option, options)), "metrics": metrics}


def described_option(option: Option) -> dict[str, Any]:
    return {key: getattr(option, key) for key in ("name", "help", "metavar", "on", "choices", "shown")}


def table(body: bytes) -> Reply:
    """Return the JSON of a setter's theme or catalogue, from a file in any form that the command line reads."""
    from puzzlesmith.generators.riddle.grid.theme_files import table_in  # the lexicon takes a while to load

    return as_json(table_in(read_whole(io.BytesIO(body))))


def samples(_: bytes) -> Reply:
    """Return a picture of a puzzle of each sort, by its name; and of each pictured choice, as "sort option choice"."""
    return as_json(sample_pictures())


@cache
def sample_pictures() -> dict[str, str]:
    small = {"grid": {"categories": 3, "items": 3}, "zebra": {"categories": 2, "items": 3}, "riddle": {"level": 2}}
    orders: dict[str, dict[str, Any]] = {name: small.get(name, {}) for name in SORTS}
    for name, sort in SORTS.items():
        for option in (each for each in FAMILIES[sort.family].declared_options if each.shown == "pictured"):
            orders |= {f"{name} {option.name} {choice}": {option.name: choice} for choice in option.choices}
    return {
        key: next(generate(key.partition(" ")[0], seed=SAMPLE_SEED, **options)).puzzle.svg()
        for key, options in orders.items()
    }
