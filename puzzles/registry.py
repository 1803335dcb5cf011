"""Finding a family's part of a package by the family's name."""

from __future__ import annotations

from importlib import import_module
from typing import Generic, TypeVar, cast

from .errors import PuzzleError, quote

BUILT_IN = ("witness", "riddle", "polyomino")

Part = TypeVar("Part")


class Registry(Generic[Part]):
    """The families known to one package. Each is imported when it is first asked for."""

    def __init__(self, package: str) -> None:
        self._modules = {name: f"{package}.{name}.family" for name in BUILT_IN}

    def register(self, name: str, module: str) -> None:
        """Add a family, whose part is the `FAMILY` of the module so named."""
        self._modules[name] = module

    def names(self) -> tuple[str, ...]:
        return tuple(self._modules)

    def all(self) -> list[Part]:
        return [self[name] for name in self._modules]

    def __getitem__(self, name: str) -> Part:
        if name not in self._modules:
            known = ", ".join(self._modules)
            raise PuzzleError(f"unknown family {quote(name)}; the families are: {known}")
        return cast("Part", import_module(self._modules[name]).FAMILY)
