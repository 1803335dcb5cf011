"""A recipe: a campaign's chapters, in TOML."""

from __future__ import annotations

import os
import re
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
from puzzlesmith.puzzles.parsing.toml_text import toml_in

from ..item import Item
from ..registry import FAMILIES, every_option, generator_names, resolve_preset
from ..seeds import Seed, read_seed
from ..stream import Stream, seed_or_fresh
from ..workers.jobs import Jobs, jobs_for
from .fingerprint_set import FingerprintSet
from .generation import RAMP_KEYS, Order, fingerprints_in, items_for, without_count

CHAPTER_KEYS = ("name", "notes", "family", "count", "grade", "seed", "ramp", "where", "spread", "bins", "options")
HEADER = re.compile(r"\s*\[\[?\s*chapters?\s*(?:\]\]|\.(?!\s*options\s*\])[^.]*\])", re.IGNORECASE)


class Chapter(NamedTuple):
    """One chapter of a recipe. `place` names it in messages. Its order's seed is mixed with the recipe's."""

    name: str
    notes: str
    order: Order
    place: str


@dataclass(frozen=True)
class Recipe:
    """A campaign's chapters, and its seed if it states one."""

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
        """Yield the items of each chapter in turn, and add their fingerprints to `taken`.

        A chapter's seed comes from its name, so no other chapter, and no change of order, affects its stream.
        """
        for name, notes, order, place in self.chapters:
            seeded = replace(order, seed=Stream("chapter", seed, order.seed, name).below(10**15), split=split)
            with errors_at(place), closing(items_for(seeded, jobs, excluded=taken, advance=advance)) as items:
                for number, item in enumerate(items, 1):
                    taken.add(item.puzzle.extras["fingerprint"])
                    extras = {"chapter": name, **item.puzzle.extras}
                    yield replace(
                        item, puzzle=item.puzzle.with_labels(id=f"{name} {number}", notes=notes, extras=extras)
                    )


def campaign(
    recipe: str | os.PathLike[str],
    *,
    seed: Seed | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    split: str | None = None,
    exclude: Any = (),
) -> Generator[Item, None, None]:
    """Yield the puzzles of a recipe's chapters, in order. Raises `RequestError`, at once for a faulty recipe."""
    read = read_recipe(recipe)
    chosen = seed_or_fresh(read.seed if seed is None else seed)
    return read.items(chosen, jobs_for(jobs, cluster), split, fingerprints_in(exclude))


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Raise any `PuzzleError` or `RequestError` from the block as a `RequestError` that begins with `place`."""
    try:
        yield
    except (PuzzleError, RequestError) as error:
        raise RequestError(f"{place}: {error}" if place else str(error)) from None


def read_recipe(source: str | os.PathLike[str]) -> Recipe:
    """Read and check a recipe's file. Raise `RequestError`, with the location, for any mistake."""
    with errors_at(""):
        file, text = name_of(source), read_whole(source)
    with errors_at(file):
        root = normalize_keys(Field(toml_in(text)))
        root.only(("seed", "defaults", "chapter", "chapters"))
        tables = [table for key in ("chapter", "chapters") for table in chapter_tables(root[key])]
        if not tables:
            raise RequestError("a recipe needs a [[chapter]], with a name, a family and a count")
        defaults = flatten_options(root["defaults"]) if root["defaults"].present else {}
        Field(defaults, "defaults").only([*CHAPTER_KEYS, *every_option()])
        seed = read_seed(root["seed"].value) if root["seed"].present else None
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines, 1) if HEADER.match(line)]
    chapters: dict[str, Chapter] = {}
    for index, table in enumerate(tables):
        line = f":{starts[index]}" if len(starts) == len(tables) else ""
        with errors_at(place := f"{file}{line}: chapter {index + 1}"):
            given = flatten_options(table)
            name = " ".join(unicodedata.normalize("NFC", Field(given.get("name"), "name").label()).split())
        with errors_at(place := f"{file}{line}: chapter {quote(name)}" if name else place):
            chapter = read_chapter(given, defaults, name, place, Path(source).parent)
            if chapters.setdefault(fold(name), chapter) is not chapter:
                raise RequestError("an earlier chapter has this name, and would make the same puzzles")
    for key in defaults.keys() - {*CHAPTER_KEYS, *(key for each in chapters.values() for key in each.order.options)}:
        raise RequestError(f"{file}: defaults: no chapter's family has the option {quote(key)}")
    return Recipe(seed, tuple(chapters.values()))


def normalize_keys(field: Field) -> Field:
    """Return the table with its keys case-folded, and their hyphens and spaces as underscores."""
    keys = {key: re.sub(r"[-\s]", "_", fold(key)) for key in field.mapping()}
    field.once_each(set(map(fold, keys)))
    return Field({keys[key]: value for key, value in field.mapping().items()}, field.path)


def chapter_tables(field: Field) -> list[Field]:
    """Return the chapters' tables, whether written as [[chapter]] with a name, or as [chapter.NAME]."""
    if not isinstance(field.value, dict):
        return [Field(each.mapping()) for each in field.items(optional=True)]
    if not all(isinstance(value, dict) for value in field.value.values()):
        return [Field(field.value)]
    return [Field({"name": name} | table) for name, table in field.value.items()]


def flatten_options(table: Field) -> dict[str, Any]:
    """Return a chapter's keys merged with those under its `options`, with `difficulty` renamed to `grade`."""
    outer = normalize_keys(table).value
    inner = normalize_keys(Field(outer.pop("options", {}), "options")).value
    for key in outer.keys() & inner.keys():
        raise RequestError(f"{key} is given twice: once under options")
    if "difficulty" in (given := outer | inner) and "grade" in given:
        raise RequestError("grade and difficulty are one thing; give just one")
    return {"grade" if key == "difficulty" else key: value for key, value in given.items()}


def read_chapter(given: dict[str, Any], defaults: dict[str, Any], name: str, place: str, folder: Path) -> Chapter:
    """Return the chapter that these keys and defaults describe. File options are relative to `folder`."""
    family = Field((defaults | given).get("family"), "family").word(generator_names())
    declared = {option.name: option for option in FAMILIES[resolve_preset(family, {})[0]].declared_options}
    others = every_option().keys() - declared.keys()
    table = Field({key: value for key, value in defaults.items() if key not in others} | given)
    for key in others & given.keys():
        raise RequestError(f"{family} has no option {quote(key)}; its options are: {', '.join(declared)}")
    table.only([*CHAPTER_KEYS, *declared])
    if not name:
        raise table["name"].expected("a name, from which the chapter's puzzles are drawn")
    is_series = table["series"].present or table["teach"].present  # which has a count of its own
    if (count := table["count"].whole(1 if is_series else None)) < 1:
        raise table["count"].expected("1 or more")
    options = {key: table["grade" if key == "difficulty" else key].value for key in declared}
    for key, value in options.items():
        if declared[key].names_a_file(value):
            options[key] = folder / value
    order = Order(
        family,
        count,
        read_seed(table["seed"].value) if table["seed"].present else 0,
        ramp=table["ramp"].name() if table["ramp"].value in RAMP_KEYS else table["ramp"].flag(),
        where=table["where"].value,
        spread=table["spread"].value,
        bins=table["bins"].whole() if table["bins"].present else None,
        options=options,
    )
    order = order if table["count"].present else without_count(order)
    items_for(order).close()  # checks the order without making a puzzle
    return Chapter(name, table["notes"].label(), order, place)
