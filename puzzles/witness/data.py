"""A panel's fields, checked, and the tables that follow from them. The checker and the pictures are built on this."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from ..errors import PuzzleError, quote
from ..parsing.fields import Field
from ..puzzle import UNIQUE_MEANINGS, Answer, Fault, Puzzle
from .boards import Board, Graph, Grid, geometry_of
from .clue import Clue
from .exits import unusual_exits, usual_exit
from .geometry import Geometry
from .line import Drawing, path_of, read_places
from .placements import Placement
from .rule_sets import RULE_SETS, Rules, read_rules
from .symmetry import mirror_table

HOMES = {"cell": "a cell", "track": "a node or an edge", "edge": "an edge"}


class Marks(NamedTuple):
    """A panel's clues, by spot. The `disabled` dots and symbols are there, but their rules are off."""

    breaks: dict[int, Clue]
    dots: dict[int, Clue]
    symbols: dict[int, Clue]
    disabled: frozenset[int] = frozenset()

    def holding(self, clue: Clue) -> dict[int, Clue]:
        """Return the table in which such a clue belongs."""
        return self.symbols if clue.home == "cell" else self.dots if clue.home == "track" else self.breaks

    def copy(self) -> Marks:
        return Marks(self.breaks.copy(), self.dots.copy(), self.symbols.copy())


@dataclass(frozen=True)
class PanelData(Puzzle):
    """See `Panel`."""

    family: ClassVar[str] = "witness"

    board: Board
    starts: tuple[str, ...]
    ends: tuple[str, ...]
    clues: tuple[Clue, ...] = ()
    symmetry: str | None = None
    rules: Rules = RULE_SETS["witnesspuzzles"]
    exits: tuple[tuple[str, str], ...] = ()
    unique: str = "line"

    def __post_init__(self) -> None:
        if not isinstance(self.board, Grid | Graph):
            raise PuzzleError(f"expected a Grid or a Graph, not {quote(self.board)}", "board")
        if not isinstance(self.rules, Rules):
            object.__setattr__(self, "rules", read_rules(Field(self.rules, "rules")))
        object.__setattr__(self, "clues", tuple(self.clues))
        self._check_clues()
        for key in "starts", "ends":
            object.__setattr__(self, key, self._checked_tips(key))
        object.__setattr__(self, "exits", unusual_exits(self.board, self.ends, self.exits))
        if self.unique != "line":
            object.__setattr__(self, "unique", Field(self.unique, "unique").word(UNIQUE_MEANINGS))
        if self.symmetry is not None:
            mirror_table(self.board, self.symmetry)
        super().__post_init__()

    def _locate(self, place: str, field: str) -> int:
        if isinstance(place, str) and place in self.geometry.spot:
            return self.geometry.spot[place]
        board, cause = self.board, f"{quote(place)} is not a place on this board"
        if isinstance(board, Grid):
            cause += f', whose doubled lattice runs from "0,0" to "{board.columns - 1},{board.rows - 1}"'
        raise PuzzleError(cause, field)

    def _check_clues(self) -> None:
        geometry, taken = self.geometry, set()
        for index, clue in enumerate(self.clues):
            if not isinstance(clue, Clue):
                raise PuzzleError(f"expected a clue such as Dot or Square, not {quote(clue)}", f"clues[{index}]")
            spot = geometry.spot.get(clue.at) if isinstance(clue.at, str) else None
            spot = self._locate(clue.at, f"clues[{index}]") if spot is None else spot
            in_cell, on_edge = clue.home == "cell", clue.home == "edge"
            article = "an" if clue.kind[0] in "aeiou" else "a"
            if in_cell != (spot in geometry.sides) or (on_edge and spot not in geometry.ends):
                cause = (
                    f"{article} {clue.kind} belongs on {HOMES[clue.home]}, but {clue.at} is {geometry.kind_of(spot)}"
                )
            elif spot in geometry.missing:
                cause = f"the {clue.kind} at {clue.at} is on a missing edge"
            elif (spot, on_edge) in taken:
                cause = f"{clue.at} already has a {'symbol' if in_cell else clue.kind}"
            elif clue.needs_grid and not isinstance(self.board, Grid):
                cause = f"{article} {clue.kind} needs a grid"
            elif not (cause := clue.misplacement(geometry, spot)):
                taken.add((spot, on_edge))
                continue
            raise PuzzleError(cause, f"clues[{index}]")

    def _checked_tips(self, key: str) -> tuple[str, ...]:
        places, tip = tuple(dict.fromkeys(read_places(Field(getattr(self, key), key)))), key[:-1]
        if not places:
            raise PuzzleError(f"the panel has no {tip}")
        for place in places:
            spot = self._locate(place, key)
            if self.geometry.is_cell(spot):
                raise PuzzleError(f"the {tip} at {place} is in a cell, not on a node or an edge", key)
            if spot in self.geometry.missing:
                raise PuzzleError(f"the {tip} at {place} is on a missing edge", key)
            if len(set(self.geometry.ends.get(spot, (0, 1)))) == 1:
                raise PuzzleError(f"the {tip} at {place} is on an edge whose two halves lead to one node", key)
        return places

    @property
    def unique_up_to(self) -> str:
        return "" if self.unique == "line" else self.unique

    @cached_property
    def geometry(self) -> Geometry:
        return geometry_of(self.board)

    @cached_property
    def mirror(self) -> tuple[int, ...] | None:
        return mirror_table(self.board, self.symmetry) if self.symmetry else None

    @cached_property
    def start_spots(self) -> tuple[int, ...]:
        return tuple(self.geometry.spot[place] for place in self.starts)

    @cached_property
    def end_spots(self) -> tuple[int, ...]:
        return tuple(self.geometry.spot[place] for place in self.ends)

    @cached_property
    def clue_spots(self) -> tuple[int, ...]:
        spot = self.geometry.spot
        return tuple([spot[clue.at] for clue in self.clues])

    @cached_property
    def marks(self) -> Marks:
        marks = Marks({}, {}, {})
        for spot, clue in zip(self.clue_spots, self.clues, strict=True):
            marks.holding(clue)[spot] = clue
        return marks

    @cached_property
    def known_tilings(self) -> dict[object, bool]:
        return {}

    @cached_property
    def likely_placements(self) -> set[Placement]:
        """Where a solver has laid pieces and negatives. The checker tries those first, and takes nothing on trust."""
        return set()

    @property
    def symbols(self) -> Collection[Clue]:
        return self.marks.symbols.values()

    def drawing_of(self, answer: Answer | None) -> Drawing | None:
        """Return the answer laid on the board. Raises `PuzzleError` if its places are not joined."""
        if answer is None:
            return None
        path = path_of(self.geometry, self.read_answer(answer))
        if isinstance(path, Fault):
            raise self.input_error(f"the line cannot be drawn: {path}")
        return Drawing(self.geometry, path, self.mirror)

    def exit_direction(self, end: str) -> str:
        """Return the way in which an end on a grid points."""
        assert isinstance(self.board, Grid)
        return dict(self.exits).get(end) or usual_exit(self.board, end)
