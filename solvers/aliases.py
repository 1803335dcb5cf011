"""The spellings of version 0.1.0, in which a family was three separate parts. They keep working."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from puzzlesmith.puzzles.aliases import ReleasedReader

from .family import SolvableFamily
from .rivals import Engine


@dataclass(frozen=True)
class SolverFamily:
    """A module's `SOLVERS`. Each engine is "module:function".

    `spares`, `logic` and `tutor` named private types, and are now ignored.
    """

    engines: Mapping[str, str]
    spares: str | None = None
    quickest: str | None = None
    logic: str | None = None
    tutor: str = "puzzlesmith.solvers.tutoring:TUTOR"


class ReleasedSolver(ReleasedReader, SolvableFamily[Any]):
    """Presents a module's `PUZZLES` and `SOLVERS` as a family."""

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        self.solvers: SolverFamily = module.SOLVERS
        self.quickest = self.solvers.quickest

    def engines(self) -> Mapping[str, Engine]:
        return {name: resolve_name(target) for name, target in self.solvers.engines.items()}
