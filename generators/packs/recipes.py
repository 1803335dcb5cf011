"""A recipe: a campaign's chapters, in TOML."""

from __future__ import annotations

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import RequestError, quote
from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.parsing.files import name_of, read_whole

from ..item import Item
from ..registry import FAMILIES, every_option, generator_names, without_preset
from ..stream import Stream, fresh_seed
from ..workers.jobs import Jobs, jobs_for
from .fingerprint_set import FingerprintSet
from .generation import Order, fingerprints_in, items_for

CHAPTER_KEYS = ("name", "notes", "family", "count", "grade", "seed", "ramp", "where", "spread", "bins", "options")
HEADER = re.compile(r"\s*\[\[?\s*chapters?\s*(?:\]\]|\.(?!\s*options\s*\])[^.]*\])", re.IGNORECASE)


class Chapter(NamedTuple):
    """`place` names it in messages. Its order's seed is only its own part of the seed."""

    name: str
    notes: str
    order: Order
    place: str


@dataclass(frozen=True)
class Recipe:
    seed: int | None
    chapters: tuple[Chapter, ...]

    @property
    def count(self) -> int:
        return sum(chapter.order.count for chapter in self.chapters)

    def items(
        self,
        seed: int,
        jobs: Jobs,
        split: str | None,
        taken: FingerprintSet,
        advance: Callable[[], None] = lambda: None,
    ) -> Generator[Item, None, None]:
        """A chapter's seed comes from its name, so no other chapter, and no change of order, affects its stream."""
        for name, notes, order, place in self.chapters:
            own = replace(order, seed=Stream("chapter", seed, order.seed, name).below(10**15), split=split)
            with told_at(place), closing(items_for(own, jobs, excluded=taken, advance=advance)) as items:
                for number, item in enumerate(items, 1):
                    taken.add(item.puzzle.extras["fingerprint"])
                    extras = {"chapter": name, **item.puzzle.extras}
                    yield replace(
                        item, puzzle=item.puzzle.with_labels(id=f"{name} {number}", notes=notes, extras=extras)
                    )


def campaign(
    recipe: str | os.PathLike[str],
    *,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    split: str | None = None,
    exclude: Any = (),
) -> Generator[Item, None, None]:
    """The puzzles of a recipe's chapters, in order. Raises `RequestError`, at once if the recipe has a mistake."""
    read = read_recipe(recipe)
    chosen = next(each for each in (seed, read.seed, fresh_seed()) if each is not None)
    return read.items(chosen, jobs_for(jobs, cluster), split, fingerprints_in(exclude))


@contextmanager
def told_at(place: str) -> Iterator[None]:
    try:
        yield
    except (PuzzleError, RequestError) as error:
        raise RequestError(f"{place}: {error}" if place else str(error)) from None


def read_recipe(source: str | os.PathLike[str]) -> Recipe:
    with told_at(""):
        file, text = name_of(source), read_whole(source)
    with told_at(file):
        root = table_of(Field(parsed(text)))
        root.only(("seed", "defaults", "chapter", "chapters"))
        tables = [table for key in ("chapter", "chapters") for table in chapter_tables(root[key])]
        if not tables:
            raise RequestError("a recipe needs a [[chapter]], with a name, a family and a count")
        defaults = flattened(root["defaults"]) if root["defaults"].present else {}
        Field(defaults, "defaults").only([*CHAPTER_KEYS, *every_option()])
        seed = root["seed"].whole() if root["seed"].present else None
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines, 1) if HEADER.match(line)]
    chapters: dict[str, Chapter] = {}
    for index, table in enumerate(tables):
        line = f":{starts[index]}" if len(starts) == len(tables) else ""
        with told_at(place := f"{file}{line}: chapter {index + 1}"):
            given = flattened(table)
            name = " ".join(unicodedata.normalize("NFC", Field(given.get("name"), "name").label()).split())
        with told_at(place := f"{file}{line}: chapter {quote(name)}" if name else place):
            chapter = read_chapter(given, defaults, name, place, Path(source).parent)
            if chapters.setdefault(fold(name), chapter) is not chapter:
                raise RequestError("an earlier chapter has this name, and would make the same puzzles")
    for key in defaults.keys() - {*CHAPTER_KEYS, *(key for each in chapters.values() for key in each.order.options)}:
        raise RequestError(f"{file}: defaults: no chapter's family has the option {quote(key)}")
    return Recipe(seed, tuple(chapters.values()))


def parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        hint = '. Text needs straight quotes, as in size = "4x4"' * bool(
            re.search("Invalid value|Expected new", str(cause))
        )
        raise RequestError(f"this is not TOML: {cause}{hint}") from None


def table_of(field: Field) -> Field:
    keys = {key: re.sub(r"[-\s]", "_", fold(key)) for key in field.mapping()}
    field.once_each(set(map(fold, keys)))
    return Field({keys[key]: value for key, value in field.mapping().items()}, field.path)


def chapter_tables(field: Field) -> list[Field]:
    """[[chapter]] with a name, or [chapter.NAME]."""
    if not isinstance(field.value, dict):
        return [Field(each.mapping()) for each in field.items(optional=True)]
    if not all(isinstance(value, dict) for value in field.value.values()):
        return [Field(field.value)]
    return [Field({"name": name} | table) for name, table in field.value.items()]


def flattened(table: Field) -> dict[str, Any]:
    """A family's options may stand among the chapter's own keys, or under `options`."""
    own = table_of(table).value
    inner = table_of(Field(own.pop("options", {}), "options")).value
    for key in own.keys() & inner.keys():
        raise RequestError(f"{key} is given twice: once under options")
    if "difficulty" in (given := own | inner) and "grade" in given:
        raise RequestError("grade and difficulty are one thing; give just one")
    return {"grade" if key == "difficulty" else key: value for key, value in given.items()}


def read_chapter(given: dict[str, Any], defaults: dict[str, Any], name: str, place: str, folder: Path) -> Chapter:
    family = Field((defaults | given).get("family"), "family").word(generator_names())
    declared = {option.name: option for option in FAMILIES[without_preset(family, {})[0]].declared_options}
    others = every_option().keys() - declared.keys()
    table = Field({key: value for key, value in defaults.items() if key not in others} | given)
    for key in others & given.keys():
        raise RequestError(f"{family} has no option {quote(key)}; its options are: {', '.join(declared)}")
    table.only([*CHAPTER_KEYS, *declared])
    if not name:
        raise table["name"].expected("a name, from which the chapter's puzzles are drawn")
    if table["count"].whole() < 1:
        raise table["count"].expected("1 or more")
    options = {key: table["grade" if key == "difficulty" else key].value for key in declared}
    for key, value in options.items():
        if declared[key].metavar == "FILE" and isinstance(value, str):
            options[key] = folder / value
    order = Order(
        family,
        table["count"].whole(),
        table["seed"].whole(0),
        ramp=table["ramp"].flag(),
        where=table["where"].value,
        spread=table["spread"].value,
        bins=table["bins"].whole() if table["bins"].present else None,
        options=options,
    )
    items_for(order).close()
    return Chapter(name, table["notes"].label(), order, place)
