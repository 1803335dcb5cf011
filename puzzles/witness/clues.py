"""The removable parts of a panel."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from ..errors import PuzzleError, quote
from .shapes import Shape, trimmed

DOT_COLORS = ("black", "blue", "yellow", "invisible")


@dataclass(frozen=True, slots=True)
class Dot:
    """On a node or edge that the line must cover. Only blue and yellow mean anything, with symmetry."""

    kind: ClassVar[str] = "dot"
    at: str
    color: str = "black"

    def __post_init__(self) -> None:
        if self.color not in DOT_COLORS:
            raise PuzzleError(f"a dot is {', '.join(DOT_COLORS[:-1])} or invisible, not {quote(self.color)}")


@dataclass(frozen=True, slots=True)
class Break:
    """On an edge that the line cannot use."""

    kind: ClassVar[str] = "break"
    at: str


@dataclass(frozen=True, slots=True)
class Square:
    """All squares in a region have one color."""

    kind: ClassVar[str] = "square"
    at: str
    color: str


@dataclass(frozen=True, slots=True)
class Star:
    """Its region holds exactly two symbols of its color."""

    kind: ClassVar[str] = "star"
    at: str
    color: str


@dataclass(frozen=True, slots=True)
class Triangle:
    """Exactly `count` of its cell's edges are drawn."""

    kind: ClassVar[str] = "triangle"
    at: str
    count: int
    color: str = "orange"


@dataclass(frozen=True, slots=True)
class Piece:
    """The pieces in a region tile it. `shape` is rows such as ("XX", "X."); `turn` lets it rotate."""

    kind: ClassVar[str] = "piece"
    at: str
    shape: Shape
    turn: bool = False
    color: str = "yellow"

    def __post_init__(self) -> None:
        object.__setattr__(self, "shape", trimmed(tuple(self.shape)))


@dataclass(frozen=True, slots=True)
class Negative:
    """Lies anywhere on the board, and each cell under it needs one more piece on it."""

    kind: ClassVar[str] = "negative"
    at: str
    shape: Shape
    turn: bool = False
    color: str = "blue"

    def __post_init__(self) -> None:
        object.__setattr__(self, "shape", trimmed(tuple(self.shape)))


@dataclass(frozen=True, slots=True)
class Eliminator:
    """Removes itself and one fault from its region."""

    kind: ClassVar[str] = "eliminator"
    at: str
    color: str = "white"


Tile: TypeAlias = Piece | Negative
Symbol: TypeAlias = Square | Star | Triangle | Piece | Negative | Eliminator  # the clues that sit in cells
Clue: TypeAlias = Dot | Break | Symbol

KINDS: dict[str, type[Clue]] = {
    kind.kind: kind for kind in (Dot, Break, Square, Star, Triangle, Piece, Negative, Eliminator)
}

# The color that a clue has when none is given. Squares and stars must be given one.
USUAL_COLOR = {
    "dot": "black",
    "triangle": "orange",
    "piece": "yellow",
    "negative": "blue",
    "eliminator": "white",
}
