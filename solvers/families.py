"""What a new family needs of this package. See docs/families.md."""

from .aliases import SolverFamily
from .budget import Budget
from .encoding import Encoding
from .sat.gates import any_of, at_least, at_most_one, exactly, exactly_one

__all__ = ["Budget", "Encoding", "SolverFamily", "any_of", "at_least", "at_most_one", "exactly", "exactly_one"]
