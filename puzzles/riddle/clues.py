"""A riddle's clues, and the inscriptions that state them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from ..errors import PuzzleError
from ..parsing.fields import Field, fold
from .amounts import number_json, read_number
from .grid_kinds import COMPARISONS, CONNECTIVES, GRID_KINDS, Number
from .kinds import KINDS

MAX_NAME = 200
# Other ways to write a kind, with its operands the other way round.
REVERSED = {
    "east_of": "west_of",
    "south_of": "north_of",
    "directly_east_of": "directly_west_of",
    "directly_south_of": "directly_north_of",
}
GRID_ONLY = tuple(kind for kind in GRID_KINDS if kind not in KINDS)


@dataclass(frozen=True, slots=True)
class Clue:
    """One relation. Each of its operands is a block's name, or a pad such as "#1".

    In a logic grid, a comparison is about an ordered `category`, or else about the row, and `by` is its amount. A
    connective, such as "if_then", has `clues` in place of operands.
    """

    kind: str
    of: tuple[str, ...] = ()
    category: str = field(default="", kw_only=True)
    by: Number | None = field(default=None, kw_only=True)
    clues: tuple[Clue, ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        is_known = isinstance(self.kind, str) and (self.kind in KINDS or self.kind in GRID_KINDS)
        kind = self.kind if is_known else read_kind(Field(self.kind))
        if type(self.of) is not tuple or not all(type(operand) is str for operand in self.of):
            operands = [Field(self.of)] if isinstance(self.of, str) else Field(self.of).items()
            object.__setattr__(self, "of", tuple(operand.label() for operand in operands))
        if kind in GRID_ONLY or self.needs_grid:
            self._check_grid_fields(kind)
        if kind not in GRID_ONLY and len(self.of) != (arity := arity_of(kind)):
            raise PuzzleError(f"{kind} takes {arity} operand{'s' * (arity > 1)}, not {len(self.of)}")
        if kind is not self.kind or kind in REVERSED:
            object.__setattr__(self, "kind", REVERSED.get(kind, kind))
            object.__setattr__(self, "of", self.of[::-1] if kind in REVERSED else self.of)

    @property
    def needs_grid(self) -> bool:
        """Whether only a logic grid can have this clue."""
        return bool(self.kind in GRID_ONLY or self.category or self.by is not None or self.clues)

    def _check_grid_fields(self, kind: str) -> None:
        own = GRID_KINDS.get(kind)
        object.__setattr__(self, "clues", tuple(self.clues))
        if self.category and kind not in COMPARISONS:
            raise PuzzleError(f"{kind} takes no category; the kinds that do are {', '.join(COMPARISONS)}")
        if (self.by is not None) != bool(own and own.takes_amount):
            raise PuzzleError(f'{kind} {"needs" if self.by is None else "takes no"} "by", an amount')
        if self.by is not None:
            object.__setattr__(self, "by", amount := read_number(Field(self.by, "by")))
            if amount <= 0:
                raise PuzzleError(f'"by" must be above 0, not {amount}')
        joins = kind in CONNECTIVES
        if self.of if joins else self.clues:
            raise PuzzleError(f'{kind} takes "clues", and no "of"' if joins else f'{kind} takes "of", and no "clues"')
        count = len(self.clues if joins else self.of)
        if own and not own.fewest <= count <= own.most:
            wanted = f"{own.fewest}" + f" to {own.most}" * (own.most > own.fewest)
            raise PuzzleError(
                f"{kind} takes {wanted} {'clue' if joins else 'operand'}{'s' * (own.most > 1)}, not {count}"
            )

    @property
    def operands(self) -> tuple[str, ...]:
        """Its operands, and those of the clues that it joins."""
        return self.of or tuple(operand for part in self.clues for operand in part.operands)

    def to_json(self) -> dict[str, Any]:
        if self.clues:
            return {"kind": self.kind, "clues": [part.to_json() for part in self.clues]}
        record: dict[str, Any] = {"kind": self.kind, "of": list(self.of)}
        if self.category:
            record["category"] = self.category
        if self.by is not None:
            record["by"] = number_json(self.by)
        return record

    def __repr__(self) -> str:
        more = "".join(f", {key}={getattr(self, key)!r}" for key in ("category", "by", "clues") if getattr(self, key))
        return f"Clue(kind={self.kind!r}, of={self.of!r}{more})"


@dataclass(frozen=True, slots=True)
class Inscription:
    """What the player reads, and the positions of the clues that it states."""

    text: str
    clues: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", tuple(self.clues))


def read_kind(field: Field) -> str:
    """Return the name of a kind, or one of those in `REVERSED`."""
    name = re.sub(r"[\s-]+", "_", field.name()).replace("centre", "center")
    return Field(name, field.path).word((*KINDS, *REVERSED, *GRID_ONLY))


def arity_of(kind: str) -> int:
    return KINDS[REVERSED.get(kind, kind)].arity


def pad_name(pad: int) -> str:
    return f"#{pad + 1}"


def name_key(name: str) -> str:
    """Return a key that is equal for two spellings of one name."""
    return " ".join(fold(name).split()).removesuffix(".")


def natural_key(name: str) -> list[str | float]:
    """Return a key that sorts names as a person would: in any letter case, and with "9" before "10"."""
    parts = re.split(r"(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)", name.lower())
    return [float(part.replace(",", "")) if index % 2 else part for index, part in enumerate(parts)]


def in_order(clue: Clue) -> Clue:
    """Return the one spelling of a clue whose operands may swap."""
    pair = KINDS[clue.kind].unordered
    return Clue(clue.kind, clue.of[::-1]) if pair and clue.of[pair[0]] > clue.of[pair[1]] else clue
