"""Panels, as the common code that decides puzzles sees them."""

from ..family import Family

FAMILY = Family(
    engines={"sat": f"{__package__}.model:solutions", "cpsat": f"{__package__}.cpsat.search:solutions"},
    logic=f"{__package__}.logic:PanelLogic",
    cut_check=f"{__package__}.cut_checks:unjustified_cut",
)
