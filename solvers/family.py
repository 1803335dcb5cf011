"""The second of a family's three layers: deciding and explaining its puzzles."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import TypeVar

from puzzlesmith.puzzles.family import ReadableFamily
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, Puzzle, Unchecked

from .budget import PYTHON_STEP, Budget
from .encoding import Encoding, sat_solutions
from .rivals import Engine, EngineRivals, RivalSearch, SatRivals
from .tutor.clue_tutor import ClueTutor
from .tutor.steps import Tutor
from .tutor.work import effort_of_work, work_of

MOST_SEARCH = 100_000_000  # of an engine's work that counts toward an effort

P = TypeVar("P", bound=Puzzle)


class SolvableFamily(ReadableFamily[P]):
    """A family must give its `encoding`, or else its own `engines`. Everything else has a default."""

    encoding: type[Encoding[P]] | None = None
    quickest: str | None = None  # the engine for many small calls, if that is not the first
    always_names_spares = False  # whether `verify` finds a unique puzzle's spare clues without being asked
    always_counts = False  # whether it reports the number of solutions likewise
    is_tried_on_players = False  # whether its `effort` has been compared with what players did

    def engines(self) -> Mapping[str, Engine]:
        """Return each engine by name, the default first."""
        return {"sat": partial(sat_solutions, self.encoding)} if self.encoding else {}

    def count(self, puzzle: P, budget: Budget, /) -> int | None:
        """Return the number of solutions, or None if there is no quick way to find it."""
        return None

    def rival_search(self, puzzle: P, solution: Answer, budget: Budget, /) -> RivalSearch:
        """Return a search for answers other than the solution, as clues are taken away."""
        if self.encoding and not self.encoding.unselectable(puzzle):
            return SatRivals(self.encoding, puzzle, solution, budget)
        return EngineRivals(next(iter(self.engines())), self.engine(self.quickest), puzzle, solution, budget)

    def tutor(self, puzzle: P, /) -> Tutor[P]:
        """Return what explains and grades the puzzle."""
        return ClueTutor(self.required_encoding(puzzle))

    @property
    def has_tutor(self) -> bool:
        return self.encoding is not None or type(self).tutor is not SolvableFamily.tutor

    def effort(self, puzzle: P, solution: Answer, budget: Budget, /) -> float:
        """Return a number that rises with how hard the puzzle is. It may have other solutions than this one.

        By default that comes from its explanation; or, if it has none, from the engine's work in finding a solution.
        """
        facts = self.facts(puzzle, solution)
        if self.has_tutor:
            return effort_of_work(work_of(self.tutor(puzzle).steps(puzzle, solution, budget), facts))
        with budget.allowing(MOST_SEARCH), closing(self.engine(self.quickest)(puzzle, budget)) as found:
            next(found)
            return effort_of_work(len(facts) + (MOST_SEARCH - budget.propagations) / PYTHON_STEP)
        return effort_of_work(MOST_SEARCH / PYTHON_STEP)

    def trusted_clauses(self, puzzle: P, budget: Budget, /) -> Iterator[Unchecked]:
        """Yield what the engines' verdict on this puzzle rests on, and no second engine checks."""
        if len(engines := self.engines()) == 1:
            cause = f"only the {next(iter(engines))} engine decides it, so that it misses no answer is taken on trust"
            yield Unchecked("one-engine", (), cause)

    def engine(self, name: str | None) -> Engine:
        """Return the engine of this name, or the default. Raises `PuzzleError` if there is no such engine."""
        engines = self.engines()
        return engines[next(iter(engines)) if name is None else Field(name, "engine").word(engines)]

    def required_encoding(self, puzzle: P) -> type[Encoding[P]]:
        if self.encoding is None:
            raise puzzle.input_error(
                f"{puzzle.family} puzzles cannot be explained, graded or reasoned about as clauses"
            )
        return self.encoding
