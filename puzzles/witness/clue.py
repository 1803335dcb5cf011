"""The base class of a panel's clues, and the region in which a clue is judged."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar, Literal, Protocol, Self, TypeAlias, TypeVar

from ..parsing.fields import Field
from ..puzzle import Fault, Tick
from .bit_grid import BitGrid
from .boards import Board
from .geometry import Geometry
from .line import Drawing
from .placements import Placement
from .rule_sets import Rules

MAX_COLOR_NAME = 40
COMMON_COLORS = frozenset({"black", "white", "orange", "yellow", "blue", "red", "green"})

Kind = TypeVar("Kind")
# Whether some clues hold, given the masks of the spots that the line covers and of those whose clues are present.
MaskTest: TypeAlias = Callable[[int, int, Tick], bool]


class Frame(Protocol):
    """What a rule may know of its panel: everything but the other clues."""

    @property
    def board(self) -> Board: ...

    @property
    def geometry(self) -> Geometry: ...

    @property
    def symmetry(self) -> str | None: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def known_tilings(self) -> dict[object, bool]: ...

    @property
    def likely_placements(self) -> set[Placement]: ...


class Clue:
    """A removable part of a panel. Each subclass holds one kind's data, rule, picture and words."""

    __slots__ = ()

    at: str
    color: str

    kind: ClassVar[str]
    rule: ClassVar[str]  # one sentence, for players
    in_a_grid: ClassVar[str] = ""  # how a question's key tells of it. If it does not, the question lists these clues
    in_a_picture: ClassVar[str] = ""
    home: ClassVar[Literal["cell", "track", "edge"]] = "cell"  # the track is the nodes and the edges
    usual_color: ClassVar[str | None] = None  # None if a color must be given
    rank: ClassVar[int] = 99  # kinds are judged, and their rules are told, in this order
    needs_grid: ClassVar[bool] = False
    uses_region: ClassVar[bool] = True  # otherwise only the line beside it matters
    is_monotone: ClassVar[bool] = True  # whether taking such a clue away can only let more lines pass
    pairs_by_color: ClassVar[bool] = False  # whether its rule counts the other symbols of its color
    removes_faults: ClassVar[bool] = False
    hard_faults: ClassVar[tuple[str, ...]] = ()  # the codes of its faults that eliminators must take first
    word_pattern: ClassVar[str] = "(?!)"  # matches what `word` returns

    # Data

    def __post_init__(self) -> None:
        if type(self.color) is not str or self.color not in COMMON_COLORS:  # the generator makes these by the million
            object.__setattr__(self, "color", color_named(self.color))

    def to_json(self) -> dict[str, Any]:
        """Return its entry in a record's `clues`."""
        record = {"kind": self.kind, "at": self.at, **self.details()}
        if self.color != self.usual_color:
            record["color"] = self.color
        return record

    def details(self) -> dict[str, Any]:
        """Return its keys of a record, other than `kind`, `at` and `color`."""
        return {}

    @classmethod
    def read_details(cls, record: Field) -> dict[str, Any]:
        """Return those keys from a user's record, as arguments for the constructor."""
        return {}

    def misplacement(self, geometry: Geometry, spot: int) -> str:
        """Return why it cannot stand at this spot, which is of the right sort; or "" if it can."""
        return ""

    # Rule

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        """Yield the faults of this kind's clues in the region."""
        return iter(())

    @staticmethod
    def mask_test(
        own: Mapping[int, Any], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        """Return the same rule as a quicker test, for these clues by spot. A kind need not have one."""
        raise NotImplementedError

    @property
    def can_be_eliminated(self) -> bool:
        return True

    def likeness(self) -> Hashable:
        """Return a value that is equal for two faulty clues between which an eliminator need not choose."""
        return self.kind, self.color

    def fingerprint_label(self, panel: Frame) -> str:
        """Return all that matters of it, but for its place, color and orientation."""
        return self.kind

    def turned_label(self, flip_x: bool, flip_y: bool, swap: bool) -> str:
        """Return its orientation once the panel is reflected so; or "" if it has none."""
        return ""

    # Pictures

    def glyph(self) -> str:
        """Return SVG, centered on the origin, for a cell that is 100 units across."""
        return ""

    def painted(self) -> str:
        """Return its glyph, in its color."""
        return self.glyph()

    def sign(self) -> str:
        """Return a few characters for a terminal."""
        raise NotImplementedError

    def legend_sign(self, letter: str) -> str:
        """Return its sign, where this letter refers to its `legend`."""
        return self.sign()

    def legend(self, letter: str = "") -> tuple[str, ...]:
        """Return lines to print below a terminal's picture, if it is too large for a cell."""
        return ()

    # Words

    def word(self) -> str:
        """Return it as the text form has it, without its color."""
        raise NotImplementedError

    @classmethod
    def read_word(cls, word: str) -> dict[str, Any]:
        """Return the arguments for the constructor that are in a match of `word_pattern`."""
        return {}

    def qualifier(self) -> str:
        """Return what follows its kind in a phrase such as "the triangle of 2 at 1,1"."""
        return ""

    def question_phrase(self) -> str:
        """Return it in words for a dataset's question, without its place."""
        return f"{self.color} {self.kind}{self.qualifier()}"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        """Return its rule in full, as a dataset's question about a panel with these clues states it."""
        return [cls.rule]


def color_named(name: str) -> str:
    """Return the one spelling of a color, since two spellings would be two colors to the rules."""
    color = Field(name).name()
    if not 0 < len(color) <= MAX_COLOR_NAME:
        raise Field(name).expected(f"a color's name, of up to {MAX_COLOR_NAME} characters")
    return color


def field_names(kind: Any) -> tuple[str, ...]:
    """Return this kind's keys in a record, which are also the arguments of its constructor."""
    return tuple(dict.fromkeys((*kind.__match_args__, *["color"] * (kind.home == "cell"))))


def in_rank(kinds: Iterable[type[Clue]]) -> list[type[Clue]]:
    """Return each of these kinds once, in the order in which they are judged."""
    return sorted(set(kinds), key=lambda kind: (kind.rank, kind.kind))


@dataclass(slots=True)
class Region:
    """Some spots, and the clues that they own: the symbols in its cells and its uncovered dots."""

    panel: Frame
    drawing: Drawing
    spots: list[int]
    clues: dict[int, Clue]
    tick: Tick
    ghosts: tuple[str, ...] = ()  # the colors of eliminated symbols that still count as stars' mates

    @property
    def cells(self) -> list[int]:
        sides = self.panel.geometry.sides
        return [spot for spot in self.spots if spot in sides]

    def holding(self, kind: type[Kind]) -> dict[int, Kind]:
        return {spot: clue for spot, clue in self.clues.items() if type(clue) is kind}

    def colored(self, color: str) -> list[int]:
        """Return the cells whose symbols have this color."""
        return [spot for spot, clue in self.clues.items() if clue.color == color and clue.home == "cell"]

    def without(self, spots: Collection[int], ghosts: Iterable[str] = ()) -> Region:
        clues = {spot: clue for spot, clue in self.clues.items() if spot not in spots}
        return replace(self, clues=clues, ghosts=tuple(ghosts))

    def fault(self, code: str, spots: Iterable[int], message: str) -> Fault:
        return Fault(code, self.panel.geometry.places(spots), message)


def plain_faults(region: Region) -> Iterator[Fault]:
    """Yield the region's faults, with any eliminators taken as plain colored symbols."""
    for check in checks_for(frozenset(map(type, region.clues.values()))):
        yield from check(region)


@cache
def checks_for(kinds: frozenset[type[Clue]]) -> tuple[Callable[[Region], Iterator[Fault]], ...]:
    """Return the checks of these kinds in order, each once: some kinds share one."""
    return tuple(dict.fromkeys(kind.check for kind in in_rank(kinds)))
