"""A Witness panel."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from ..errors import PuzzleError, quote
from ..fields import Field
from ..puzzle import DERIVED_KEYS, Answer, Fault, Puzzle, Tick, no_limit
from . import checker, directions, exits, fingerprints, groups, line, svg, telling, terminal
from .boards import Board, Graph, Grid, geometry_of
from .clues import KINDS, Break, Clue, Dot, Negative, Piece, Symbol, Triangle
from .geometry import Geometry
from .switches import RULE_SETS, Rules, read_rules
from .symmetry import mirror_table

CLUE_TYPES = frozenset(KINDS.values())
WHATEVER_THE_CLUES = (
    *("id", "notes", "solution", "source", "board", "starts", "ends", "symmetry", "rules", "exits"),
    *("_geometry", "_mirror", "_start_spots", "_end_spots"),
)


@dataclass(frozen=True)
class Panel(Puzzle):
    """A board on which to draw one line from a start to an end, so that every clue holds.

    `symmetry` is "x", "y", "xy" or, on a pillar, "shift". `exits` pairs an end with the way that it
    points in pictures, where that is not the usual one. An answer is a tuple of places: the start,
    each node passed, and the end. Raises `PuzzleError` if the parts do not fit together.
    """

    family: ClassVar[str] = "witness"

    board: Board
    starts: tuple[str, ...]
    ends: tuple[str, ...]
    clues: tuple[Clue, ...] = ()
    symmetry: str | None = None
    rules: Rules = RULE_SETS["witnesspuzzles"]
    exits: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.board, Grid | Graph):
            raise PuzzleError(f"expected a Grid or a Graph, not {quote(self.board)}", "board")
        if not isinstance(self.rules, Rules):
            object.__setattr__(self, "rules", read_rules(Field(self.rules, "rules")))
        object.__setattr__(self, "clues", tuple(self.clues))
        self._check_clues()
        for key in "starts", "ends":
            object.__setattr__(self, key, self._checked_tips(key))
        object.__setattr__(self, "exits", exits.unusual(self))
        if self.symmetry is not None:
            mirror_table(self.board, self.symmetry)
        super().__post_init__()

    def _locate(self, place: str, field: str) -> int:
        if isinstance(place, str) and place in self._geometry.spot:
            return self._geometry.spot[place]
        board, cause = self.board, f"{quote(place)} is not a place on this board"
        if isinstance(board, Grid):
            cause += f', whose doubled lattice runs from "0,0" to "{board.columns - 1},{board.rows - 1}"'
        raise PuzzleError(cause, field)

    def _check_clues(self) -> None:
        geometry, taken = self._geometry, set()
        for index, clue in enumerate(self.clues):
            kind = type(clue)
            if kind not in CLUE_TYPES:
                raise PuzzleError(f"expected a clue such as Dot or Square, not {quote(clue)}", f"clues[{index}]")
            spot = geometry.spot.get(clue.at) if isinstance(clue.at, str) else None
            spot = self._locate(clue.at, f"clues[{index}]") if spot is None else spot
            is_break, on_line = kind is Break, kind is Break or kind is Dot
            if on_line == (spot in geometry.sides) or (is_break and spot not in geometry.ends):
                home = "an edge" if is_break else "a node or an edge" if on_line else "a cell"
                cause = f"a {clue.kind} belongs on {home}, but {clue.at} is {geometry.kind_of(spot)}"
            elif spot in geometry.missing:
                cause = f"the {clue.kind} at {clue.at} is on a missing edge"
            elif (spot, is_break) in taken:
                cause = f"{clue.at} already has a {clue.kind if on_line else 'symbol'}"
            elif kind in (Piece, Negative) and not isinstance(self.board, Grid):
                cause = f"a {clue.kind} needs a grid"
            elif isinstance(clue, Triangle) and not 1 <= clue.count <= len(geometry.sides[spot]):
                cause = f"a triangle counts 1 to {len(geometry.sides[spot])} edges, not {quote(clue.count)}"
            else:
                taken.add((spot, is_break))
                continue
            raise PuzzleError(cause, f"clues[{index}]")

    def _checked_tips(self, key: str) -> tuple[str, ...]:
        places, tip = tuple(dict.fromkeys(line.read_places(Field(getattr(self, key), key)))), key[:-1]
        if not places:
            raise PuzzleError(f"the panel has no {tip}")
        for place in places:
            spot = self._locate(place, key)
            if self._geometry.is_cell(spot):
                raise PuzzleError(f"the {tip} at {place} is in a cell, not on a node or an edge", key)
            if spot in self._geometry.missing:
                raise PuzzleError(f"the {tip} at {place} is on a missing edge", key)
            if len(set(self._geometry.ends.get(spot, (0, 1)))) == 1:
                raise PuzzleError(f"the {tip} at {place} is on an edge whose two halves lead to one node", key)
        return places

    @cached_property
    def _geometry(self) -> Geometry:
        return geometry_of(self.board)

    @cached_property
    def _mirror(self) -> tuple[int, ...] | None:
        return mirror_table(self.board, self.symmetry) if self.symmetry else None

    @cached_property
    def _start_spots(self) -> tuple[int, ...]:
        return tuple(self._geometry.spot[place] for place in self.starts)

    @cached_property
    def _end_spots(self) -> tuple[int, ...]:
        return tuple(self._geometry.spot[place] for place in self.ends)

    @cached_property
    def _clue_spots(self) -> tuple[int, ...]:
        spot = self._geometry.spot
        return tuple([spot[clue.at] for clue in self.clues])

    @cached_property
    def _marks(self) -> checker.Marks:
        marks = checker.Marks(set(), {}, {})
        for spot, clue in zip(self._clue_spots, self.clues, strict=True):
            marks.put(spot, clue)
        return marks

    @cached_property
    def _tilings(self) -> dict[object, bool]:
        return {}

    @property
    def _symbols(self) -> Collection[Symbol]:
        return self._marks.symbols.values()

    @cached_property
    def fingerprint(self) -> str:
        return fingerprints.of(self)

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self, self._drawing(answer))

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self, self._drawing(answer), color)

    def _drawing(self, answer: Answer | None) -> line.Drawing | None:
        if answer is None:
            return None
        path = line.path_of(self._geometry, self._read_answer(answer))
        if isinstance(path, Fault):
            raise self._error(f"the line cannot be drawn: {path}")
        return line.Drawing(self._geometry, path, self._mirror)

    def _fields(self) -> dict[str, Any]:
        from .record import fields_of  # the record's reader makes panels, so it imports this module

        return fields_of(self)

    def _read_answer(self, value: Any) -> Answer:
        return directions.read_answer(value, self.board, self.starts, self.ends)

    def _faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        return checker.faults(self, answer, checker.marks_without(self, without), tick)

    def _faults_heeding(self, answer: Answer, clues: Collection[int], tick: Tick = no_limit) -> list[Fault]:
        return checker.faults(self, answer, checker.marks_muting(self, set(range(len(self.clues))) - set(clues)), tick)

    def _clue_texts(self) -> list[str]:
        return list(map(telling.clue_text, self.clues))

    def _equal_answers(self, solution: Answer) -> set[Answer]:
        path = line.path_of(self._geometry, solution)
        assert isinstance(path, list)
        return {line.answer_of(self._geometry, way) for way in line.equal_paths(path, self._mirror)}

    def _groups(self, solution: Answer, without: Collection[int] = ()) -> list[tuple[int, ...]]:
        return groups.of(self, solution, without)

    def _keeping(self, positions: Sequence[int]) -> Self:
        return self._with_clues(tuple(map(self.clues.__getitem__, positions)))

    def _with_clues(self, clues: tuple[Clue, ...], marks: checker.Marks | None = None) -> Self:
        """As `_changed`, for clues that are known to fit the board. The generator makes these by the million."""
        copy, own = object.__new__(type(self)), self.__dict__
        copy.__dict__.update({key: own[key] for key in WHATEVER_THE_CLUES if key in own}, clues=clues)
        copy.__dict__["extras"] = {key: value for key, value in self.extras.items() if key not in DERIVED_KEYS}
        if marks:
            copy.__dict__["_marks"] = marks
        return copy

    def _adding(self, clues: Sequence[Clue]) -> Self:
        return self._changed(clues=(*self.clues, *clues))

    def _blamed(self, answer: Answer, without: Collection[int], tick: Tick) -> list[int]:
        places = {place for fault in self._faults(answer, without, tick) for place in fault.places}
        return [position for position, clue in enumerate(self.clues) if clue.at in places and position not in without]

    def _clues_named(self, name: Field) -> list[int]:
        """By position, or by place."""
        if isinstance(name.value, int) or str(name.value).removeprefix("-").isdecimal():
            return super()._clues_named(name)
        place = line.read_place(name)
        if not (found := [position for position, clue in enumerate(self.clues) if clue.at == place]):
            raise name.error(f'there is no clue at {place}. Part positions with spaces, as in "0 3"')
        return found

    def _unspoiled(self) -> Self:
        """A setter may have listed the dots along the line, and the start and end that it uses first."""
        places, spot = self._geometry.places, self._geometry.spot
        clues = sorted(self.clues, key=lambda clue: spot[clue.at])
        return self._changed(clues=clues, starts=places(self._start_spots), ends=places(self._end_spots))

    def _by_end(self) -> dict[str, Self]:
        exits = dict(self.exits)
        return {
            end: self._changed(ends=(end,), exits=[(end, exits[end])] if end in exits else (), solution=None)
            for end in self.ends
        }

    def _with_rules(self, name: str) -> Self:
        rules = RULE_SETS.get(name, self.rules)
        return self if rules == self.rules else self._changed(rules=rules)
