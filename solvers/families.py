"""What a new family needs of this package. See docs/families.md."""

from .budget import Budget
from .family import Family

__all__ = ["Budget", "Family"]
