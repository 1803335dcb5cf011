"""A world, as users meet it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..puzzle import Fault
from .data import WorldData
from .writing import record_of


@dataclass(frozen=True, kw_only=True, repr=False)
class World(WorldData):
    """`order` is its certificate: the doors, in an order in which a player who begins at `start` can open them all."""

    def check(self) -> list[Fault]:
        """What is wrong with it, as far as that takes no solver. `audit` proves its puzzles too."""
        from .checker import faults  # it imports networkx and shapely

        return list(faults(self))

    def svg(self) -> str:
        from .svg import picture  # it imports numpy

        return picture(self)

    def to_json(self) -> dict[str, Any]:
        return record_of(self)

    def _repr_svg_(self) -> str:
        return self.svg()
