"""Making number puzzles, and the neutral networks around them."""

from .network import Network

__all__ = ["Network"]
