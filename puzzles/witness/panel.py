"""A Witness panel."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from ..parsing.fields import Field
from ..puzzle import DERIVED_KEYS, Answer, Fault, Tick, no_limit
from . import checker, describe, directions, fingerprints, groups, line, svg, terminal
from .boards import Graph
from .clue import Clue
from .data import Marks, PanelData
from .quick_test import QuickTest
from .regions import cells_by_region
from .rule_sets import RULE_SETS, SWITCHES, name_of

INDEPENDENT_OF_CLUES = (
    *("id", "notes", "solution", "source", "board", "starts", "ends", "symmetry", "rules", "exits", "unique"),
    *("geometry", "mirror", "start_spots", "end_spots"),
)


@dataclass(frozen=True)
class Panel(PanelData):
    """A board on which to draw one line from a start to an end, so that every clue holds.

    `symmetry` is "x", "y", "xy" or, on a pillar, "shift". `exits` pairs an end with the way that it
    points in pictures, where that is not the usual one. If `unique` is "regions", lines that cut the cells
    into the same regions are one solution. An answer is a tuple of places: the start, each node passed, and the end.
    Raises `PuzzleError` if the parts do not fit together.
    """

    @cached_property
    def fingerprint(self) -> str:
        return fingerprints.of(self)

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self, self.drawing_of(answer))

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self, self.drawing_of(answer), color)

    def regions(self, line: Any) -> list[set[str]]:
        """Return the regions into which the line cuts the board, each as the places of its cells.

        The line need not be a solution. Raises `PuzzleError` if it cannot be drawn.
        """
        return [set(self.geometry.places(cells)) for cells in self.partition(self.read_answer(line))]

    def partition(self, answer: Answer, without: Collection[int] = ()) -> list[list[int]]:
        """Return each region's cells as spots, in reading order."""
        drawing = self.drawing_of(answer)
        assert drawing
        return cells_by_region(self, drawing, checker.marks_without(self, without).dots)

    def record_fields(self) -> dict[str, Any]:
        name = name_of(self.rules)
        record: dict[str, Any] = {
            "rules": f"{name}/1" if name else {switch: getattr(self.rules, switch) for switch in SWITCHES},
            "board": self._board_fields(),
        }
        if self.symmetry:
            record["symmetry"] = self.symmetry
        if self.unique_up_to:
            record["unique"] = self.unique
        record.update(starts=list(self.starts), ends=list(self.ends))
        if self.exits:
            record["exits"] = dict(self.exits)
        record["clues"] = [clue.to_json() for clue in self.clues]
        return record

    def _board_fields(self) -> dict[str, Any]:
        board = self.board
        if isinstance(board, Graph):
            return {part: [list(item) for item in getattr(board, part)] for part in ("nodes", "edges", "cells")}
        record: dict[str, Any] = {"width": board.width, "height": board.height}
        if board.pillar:
            record["pillar"] = True
        if board.missing:
            record["missing"] = list(self.geometry.places(self.geometry.missing))
        return record

    def read_answer(self, value: Any) -> Answer:
        return directions.read_answer(value, self.board, self.starts, self.ends)

    def find_faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        if self._quick_test.verdict(answer, without, tick):
            return []
        return checker.faults(self, answer, checker.marks_without(self, without), tick)

    def keeps_rules(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> bool:
        verdict = self._quick_test.verdict(answer, without, tick)
        return super().keeps_rules(answer, without, tick) if verdict is None else verdict

    @cached_property
    def _quick_test(self) -> QuickTest:
        return QuickTest(self)

    def faults_of_enabled(self, answer: Answer, clues: Collection[int], tick: Tick = no_limit) -> list[Fault]:
        return checker.faults(
            self, answer, checker.marks_disabling(self, set(range(len(self.clues))) - set(clues)), tick
        )

    def clue_count(self) -> int:
        return len(self.clues)

    def clue_texts(self) -> list[str]:
        return list(map(describe.clue_text, self.clues))

    def equal_answers(self, solution: Answer) -> set[Answer]:
        return set(line.equal_answers(self.geometry, self.mirror, solution))

    def is_same_solution(self, solution: Answer, other: Answer, without: Collection[int] = ()) -> bool:
        if self.unique_up_to:
            return self.partition(solution, without) == self.partition(other, without)
        return other in line.equal_answers(self.geometry, self.mirror, solution)

    def with_unique(self, meaning: str) -> Self:
        return self if meaning == self.unique else self.with_changes(unique=meaning)

    def clue_groups(self, solution: Answer, without: Collection[int] = ()) -> list[tuple[int, ...]]:
        return groups.of(self, solution, without)

    def keeping_clues(self, positions: Sequence[int]) -> Self:
        return self.with_fitting_clues(tuple(map(self.clues.__getitem__, positions)))

    def with_fitting_clues(self, clues: tuple[Clue, ...], marks: Marks | None = None) -> Self:
        """Return a copy with these clues, without checking that they fit. The generator makes millions."""
        copy, own = object.__new__(type(self)), self.__dict__
        copy.__dict__.update({key: own[key] for key in INDEPENDENT_OF_CLUES if key in own}, clues=clues)
        copy.__dict__["extras"] = {key: value for key, value in self.extras.items() if key not in DERIVED_KEYS}
        if marks:
            copy.__dict__["marks"] = marks
        return copy

    def adding_clues(self, clues: Sequence[Clue]) -> Self:
        return self.with_changes(clues=(*self.clues, *clues))

    def blamed_clues(self, answer: Answer, without: Collection[int], tick: Tick) -> list[int]:
        places = {place for fault in self.find_faults(answer, without, tick) for place in fault.places}
        return [position for position, clue in enumerate(self.clues) if clue.at in places and position not in without]

    def clues_named(self, name: Field) -> list[int]:
        """Return the positions of the clues that a user names, by position or by place."""
        if isinstance(name.value, int) or str(name.value).removeprefix("-").isdecimal():
            return super().clues_named(name)
        place = line.read_place(name)
        if not (found := [position for position, clue in enumerate(self.clues) if clue.at == place]):
            raise name.error(f'there is no clue at {place}. Part positions with spaces, as in "0 3"')
        return found

    def without_spoilers(self) -> Self:
        """Return a copy with its parts in reading order, since a setter may have listed them along the line."""
        places, spot = self.geometry.places, self.geometry.spot
        clues = sorted(self.clues, key=lambda clue: spot[clue.at])
        return self.with_changes(clues=clues, starts=places(self.start_spots), ends=places(self.end_spots))

    def split_by_end(self) -> dict[str, Self]:
        exits = dict(self.exits)
        return {
            end: self.with_changes(ends=(end,), exits=[(end, exits[end])] if end in exits else (), solution=None)
            for end in self.ends
        }

    def with_rules(self, name: str) -> Self:
        rules = RULE_SETS.get(name, self.rules)
        return self if rules == self.rules else self.with_changes(rules=rules)
