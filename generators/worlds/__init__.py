"""How worlds are made: streets, the rooms along them, ziggurats, and towns of all three."""

from .generator import make_world

__all__ = ["make_world"]
