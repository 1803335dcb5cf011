"""The base class of a user's own symbols. See docs/symbols.md."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, Protocol, Self, get_type_hints

from puzzlesmith.puzzles.errors import PuzzleError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Fault

from ..boards import Grid, lattice_point
from ..clue import Clue, Frame, Region
from ..geometry import Geometry
from ..line import read_place
from ..palette import rgb

FIELD_READERS: dict[type, Callable[[Field], Any]] = {int: Field.whole, str: Field.name, bool: Field.flag}


class LineView(Protocol):
    """What a symbol's rule may ask about the line.

    A place beyond the board gives False. One that is misspelled, or of the wrong sort, raises `PuzzleError`.
    """

    @property
    def board(self) -> Grid: ...

    def covers(self, place: str) -> bool:
        """Return whether the line, or its twin, covers this node or edge."""

    def in_region(self, cell: str) -> bool:
        """Return whether this cell is in the symbol's own region."""


class LineLiterals(Protocol):
    """The same questions as `LineView`, answered with SAT literals; and gates. `-literal` is a literal's opposite."""

    @property
    def board(self) -> Grid: ...

    def covers(self, place: str) -> int: ...

    def in_region(self, cell: str) -> int: ...

    def at_least(self, number: int, literals: Iterable[int]) -> int:
        """Return a literal that is true exactly when so many of these are, or more."""

    def exactly(self, number: int, literals: Iterable[int]) -> int: ...

    def any_of(self, literals: Iterable[int]) -> int: ...

    def all_of(self, literals: Iterable[int]) -> int: ...


@dataclass(frozen=True)
class Symbol(Clue, ABC):
    """A symbol in a cell of a grid. A subclass is a frozen dataclass, whose own fields are int, str or bool."""

    at: str
    color: str = field(default="white", kw_only=True)

    usual_color = "white"
    needs_grid = True
    hard_faults = ("symbol-broken",)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "at", read_place(Field(self.at, f"{self.kind}.at")))
        for name, kind in field_types(type(self)).items():
            object.__setattr__(self, name, FIELD_READERS[kind](Field(getattr(self, name), f"{self.kind}.{name}")))

    @abstractmethod
    def holds(self, line: LineView) -> bool:
        """Return whether the line keeps this symbol's rule."""

    @abstractmethod
    def clauses(self, line: LineLiterals) -> Iterable[Sequence[int]]:
        """Return clauses that are all true exactly when `holds` is."""

    @classmethod
    @abstractmethod
    def candidates(cls, board: Grid, at: str) -> Iterable[Self]:
        """Return every such symbol that the generator may put in this cell. It picks one that holds."""

    @abstractmethod
    def glyph(self) -> str:
        """Return SVG, centered on the origin, for a cell that is 100 units across. "currentColor" is its color."""

    @property
    def point(self) -> tuple[int, int]:
        """The x and y of its cell, on the doubled lattice."""
        return lattice_point(self.at)

    def sign(self) -> str:
        return self.word()

    def painted(self) -> str:
        return f'<g color="{rgb(self.color)}">{self.glyph()}</g>'

    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in field_types(type(self))}

    @classmethod
    def read_details(cls, record: Field) -> dict[str, Any]:
        optional = {each.name for each in fields(cls) if each.default is not MISSING}
        wanted = (name for name in field_types(cls) if name not in optional or record[name].present)
        return {name: FIELD_READERS[field_types(cls)[name]](record[name]) for name in wanted}

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        for cell, symbol in region.clues.items():
            if isinstance(symbol, Symbol) and not symbol.holds(DrawnLine(region)):
                message = f"the {symbol.kind}{symbol.qualifier()} does not hold: {symbol.rule}"
                yield region.fault("symbol-broken", [cell], message)

    def fingerprint_label(self, panel: Frame) -> str:
        return repr((self.kind, self.details()))

    def turned_label(self, flip_x: bool, flip_y: bool, swap: bool) -> str:
        """Return the turn itself. We cannot know how the symbol turns, so no turned copy counts as the same."""
        return repr((flip_x, flip_y, swap))

    def word(self) -> str:
        return f"{self.kind}({','.join(str(value).lower() for value in self.details().values())})"

    @classmethod
    def read_word(cls, word: str) -> dict[str, Any]:
        names, values = list(field_types(cls)), re.findall(r"[^,]+", word.partition("(")[2].removesuffix(")"))
        if len(values) > len(names):
            raise Field(word).expected(f"{cls.kind}({','.join(names)})")
        try:
            return cls.read_details(Field(dict(zip(names, values, strict=False))))
        except PuzzleError as error:
            raise PuzzleError(str(error)) from None  # so that its place in the file takes the field's

    def qualifier(self) -> str:
        details = ", ".join(f"{name} {value}" for name, value in self.details().items())
        return f" ({details})" if details else ""


@cache
def field_types(kind: type[Symbol]) -> dict[str, type]:
    """Return the type of each field that the subclass adds."""
    hints = get_type_hints(kind)
    return {each.name: hints[each.name] for each in fields(kind) if each.name not in ("at", "color")}


class DrawnLine:
    """The `LineView` of a line that is drawn. It notes the spots that it is asked about, each with its answer."""

    def __init__(self, region: Region) -> None:
        assert isinstance(region.panel.board, Grid)
        self.region, self.board, self.geometry = region, region.panel.board, region.panel.geometry
        self.asked: dict[int, bool] = {}

    def covers(self, place: str) -> bool:
        spot = track_spot(self.geometry, place)
        return spot is not None and self.asked.setdefault(spot, spot in self.region.drawing.covered)

    def in_region(self, cell: str) -> bool:
        spot = cell_spot(self.geometry, cell)
        return spot is not None and self.asked.setdefault(spot, spot in self.region.spots)


def track_spot(geometry: Geometry, place: str) -> int | None:
    """Return the spot of a node or an edge, or None if it is beyond the board."""
    spot = spot_asked_for(geometry, place)
    if spot is not None and geometry.is_cell(spot):
        raise PuzzleError(f"`covers` takes a node or an edge, but {place} is a cell")
    return spot


def cell_spot(geometry: Geometry, place: str) -> int | None:
    """Return the spot of a cell, or None if it is beyond the board or can be in no region."""
    spot = spot_asked_for(geometry, place)
    if spot is not None and not geometry.is_cell(spot):
        raise PuzzleError(f"`in_region` takes a cell, whose x and y are both odd, but was given {place}")
    return None if spot in geometry.outside else spot


def spot_asked_for(geometry: Geometry, place: str) -> int | None:
    """Return the place's spot, or None if it is beyond the board. A misspelled one must not pass for that."""
    if not isinstance(place, str) or (place not in geometry.spot and not re.fullmatch(r"-?\d+,-?\d+", place)):
        raise PuzzleError(f'a symbol asked about the place {place!r}; a place is a string such as "3,1"')
    return geometry.spot.get(place)


def track_asked_in(region: Region) -> set[int]:
    """Return the nodes and edges, however far away, on which the region's custom symbols depend for this line."""
    if not (symbols := [symbol for symbol in region.clues.values() if isinstance(symbol, Symbol)]):
        return set()
    line = DrawnLine(region)
    for symbol in symbols:
        symbol.holds(line)
    return {spot for spot in line.asked if not line.geometry.is_cell(spot)}
