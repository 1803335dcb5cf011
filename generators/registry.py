"""The registry of complete families, and look-ups of their options and presets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from puzzlesmith.puzzles.plugins import BUILT_IN, Registry
from puzzlesmith.puzzles.puzzle import Puzzle

from .aliases import ReleasedFamily
from .family import Family
from .options import Option


def built_in(name: str) -> Family[Any]:
    """Return the built-in family of this name. Only that one is imported, so that commands start quickly."""
    match name:
        case "witness":
            from .witness.family import Panels

            return Panels()
        case "riddle":
            from .riddle.family import Riddles

            return Riddles()
    from .polyomino.family import NumberPuzzles

    return NumberPuzzles()


FAMILIES: Registry[Family[Any]] = Registry(BUILT_IN, built_in, ReleasedFamily)


def family_of(puzzle: Puzzle) -> Family[Any]:
    return FAMILIES[puzzle.family].for_puzzle(puzzle)


def every_option() -> dict[str, dict[str, Option]]:
    """Return each option of any family by its name, and then by the families that have it."""
    found: dict[str, dict[str, Option]] = {}
    for name in FAMILIES.names():
        for option in FAMILIES[name].declared_options:
            found.setdefault(option.name, {})[name] = option
    return found


def files_among(options: Mapping[str, Any]) -> dict[str, str]:
    """Return those of the options whose values are the paths of files."""
    known = every_option()
    own = ((name, value, known.get(name, {}).values()) for name, value in options.items())
    return {name: value for name, value, declared in own if any(each.names_a_file(value) for each in declared)}


def generator_names() -> tuple[str, ...]:
    """Return every name that can be generated: the families, and then their presets."""
    return tuple(dict.fromkeys((*FAMILIES.names(), *(name for family in FAMILIES.all() for name in family.presets))))


def resolve_preset(name: str, options: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the family that the name stands for, and the given options laid over its preset's defaults."""
    given = {key: value for key, value in options.items() if value is not None}
    if name in FAMILIES.names():
        return name, given
    for family in FAMILIES.names():
        if preset := FAMILIES[family].presets.get(name):
            return family, preset(given) | given
    return name, given
