"""What a new family needs of this package. See docs/families.md."""

from .budget import Budget
from .family import Family as SolverFamily

__all__ = ["Budget", "SolverFamily"]
