"""Pressure-pad riddles: put each block on the pad where the clues say that it belongs."""

from .clues import Clue, Inscription
from .layouts import Layout
from .riddle import Riddle
from .room import Push, Room

__all__ = ["Clue", "Inscription", "Layout", "Push", "Riddle", "Room"]
