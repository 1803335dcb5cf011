"""What a family gives the common code that makes packs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import Registry

from .options import Option
from .stream import Stream


@dataclass(frozen=True)
class Item:
    """A puzzle that is proved to have this one solution. `certificate` is as in a pack's record."""

    puzzle: Puzzle
    solution: Answer
    certificate: dict[str, Any]
    _cost: float = field(default=0, compare=False, repr=False, kw_only=True)  # of making it: see `Family.cost`


# Makes one puzzle from nothing but the stream, or raises RequestError. It is pickled for workers.
Maker: TypeAlias = Callable[[Stream], Item]


@dataclass(frozen=True)
class Family:
    """`plan` takes the options that are set, as keywords, and raises RequestError if they conflict.

    The module that holds this is imported for `--help`, so it must not import an engine.
    """

    options: tuple[Option, ...]
    plan: Callable[..., Maker]
    # These are "module:name", and are imported only if used.
    additions: str | None = None  # its `Additions`, if it has clues
    repairs: str | None = None  # as `mending.repairs`, which serves any family that has additions
    claims: str = f"{__package__}.claims:false_claims"  # checks a certificate
    metrics: str | None = None  # a tuple of `Metric`s of a puzzle that has its solution
    # Given the options that are set, draws others that take the generator out of its usual range.
    vary: Callable[[Mapping[str, Any], Stream], dict[str, Any]] = lambda options, stream: {}
    # Roughly the milliseconds that an attempt at such a puzzle takes, so that a search can be limited without a clock.
    cost: Callable[[Any], float] = lambda puzzle: 10
    # Other names to ask for it by. Each, given the options that are set, gives its own defaults.
    presets: Mapping[str, Callable[[Mapping[str, Any]], dict[str, Any]]] = field(default_factory=dict)


FAMILIES: Registry[Family] = Registry("puzzlesmith.generators", generates=True)


def generator_names() -> tuple[str, ...]:
    """Return all that can be asked for: the families, and then their presets."""
    return tuple(dict.fromkeys((*FAMILIES.names(), *(name for family in FAMILIES.all() for name in family.presets))))


def without_preset(name: str, options: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the family that the name stands for, and the options that are set, over any defaults of its preset."""
    given = {key: value for key, value in options.items() if value is not None}
    for family in () if name in FAMILIES.names() else FAMILIES.names():
        if preset := FAMILIES[family].presets.get(name):
            return family, preset(given) | given
    return name, given
