"""Witness panels: draw one line from a start to an end, so that every clue holds."""

from .boards import Graph, Grid
from .kinds import register_symbol
from .panel import Panel
from .rule_sets import Rules
from .symbols.breaks import Break
from .symbols.custom import LineLiterals, LineView, Symbol
from .symbols.dots import Dot
from .symbols.eliminators import Eliminator
from .symbols.squares import Square
from .symbols.stars import Star
from .symbols.tiles import Negative, Piece
from .symbols.triangles import Triangle

__all__ = [
    "Break",
    "Dot",
    "Eliminator",
    "Graph",
    "Grid",
    "LineLiterals",
    "LineView",
    "Negative",
    "Panel",
    "Piece",
    "Rules",
    "Square",
    "Star",
    "Symbol",
    "Triangle",
    "register_symbol",
]
