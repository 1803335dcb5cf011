"""What a new family needs of this package. See docs/families.md."""

from .family import Family as GeneratorFamily
from .options import Option
from .pruning import prune

__all__ = ["GeneratorFamily", "Option", "prune"]
