"""Polyomino number puzzles: lay pieces over numbers for the highest score."""

from .number_puzzle import NumberPuzzle

__all__ = ["NumberPuzzle"]
