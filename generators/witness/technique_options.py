"""Which kinds of clue each technique of panels is about."""

from __future__ import annotations

from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.facts import joined

from .options import PanelOptions

# By technique: the kinds of which a panel must have one, the likeliest first.
ABOUT = {
    "given": ("breaks", "dots"),
    "separate-colors": ("squares",),
    **dict.fromkeys(("border-colors", "way-out"), ("squares", "stars")),
    **dict.fromkeys(("triangle-count", "corner-triangles", "neighbor-triangles"), ("triangles",)),
    **dict.fromkeys(("star-mates", "parity"), ("stars",)),
    **dict.fromkeys(("area", "piece-places"), ("pieces",)),
}
# A technique is seldom enough by itself. Breaks and dots leave no need for a harder one.
SUITED: dict[str, dict[str, Any]] = {name: {"symbols": [kinds[0]]} for name, kinds in ABOUT.items()}
SUITED |= {name: {"symbols": ["breaks", ABOUT[name][0]]} for name in ("triangle-count", "border-colors", "area")}
SUITED |= {"mirror": {"symmetry": "x"}, "only-way": {"symbols": ["dots"]}, "cut-off": {"symbols": ["dots"]}}


def check_needs(options: PanelOptions) -> None:
    """Raise `RequestError` if the symbols that are asked for leave no use for the technique that is needed."""
    kinds = ABOUT.get(options.needs or "")
    is_open = options.around or (options.pillar and options.needs == "parity")
    if kinds and options.symbols and not is_open and set(kinds).isdisjoint(options.symbols):
        raise RequestError(f"needs: {options.needs} is a technique for {joined(kinds, 'or')}; add those to the symbols")
