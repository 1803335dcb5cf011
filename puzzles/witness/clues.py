"""The removable parts of a panel."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from ..errors import PuzzleError, quote
from ..fields import Field
from ..shapes import Shape, trimmed

DOT_COLORS = ("black", "blue", "yellow", "invisible")
MAX_COLOR_NAME = 40
COMMON_COLORS = frozenset({"black", "white", "orange", "yellow", "blue", "red", "green"})


def color_named(name: str) -> str:
    """The one spelling of a color, since two spellings would be two colors to the rules."""
    color = Field(name).name()
    if not 0 < len(color) <= MAX_COLOR_NAME:
        raise Field(name).expected(f"a color's name, of up to {MAX_COLOR_NAME} characters")
    return color


def settle(clue: Dot | Symbol) -> None:
    """Give a clue that was built in Python the form that it would have if it were read from a file."""
    if type(clue.color) is not str or clue.color not in COMMON_COLORS:  # the generator makes these by the million
        object.__setattr__(clue, "color", color_named(clue.color))
    if isinstance(clue, Triangle) and type(clue.count) is not int:
        object.__setattr__(clue, "count", Field(clue.count).whole())
    if isinstance(clue, (Piece, Negative)):
        rows = clue.shape.split("/") if isinstance(clue.shape, str) else clue.shape
        object.__setattr__(clue, "shape", trimmed(tuple(row.text() for row in Field(rows).items())))
        object.__setattr__(clue, "turn", Field(clue.turn).flag())


@dataclass(frozen=True, slots=True)
class Dot:
    """On a node or edge that the line must cover. Only blue and yellow mean anything, with symmetry."""

    kind: ClassVar[str] = "dot"
    at: str
    color: str = "black"

    def __post_init__(self) -> None:
        settle(self)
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

    def __post_init__(self) -> None:
        settle(self)


@dataclass(frozen=True, slots=True)
class Star:
    """Its region holds exactly two symbols of its color."""

    kind: ClassVar[str] = "star"
    at: str
    color: str

    def __post_init__(self) -> None:
        settle(self)


@dataclass(frozen=True, slots=True)
class Triangle:
    """Exactly `count` of its cell's edges are drawn."""

    kind: ClassVar[str] = "triangle"
    at: str
    count: int
    color: str = "orange"

    def __post_init__(self) -> None:
        settle(self)


@dataclass(frozen=True, slots=True)
class Piece:
    """The pieces in a region tile it. `shape` is rows such as ("XX", "X."); `turn` lets it rotate."""

    kind: ClassVar[str] = "piece"
    at: str
    shape: Shape
    turn: bool = False
    color: str = "yellow"

    def __post_init__(self) -> None:
        settle(self)


@dataclass(frozen=True, slots=True)
class Negative:
    """Lies anywhere on the board, and each cell under it needs one more piece on it."""

    kind: ClassVar[str] = "negative"
    at: str
    shape: Shape
    turn: bool = False
    color: str = "blue"

    def __post_init__(self) -> None:
        settle(self)


@dataclass(frozen=True, slots=True)
class Eliminator:
    """Removes itself and one fault from its region."""

    kind: ClassVar[str] = "eliminator"
    at: str
    color: str = "white"

    def __post_init__(self) -> None:
        settle(self)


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
