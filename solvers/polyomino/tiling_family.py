"""Tiling puzzles, as the common code that decides puzzles sees them."""

from ..family import Family

ENGINES = f"{__package__}.tiling_engines"
FAMILY = Family(
    engines={"search": f"{ENGINES}:by_search", "cpsat": f"{ENGINES}:by_cpsat"},
    counter=f"{ENGINES}:quick_count",
)
