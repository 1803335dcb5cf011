"""A riddle's clues, and the inscriptions that state them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ..errors import PuzzleError
from ..fields import Field, fold
from .kinds import KINDS


@dataclass(frozen=True, slots=True)
class Clue:
    """One relation. Each of its operands is a block's name, or a pad such as "#1"."""

    kind: str
    of: tuple[str, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.kind, str) or self.kind not in KINDS:
            object.__setattr__(self, "kind", read_kind(Field(self.kind)))
        if type(self.of) is not tuple or not all(type(operand) is str for operand in self.of):
            operands = [Field(self.of)] if isinstance(self.of, str) else Field(self.of).items()
            object.__setattr__(self, "of", tuple(operand.label() for operand in operands))
        if len(self.of) != (arity := KINDS[self.kind].arity):
            raise PuzzleError(f"{self.kind} takes {arity} operand{'s' * (arity > 1)}, not {len(self.of)}")


@dataclass(frozen=True, slots=True)
class Inscription:
    """What the player reads, and the positions of the clues that it states."""

    text: str
    clues: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "clues", tuple(self.clues))


def read_kind(field: Field) -> str:
    return Field(re.sub(r"[\s-]+", "_", field.name()).replace("centre", "center"), field.path).word(KINDS)


def pad_name(pad: int) -> str:
    return f"#{pad + 1}"


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(fold(name).split()).removesuffix(".")


def in_order(clue: Clue) -> Clue:
    """The one spelling of a clue whose operands may swap."""
    pair = KINDS[clue.kind].unordered
    return Clue(clue.kind, clue.of[::-1]) if pair and clue.of[pair[0]] > clue.of[pair[1]] else clue
