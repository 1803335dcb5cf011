"""What a new family needs of this package. See docs/families.md."""

from .aliases import PuzzleFamily
from .digests import digest
from .parsing.fields import Field
from .plugins import register_family

__all__ = ["Field", "PuzzleFamily", "digest", "register_family"]
