"""The base class of a complete family, which adds generating, auditing and repairing to a solvable one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, TypeVar

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, Fault, Puzzle
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.family import SolvableFamily

from . import certificates
from .item import Item, Maker, Series
from .options import Option, options_of
from .ranges.metrics import Metric
from .repairs import clue_edits
from .repairs.candidates import Candidates
from .repairs.repair import Repair
from .stream import Stream

P = TypeVar("P", bound=Puzzle)


class Family(SolvableFamily[P]):
    """A family of puzzles. To be generated, it must define `options` and `generate`; all else has a default."""

    options: type[Any] | None = None  # a frozen dataclass, each of whose fields is an `option`
    # Other names for the family. Each maps to a function from the options that are set to that preset's defaults.
    presets: Mapping[str, Callable[[Mapping[str, Any]], dict[str, Any]]] = MappingProxyType({})
    # The options that were the defaults of version 0.1, with which a run that it began is finished.
    released_defaults: Mapping[str, Any] = MappingProxyType({})

    def generate(self, options: Any, stream: Stream, /) -> Item:
        """Return one certified puzzle, made from nothing but the options and the stream."""
        raise NotImplementedError

    def plan(self, options: Any, /) -> Maker | Series:
        """Return a picklable function that makes each puzzle. Raise `RequestError` if the options conflict."""
        return partial(self.generate, options)

    @cached_property
    def declared_options(self) -> Sequence[Option]:
        """Return the options that the `options` dataclass declares, in order."""
        return options_of(self.options) if self.options else ()

    def maker(self, given: Mapping[str, Any]) -> Maker | Series:
        """Return `plan`'s result for these options, which are already parsed."""
        if self.options is None:
            raise RequestError("this family's puzzles can be verified, but not generated")
        return self.plan(self.options(**given))

    def vary(self, given: Mapping[str, Any], stream: Stream, /) -> dict[str, Any]:
        """Return other options, drawn at random, that take the generator out of its usual range."""
        return {}

    def cost(self, puzzle: P, /) -> float:
        """Return roughly the milliseconds that an attempt at such a puzzle takes, to limit a search without a clock."""
        return 10

    def metrics(self) -> Sequence[Metric]:
        """Return the family's own metrics. Each takes a puzzle that has its solution."""
        return ()

    def false_claims(self, puzzle: P, solution: Answer, certificate: Field, budget: Budget, /) -> Iterator[Fault]:
        """Yield a fault for each false or unproved claim in a certificate."""
        return certificates.false_claims(puzzle, solution, certificate, budget)

    def false_series_claims(self, before: P, puzzle: P, /) -> Iterator[Fault]:
        """Yield a fault for each way in which a puzzle may not follow that one in a series."""
        return iter(())

    def candidates(self) -> Candidates | None:
        """Return the source of clues to add in a repair, or None if its puzzles are not repaired that way."""
        return None

    def repairs(
        self, puzzle: P, answer: Answer | None, locks: list[Field], count: int, budget: Budget, /
    ) -> Iterator[Repair]:
        """Yield repairs that make the puzzle unique. Each keeps the answer, if one is given, and what is locked."""
        if (candidates := self.candidates()) is None:
            raise puzzle.input_error(f"{puzzle.family} puzzles cannot be repaired")
        return clue_edits.repairs(candidates, puzzle, answer, locks, count, budget)
