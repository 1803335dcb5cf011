"""A riddle's clues, and the inscriptions that state them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..errors import PuzzleError
from ..parsing.fields import Field, fold
from .kinds import KINDS

MAX_NAME = 200
# Other ways to write a kind, with its operands the other way round.
REVERSED = {
    "east_of": "west_of",
    "south_of": "north_of",
    "directly_east_of": "directly_west_of",
    "directly_south_of": "directly_north_of",
}


@dataclass(frozen=True, slots=True)
class Clue:
    """One relation. Each of its operands is a block's name, or a pad such as "#1"."""

    kind: str
    of: tuple[str, ...]

    def __post_init__(self) -> None:
        kind = self.kind if isinstance(self.kind, str) and self.kind in KINDS else read_kind(Field(self.kind))
        if type(self.of) is not tuple or not all(type(operand) is str for operand in self.of):
            operands = [Field(self.of)] if isinstance(self.of, str) else Field(self.of).items()
            object.__setattr__(self, "of", tuple(operand.label() for operand in operands))
        if len(self.of) != (arity := arity_of(kind)):
            raise PuzzleError(f"{kind} takes {arity} operand{'s' * (arity > 1)}, not {len(self.of)}")
        if kind is not self.kind or kind in REVERSED:
            object.__setattr__(self, "kind", REVERSED.get(kind, kind))
            object.__setattr__(self, "of", self.of[::-1] if kind in REVERSED else self.of)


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
    return Field(name, field.path).word((*KINDS, *REVERSED))


def arity_of(kind: str) -> int:
    return KINDS[REVERSED.get(kind, kind)].arity


def pad_name(pad: int) -> str:
    return f"#{pad + 1}"


def name_key(name: str) -> str:
    """Return a key that is equal for two spellings of one name."""
    return " ".join(fold(name).split()).removesuffix(".")


def in_order(clue: Clue) -> Clue:
    """Return the one spelling of a clue whose operands may swap."""
    pair = KINDS[clue.kind].unordered
    return Clue(clue.kind, clue.of[::-1]) if pair and clue.of[pair[0]] > clue.of[pair[1]] else clue
