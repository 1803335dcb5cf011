"""What a new family needs of this package. See docs/families.md."""

from .digests import digest
from .family import Family as PuzzleFamily
from .fields import Field
from .registry import register_family

__all__ = ["Field", "PuzzleFamily", "digest", "register_family"]
