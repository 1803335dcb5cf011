"""The spellings of version 0.1.0, in which a family was three separate parts. They keep working."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from puzzlesmith.puzzles.puzzle import Fault, Puzzle
from puzzlesmith.solvers.aliases import ReleasedSolver

from .family import Family
from .item import Maker
from .options import Option
from .ranges.metrics import Metric
from .repairs.repair import Repair
from .stream import Stream


@dataclass(frozen=True)
class GeneratorFamily:
    """A module's `GENERATORS`. `additions` named a private type, and is now ignored."""

    options: tuple[Option, ...]
    plan: Callable[..., Maker]
    additions: str | None = None
    repairs: str | None = None
    claims: str = "puzzlesmith.generators.claims:false_claims"
    metrics: str | None = None
    vary: Callable[[Mapping[str, Any], Stream], dict[str, Any]] = lambda options, stream: {}
    cost: Callable[[Any], float] = lambda puzzle: 10


class ReleasedFamily(ReleasedSolver, Family[Any]):
    """Presents a module's `PUZZLES`, `SOLVERS` and `GENERATORS` as a family."""

    options = dict

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.generators: GeneratorFamily = module.GENERATORS

    @cached_property
    def declared_options(self) -> Sequence[Option]:
        return self.generators.options

    def plan(self, options: dict[str, Any]) -> Maker:
        return self.generators.plan(**options)

    def vary(self, given: Mapping[str, Any], stream: Stream) -> dict[str, Any]:
        return self.generators.vary(given, stream)

    def cost(self, puzzle: Puzzle) -> float:
        return self.generators.cost(puzzle)

    def metrics(self) -> Sequence[Metric]:
        return tuple(resolve_name(self.generators.metrics)) if self.generators.metrics else ()

    def false_claims(self, *arguments: Any) -> Iterator[Fault]:
        is_usual = self.generators.claims == GeneratorFamily.claims
        return iter((super().false_claims if is_usual else resolve_name(self.generators.claims))(*arguments))

    def repairs(self, *arguments: Any) -> Iterator[Repair]:
        own = self.generators.repairs
        return iter((resolve_name(own) if own else super().repairs)(*arguments))
