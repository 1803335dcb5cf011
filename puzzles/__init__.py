"""What a puzzle is: data, plain rules checkers, file formats and drawing. Imports no solver."""

from .errors import PuzzleError, PuzzlesmithError
from .facts import Fact
from .formats.conversion import dumps
from .formats.players_copy import strip
from .loading import load, loads, scan
from .puzzle import Fault, Puzzle
from .records import from_record, to_record

__all__ = [
    "Fact",
    "Fault",
    "Puzzle",
    "PuzzleError",
    "PuzzlesmithError",
    "dumps",
    "from_record",
    "load",
    "loads",
    "scan",
    "strip",
    "to_record",
]
