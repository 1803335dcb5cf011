"""What a puzzle is: data, plain rules checkers, file formats and drawing. Imports no solver."""

from .conversion import dumps
from .errors import PuzzleError
from .facts import Fact
from .files import load, loads, scan
from .puzzle import Fault, Puzzle
from .records import from_record, to_record
from .stripping import strip

__all__ = [
    "Fact",
    "Fault",
    "Puzzle",
    "PuzzleError",
    "dumps",
    "from_record",
    "load",
    "loads",
    "scan",
    "strip",
    "to_record",
]
