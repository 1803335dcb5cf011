"""What a family gives the common code that decides puzzles and prunes their clues."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Protocol, TypeAlias

from puzzlesmith.puzzles.fields import Field
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import Registry

from .budget import Budget

# Yields a puzzle's solutions, each once. It ends only when it has proved that there are no more,
# and raises OutOfBudget otherwise.
Engine: TypeAlias = Callable[[Any, Budget], Generator[Answer, None, None]]


class SolverFault(RuntimeError):
    """An engine gave an answer that the rules checker rejects. That is a bug, never a verdict."""


class RivalSearch(Protocol):
    """A search for answers other than one solution, as clues are taken away. Clues go by position."""

    engine: str  # its name, for the certificate
    monotone: bool  # whether an answer that fits some clues always fits fewer

    def rival(self, kept: Sequence[int], without: Collection[int]) -> Answer | None:
        """Another answer that fits with `kept` there and `without` gone, and all others as settled.

        None is a proof that there is no such answer.
        """

    def blamed(self) -> set[int]:
        """After None: the clues of `kept` that the proof used. It tends to use the earlier ones."""

    def settle(self, clues: Sequence[int], *, present: bool) -> None:
        """Fix these clues, for every later call."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Family:
    """Each `Engine` by name, as "module:function" so that it is imported only if used. The first is the default."""

    engines: Mapping[str, str]
    spares: str | None = None  # its `RivalSearch`, likewise, if `verify` is always to name spare clues
    quickest: str | None = None  # the engine for many small calls, if that is not the default
    logic: str | None = None  # its `Logic`, for proofs and conflicts
    tutor: str = f"{__package__}.tutoring:TUTOR"  # its `Tutor`. This one works from the logic
    counter: str | None = None  # gives the number of solutions or None, if `verify` is always to try that
    cut_check: str | None = None  # as `witness.cut_checks.unjustified_cut`, if its logic adds clauses as it searches


FAMILIES: Registry[Family] = Registry("puzzlesmith.solvers")


def engine_named(family: str, name: str | None) -> Engine:
    engines = FAMILIES[family].engines
    engine: Engine = resolve_name(engines[next(iter(engines)) if name is None else Field(name, "engine").word(engines)])
    return engine


def quickest_engine(family: str) -> Engine:
    return engine_named(family, FAMILIES[family].quickest)
