"""What a world is: streets, rooms and ziggurats, whose doors are locked by puzzles."""

from .data import Block, Clue, Door, Room, Site, Street, Ziggurat
from .record import load_world
from .world import World

__all__ = ["Block", "Clue", "Door", "Room", "Site", "Street", "World", "Ziggurat", "load_world"]
