"""The `puzzlesmith` command."""

from .program import main as main
