"""Riddles, as the common code that decides puzzles sees them."""

from ..family import Family

FAMILY = Family(
    engines={"sat": f"{__package__}.model:solutions", "cpsat": f"{__package__}.cpsat:solutions"},
    spares=f"{__package__}.rivals:RiddleRivals",
    logic=f"{__package__}.logic:RiddleLogic",
)
