"""What a new family needs of this package. See docs/families.md."""

from .digests import digest
from .family import Family
from .fields import Field
from .registry import register_family

__all__ = ["Family", "Field", "digest", "register_family"]
