"""Witness panels: draw one line from a start to an end, so that every clue holds."""

from .boards import Graph, Grid
from .clues import Break, Dot, Eliminator, Negative, Piece, Square, Star, Triangle
from .panel import Panel
from .switches import Rules

__all__ = [
    "Break",
    "Dot",
    "Eliminator",
    "Graph",
    "Grid",
    "Negative",
    "Panel",
    "Piece",
    "Rules",
    "Square",
    "Star",
    "Triangle",
]
