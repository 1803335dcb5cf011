"""Number puzzles, as a whole family. Its parts are imported when they are used, since numpy is slow to load."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any

from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.polyomino import NumberPuzzle
from puzzlesmith.puzzles.puzzle import Answer, Fault
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.polyomino.family import SolvableNumberPuzzles

from ..family import Family
from ..item import Maker
from ..ranges.metrics import Metric
from ..repairs.repair import Repair
from ..stream import Stream
from .options import NumberOptions
from .request import requests_for


class NumberPuzzles(SolvableNumberPuzzles, Family[NumberPuzzle]):
    options = NumberOptions
    released_defaults = MappingProxyType({"size": (6, 6)})

    def plan(self, options: NumberOptions) -> Maker:
        from .generator import make_first_possible

        return partial(make_first_possible, requests_for(options), options.difficulty)

    def vary(self, given: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
        """Return random options, without a narrow range of numbers or large pieces, which are slow to prove."""
        return {
            "pieces": stream.choice(("2-3", "2-4", "3-4", "3-5", "4-5", "5-6")),
            "numbers": stream.choice(("0-9", "1-6", "1-9", "2-9", "5-20", "1-30")),
        }

    def cost(self, puzzle: NumberPuzzle) -> float:
        return 15 + len(puzzle.number_at) ** 3 / 300

    def metrics(self) -> Sequence[Metric]:
        from .metrics import METRICS

        return METRICS

    def false_claims(
        self, puzzle: NumberPuzzle, solution: Answer, certificate: Field, budget: Budget
    ) -> Iterator[Fault]:
        from .certificates import false_claims

        return false_claims(puzzle, solution, certificate, budget)

    def repairs(
        self, puzzle: NumberPuzzle, answer: Answer | None, locks: list[Field], count: int, budget: Budget
    ) -> Iterator[Repair]:
        from .repair import repairs

        return repairs(puzzle, answer, locks, count, budget)
