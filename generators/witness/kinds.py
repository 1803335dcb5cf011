"""The planters of the kinds of clue, and the orders in which they act. These orders decide what a seed gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from puzzlesmith.puzzles.witness import Symbol
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.kinds import custom_kinds

from .planter import Planter
from .symbols.breaks import BreakPlanter
from .symbols.custom import CustomPlanter
from .symbols.dots import DotPlanter
from .symbols.eliminators import EliminatorPlanter
from .symbols.squares import SquarePlanter
from .symbols.stars import StarPlanter
from .symbols.tiles import NegativePlanter, PiecePlanter
from .symbols.triangles import TrianglePlanter

IN_MIXES = DotPlanter(), BreakPlanter(), SquarePlanter(), StarPlanter(), TrianglePlanter(), PiecePlanter()
BUILT_IN_PLANTERS = (*IN_MIXES, EliminatorPlanter(), NegativePlanter())
BUILT_IN_BY_NAME = {planter.name: planter for planter in BUILT_IN_PLANTERS}
BUILT_IN_NAMES = tuple(BUILT_IN_BY_NAME)
BUILT_IN_BY_KIND: dict[type[Clue], Planter] = {planter.clue: planter for planter in BUILT_IN_PLANTERS}

PLANTING_ORDER = NegativePlanter, EliminatorPlanter, PiecePlanter, StarPlanter
FILLING_ORDER = DotPlanter, BreakPlanter, TrianglePlanter, CustomPlanter, SquarePlanter
STAKING_ORDER = StarPlanter, PiecePlanter, SquarePlanter, TrianglePlanter, BreakPlanter, DotPlanter


def planters_by_name() -> dict[str, Planter]:
    """Return the built-in planters, and one for each of the user's own symbols."""
    return {planter.name: planter for planter in (*BUILT_IN_PLANTERS, *map(CustomPlanter, custom_kinds().values()))}


def planter_for(kind: type[Clue]) -> Planter:
    return BUILT_IN_BY_KIND.get(kind) or CustomPlanter(cast("type[Symbol]", kind))


def ordered(kinds: Sequence[Planter], order: Sequence[type[Planter]]) -> list[Planter]:
    """Return those of the kinds that are in the order, in that order."""
    return [kind for wanted in order for kind in kinds if type(kind) is wanted]
