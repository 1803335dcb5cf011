"""Polyomino number puzzles: lay pieces over numbers for the highest score."""

from .number_puzzle import NumberPuzzle
from .tiling import Tiling

__all__ = ["NumberPuzzle", "Tiling"]
