"""Search spaces in which most points are good, and one evolutionary loop for them all."""

from .automata import Automata, bits_of
from .caves import Cave, Caves, Morphs, majority_cave
from .genomes import load_genomes
from .hulls import Hull
from .loop import Evolved, Space, evolve
from .rooms import Rooms, build_rooms
from .sprites import Sprite, Sprites, transect

__all__ = [
    "Automata",
    "Cave",
    "Caves",
    "Evolved",
    "Hull",
    "Morphs",
    "Rooms",
    "Space",
    "Sprite",
    "Sprites",
    "bits_of",
    "build_rooms",
    "evolve",
    "load_genomes",
    "majority_cave",
    "transect",
]
