"""Which switches can change a panel's solutions, so that a conversion knows what it would lose."""

from __future__ import annotations

from ..errors import PuzzleError
from .panel import Panel
from .rims import always_divides
from .rule_sets import SWITCHES, Rules
from .symbols.eliminators import Eliminator
from .symbols.stars import Star
from .symbols.tiles import Negative, Piece


def switches_that_matter(panel: Panel) -> set[str]:
    kinds = [type(symbol) for symbol in panel.symbols]
    star_colors = {symbol.color for symbol in panel.symbols if isinstance(symbol, Star)}
    other_colors = {symbol.color for symbol in panel.symbols if not isinstance(symbol, Star)}
    dot_colors = {dot.color for dot in panel.marks.dots.values()}
    matters = {
        "line_through_pieces": Piece in kinds and not always_divides(panel),
        "shapeless_zero": Negative in kinds,
        "negatives_overhang": Negative in kinds,
        "eliminators_cancel": kinds.count(Eliminator) > 1,
        "eliminated_are_mates": Eliminator in kinds and star_colors & other_colors,
        "dot_colors": panel.symmetry and dot_colors & {"blue", "yellow"},
    }
    return {switch for switch, does in matters.items() if does}


def require_same_play(panel: Panel, rules: Rules, name: str) -> None:
    """Raise `PuzzleError` if the panel might have other solutions under a format's rules."""
    differing = [switch for switch in SWITCHES if getattr(rules, switch) != getattr(panel.rules, switch)]
    if lost := [switch for switch in differing if switch in switches_that_matter(panel)]:
        raise PuzzleError(
            f"the panel's rules ({', '.join(lost)}), which may change its solutions; give --rules {name} to accept that"
        )
