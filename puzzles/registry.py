"""Finding a family's part of a package by the family's name."""

from __future__ import annotations

import os
import re
from importlib import import_module
from typing import Generic, TypeVar, cast

from .errors import PuzzleError, quote

BUILT_IN = ("witness", "riddle", "polyomino")
# Puzzles that are read and decided, but never generated; each with its module. A user's family may take such a name.
READ_ONLY = {"tiling": "polyomino.tiling_family"}
# "name=module,…". It is kept in the environment, so that the command line and every worker process find them too.
ADDED = "PUZZLESMITH_FAMILIES"

Part = TypeVar("Part")


def register_family(name: str, module: str) -> None:
    """Add a family, whose parts are the `PUZZLES`, `SOLVERS` and `GENERATORS` of the module so named."""
    if name in BUILT_IN or not re.fullmatch(r"[a-z][a-z0-9_]*=[\w.]+", f"{name}={module}"):
        raise PuzzleError(
            f"expected a new name in lower case and a module's name, not {quote(name)} and {quote(module)}"
        )
    os.environ[ADDED] = ",".join(map("=".join, (added() | {name: module}).items()))


def added() -> dict[str, str]:
    return dict(re.findall(r"(\w+)\s*=\s*([\w.]+)", os.environ.get(ADDED, "")))


class Registry(Generic[Part]):
    """The families known to one package. Each is imported when it is first asked for."""

    def __init__(self, package: str, *, generates: bool = False) -> None:
        self._package, self._built_in = package, dict[str, Part]()
        self._modules = {name: f"{name}.family" for name in BUILT_IN} | ({} if generates else READ_ONLY)

    def names(self) -> tuple[str, ...]:
        return tuple(self._modules | added())

    def all(self) -> list[Part]:
        return [self[name] for name in self.names()]

    def __getitem__(self, name: str) -> Part:
        if name in BUILT_IN or (name in self._modules and name not in added()):
            if name not in self._built_in:
                self._built_in[name] = import_module(f"{self._package}.{self._modules[name]}").FAMILY
            return self._built_in[name]
        if name in READ_ONLY and name not in added():
            raise PuzzleError(f"{name} puzzles can be verified and drawn, but not generated, repaired or measured")
        if name not in added():
            raise PuzzleError(f"unknown family {quote(name)}; the families are: {', '.join(self.names())}")
        try:
            return cast("Part", getattr(import_module(added()[name]), self._package.rpartition(".")[2].upper()))
        except (ImportError, AttributeError) as error:
            raise PuzzleError(f"the family {quote(name)} cannot be loaded: {error}") from error
