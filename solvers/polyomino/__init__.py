"""Number puzzles: their best scores, and the tilings of their boards."""

from .tiling import count_tilings, tilings

__all__ = ["count_tilings", "tilings"]
