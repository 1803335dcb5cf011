"""A world, as users meet it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..puzzle import Fault
from .data import WorldData
from .writing import record_of


@dataclass(frozen=True, kw_only=True, repr=False)
class World(WorldData):
    """Streets, rooms and doors. `order` lists the doors in an order in which a player at `start` can open them all."""

    def check(self) -> list[Fault]:
        """Return the faults that need no solver to find. `audit` proves its puzzles too."""
        from .checker import faults  # it imports networkx and shapely

        return list(faults(self))

    def svg(self) -> str:
        from .svg import picture  # it imports numpy

        return picture(self)

    def to_json(self) -> dict[str, Any]:
        return record_of(self)

    def _repr_svg_(self) -> str:
        return self.svg()
