"""A puzzle that can be asked many questions, for users."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Self

from puzzlesmith.puzzles.facts import Fact
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Answer, PuzzleLike, as_puzzle

from .budget import DEFAULT_TIMEOUT, Budget, checked_timeout, in_time
from .model_searches import ListSearch, SatSearch, Search
from .registry import family_of


class Model:
    """An incremental solver for one puzzle. Use it in a `with` block, or `close` it.

    Every answer has passed the rules checker, and None is a proof that there is none. Each call may take `timeout`
    seconds, and then raises `TimeoutError`. The facts in `assume` must hold, and the clues at the positions in
    `without` are taken away, for that call alone.
    """

    def __init__(self, puzzle: PuzzleLike, *, timeout: float | None = DEFAULT_TIMEOUT) -> None:
        self.puzzle, self.timeout = as_puzzle(puzzle), checked_timeout(timeout)
        self._family, self._budget = family_of(self.puzzle), Budget()
        self._clauses: list[list[Fact]] = []
        self._searches: dict[frozenset[int], Search] = {}

    def solve(self, assume: Iterable[Fact] = (), without: Iterable[int] = ()) -> Answer | None:
        """Return an answer, or None if there is none."""
        return self._find(assume, without, None)

    def rival(self, answer: Any, assume: Iterable[Fact] = (), without: Iterable[int] = ()) -> Answer | None:
        """Return an answer other than this one, or None if there is none."""
        return self._find(assume, without, self.puzzle.read_answer(answer))

    def forced(self, assume: Iterable[Fact] = (), without: Iterable[int] = ()) -> list[Fact] | None:
        """Return the facts that hold in every answer, or None if there is no answer.

        What holds in no answer is there too, denied; but not for a family without an encoding, such as number puzzles.
        """
        facts, gone = self._checked(assume), self._positions(without)
        with self._searching(gone) as search:
            return search.forced(facts, gone)

    def add_clause(self, facts: Iterable[Fact]) -> None:
        """Add a rule for every later call: at least one of these facts must hold."""
        clause = self._checked(facts)
        with self._searching(frozenset()) as search:
            search.require_known(clause)
        self._clauses.append(clause)

    def facts(self, answer: Any) -> list[Fact]:
        """Return the facts that hold in an answer."""
        return self._family.facts(self.puzzle, self.puzzle.read_answer(answer))

    def close(self) -> None:
        """Free the solver. A later call builds it again."""
        while self._searches:
            self._searches.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _find(self, assume: Iterable[Fact], without: Iterable[int], barred: Answer | None) -> Answer | None:
        facts, gone = self._checked(assume), self._positions(without)
        with self._searching(gone) as search:
            return search.find(facts, gone, barred)

    def _checked(self, facts: Iterable[Fact]) -> list[Fact]:
        listed = list(facts)
        if not all(isinstance(fact, Fact) for fact in listed):
            raise TypeError("expected a list of facts, such as [Fact(what, at)]")
        spelled = (self._family.checked_facts(self.puzzle, [fact._replace(holds=True)])[0] for fact in listed)
        return [own._replace(holds=fact.holds) for own, fact in zip(spelled, listed, strict=True)]

    def _positions(self, clues: Iterable[int]) -> frozenset[int]:
        names = Field(list(clues), "without").items()
        return frozenset(position for name in names for position in self.puzzle.clues_named(name))

    @contextmanager
    def _searching(self, gone: frozenset[int]) -> Iterator[Search]:
        """Give a search that can do without these clues. One is built anew only for those that no selector removes."""
        kind = self._family.encoding
        built_without = gone & kind.unselectable(self.puzzle) if kind else gone
        self._budget.restart(self.timeout)
        with in_time("the model had an answer"):
            if built_without not in self._searches:
                make = partial(SatSearch, kind) if kind else ListSearch
                self._searches[built_without] = make(self.puzzle, built_without, self._clauses, self._budget)
            yield self._searches[built_without]
