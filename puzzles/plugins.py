"""Finding code from outside the project: families and symbols."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Generic, TypeVar, cast

from .errors import PuzzleError, quote

BUILT_IN = ("witness", "riddle", "polyomino")
# Puzzles that are read and decided, but never generated. A user's family may take such a name.
READ_ONLY = ("tiling",)
FAMILIES_GROUP = "puzzlesmith.families"
# "name=module,…". It is kept in the environment, so that the command line and every worker process find them too.
FAMILIES_VARIABLE = "PUZZLESMITH_FAMILIES"
LOADING_HINT = f"For one of your own, set {FAMILIES_VARIABLE} to NAME=MODULE"

F = TypeVar("F")


@cache
def entry_points_in(group: str) -> dict[str, str]:
    """Return the target of each installed entry point of the group, by name."""
    from importlib.metadata import entry_points  # it is slow to import, and most records need no plugin

    return {each.name: each.value for each in sorted(entry_points(group=group), key=lambda each: each.name)}


def load_plugin(target: str, label: str) -> Any:
    """Return what "module" or "module:name" refers to. Raises `PuzzleError`, with the label, if it does not load."""
    try:
        return resolve_name(target.removesuffix(".py"))
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise PuzzleError(f"{label} cannot be loaded: {error}") from error


def register_family(name: str, module: str) -> None:
    """Add a family to this process and its workers. `module` is "module:name", or a module that has a `FAMILY`."""
    if name in BUILT_IN or not re.fullmatch(r"[a-z][a-z0-9_]*=[\w.]+(:\w+)?", f"{name}={module}"):
        raise PuzzleError(
            f"expected a new name in lower case and a module's name, not {quote(name)} and {quote(module)}"
        )
    os.environ[FAMILIES_VARIABLE] = ",".join(map("=".join, (registered_families() | {name: module}).items()))


def registered_families() -> dict[str, str]:
    """Return the target of each family that the environment lists, by name."""
    entry, listed = re.compile(r"(\w+)\s*=\s*([\w.:]+)"), os.environ.get(FAMILIES_VARIABLE, "")
    if re.search(r"\w", entry.sub("", listed)):
        raise PuzzleError(f"expected NAME=MODULE, with commas between several, not {quote(listed)}", FAMILIES_VARIABLE)
    return dict(entry.findall(listed))


def outside_families() -> dict[str, str]:
    """Return the target of each family that is installed or registered, by name."""
    return entry_points_in(FAMILIES_GROUP) | registered_families()


class Registry(Generic[F]):
    """The families by name, as one layer sees them. Each is imported when it is first asked for.

    `built_in` returns one of the `own_names`. `adapted` wraps a module that has a family's three separate parts.
    """

    def __init__(self, own_names: Sequence[str], built_in: Callable[[str], F], adapted: Callable[[Any], F]) -> None:
        self.own_names, self.built_in, self.adapted = own_names, cache(built_in), adapted

    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.own_names, *outside_families())))

    def text_names(self) -> tuple[str, ...]:
        """Return the families that may have a text form. Installed ones have none, and are slow to find."""
        return tuple(dict.fromkeys((*self.own_names, *registered_families())))

    def all(self) -> list[F]:
        return [self[name] for name in self.names()]

    def __contains__(self, name: str) -> bool:
        return name in self.own_names or name in outside_families()

    def __getitem__(self, name: str) -> F:
        if name in BUILT_IN or (name in self.own_names and name not in registered_families()):
            return self.built_in(name)
        if target := outside_families().get(name):
            return self.outside(name, target)
        if name in READ_ONLY:
            raise PuzzleError(f"{name} puzzles can be verified and drawn, but not generated, repaired or measured")
        raise PuzzleError(f"unknown family {quote(name)}; the families are: {', '.join(self.names())}. {LOADING_HINT}")

    def outside(self, name: str, target: str) -> F:
        found = load_plugin(target, label := f"the family {quote(name)}")
        if not isinstance(found, ModuleType) or hasattr(found, "FAMILY"):
            if isinstance(family := getattr(found, "FAMILY", found), type):
                raise PuzzleError(f"{label} cannot be loaded: it is a class; write FAMILY = {family.__name__}()")
            return cast("F", family)
        if not hasattr(found, "PUZZLES"):
            raise PuzzleError(f"{label} cannot be loaded: {target} has no FAMILY")
        try:
            return self.adapted(found)
        except AttributeError as error:
            raise PuzzleError(f"{label} cannot be loaded: it has no FAMILY, and {error}") from error
