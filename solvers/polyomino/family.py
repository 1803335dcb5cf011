"""Number puzzles, as the common code that decides puzzles sees them."""

from ..family import Family

FAMILY = Family(
    engines={"cpsat": f"{__package__}.cpsat:solutions", "search": f"{__package__}.search:solutions"},
    quickest="search",
    tutor=f"{__package__}.tutoring:TUTOR",
)
