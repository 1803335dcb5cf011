"""How puzzles are made: plant an answer, prune the clues, certify, and pack."""

from .auditing import Finding, audit
from .family import Item
from .options import RequestError
from .packs import generate
from .repairs import Repair, repair

__all__ = ["Finding", "Item", "Repair", "RequestError", "audit", "generate", "repair"]
