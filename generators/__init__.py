"""How puzzles are made: plant an answer, prune the clues, certify, and pack."""

from .family import Item
from .options import RequestError
from .packs import generate

__all__ = ["Item", "RequestError", "generate"]
