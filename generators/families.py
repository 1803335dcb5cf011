"""The names that a new family imports from this package. See docs/families.md."""

from .aliases import GeneratorFamily
from .family import Family
from .family_checks import check_family
from .options import Option, option
from .pruning import prune_planted as prune

__all__ = ["Family", "GeneratorFamily", "Option", "check_family", "option", "prune"]
