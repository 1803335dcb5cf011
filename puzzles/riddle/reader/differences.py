"""The amount of a comparison, such as "$2" or "two houses", as a difference in one order."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations, pairwise

from ...errors import quote
from ..amounts import exact
from ..english.lexicon import PLACES, UNITS
from ..english.scales import COUNTED, NUMBERED_PLACES, Scale
from ..grid.data import Axis
from ..grid_kinds import Number
from .pieces import Piece, keys_in, leading_nouns
from .refusals import Unreadable

IN_STEPS = (*NUMBERED_PLACES, "number")


class Difference:
    """An amount, and the word that it goes with. With `is_gap` it counts what lies between, so is one step short."""

    def __init__(self, piece: Piece, word: Piece, *, is_gap: bool = False) -> None:
        assert piece.quantity
        self.piece, self.nouns = piece, keys_in(leading_nouns(piece.after))
        later = keys_in(leading_nouns(word.after))[:1] if word.kind == "COMPARATIVE" else []  # "5 more minutes"
        self.unit = piece.quantity.unit or next((UNITS[key] for key in later if key in UNITS), None)
        self.is_gap = is_gap and not self.unit  # two houses between is three apart, but two years between is two
        self.value = piece.quantity.value + self.is_gap
        self.counts_places = self.is_gap or (not self.unit and not PLACES.isdisjoint(self.nouns[:1]))
        self.text = " ".join((piece.text, *self.nouns))

    def can_be_in(self, scale: Scale) -> bool:
        """Return whether its unit, or its noun, suits the scale."""
        if self.unit is None:
            return not self.nouns or self.counts_places or scale.measure in COUNTED
        return scale.allows(self.unit)

    def converted(self, scale: Scale) -> Number:
        if self.unit and scale.unit and self.unit.family == scale.unit.family:
            return exact(Fraction(self.value * self.unit.size / scale.unit.size))
        return exact(self.value)

    def occurs_in(self, scale: Scale) -> bool:
        """Return whether two entries of the scale differ by just so much."""
        return any(b - a == self.converted(scale) for a, b in combinations(scale.values or (), 2))

    def along(self, axis: Axis) -> Number | None:
        """Return it in the order's own unit, or None for one step along an uneven order."""
        scale = axis.scale
        if self.value <= 0 or (self.unit and not self.can_be_in(scale)):
            raise Unreadable(f"{quote(self.text)} is no difference in {axis.name}")
        if self.is_gap or (self.counts_places and scale.measure not in NUMBERED_PLACES):
            steps = {b - a for a, b in pairwise(scale.values or ())}
            if len(steps) > 1 and self.value != 1:
                reason = f"{axis.name} has uneven steps, so places cannot be counted along it"
                raise Unreadable(reason, "Give the difference itself.")
            return exact(self.value * steps.pop()) if len(steps) == 1 else None
        # A setter who has miscounted is told that the clue cannot hold. But we may have mistaken the unit.
        is_sure = self.unit == scale.unit if self.unit else scale.measure in IN_STEPS or bool(self.nouns)
        if not is_sure and not self.occurs_in(scale):
            raise Unreadable(f"no two entries of {axis.name} differ by {quote(self.text)}")
        return self.converted(scale)
