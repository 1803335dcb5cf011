"""Making a pack: a stream of certified puzzles, the same for the same seed and options."""

from __future__ import annotations

import secrets
from collections.abc import Generator, Iterable, Mapping, Set
from contextlib import closing
from functools import partial
from itertools import count as count_from
from typing import Any, NamedTuple

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.puzzles.errors import quote
from puzzlesmith.puzzles.fields import fold
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.workers import MAX_JOBS, in_order

from .family import FAMILIES, Item, Maker
from .grading import ALLOWANCE, graded
from .options import RequestError, read_options
from .stream import Stream

VERSION = "0.1.0"

# This many repeats in a row mean that hardly any new puzzles are left.
MAX_REPEATS = 300


class Recipe(NamedTuple):
    family: str
    options: dict[str, Any]
    maker: Maker


def generate(
    family: str | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    start: int = 0,
    jobs: int = 1,
    allow_repeats: bool = False,
    ramp: bool = False,
    **options: Any,
) -> Generator[Item, None, None]:
    """Yield `count` puzzles, each proved to have one solution. `options` are the family's.

    With no family, those that take the options take turns. A puzzle depends only on the seed, its index
    and the options, so `start` remakes any one alone and `jobs` changes nothing but the speed. An index
    whose puzzle repeats an earlier one is passed over. With `ramp` they are all made and graded first, and come
    easiest first. Raises `RequestError`: at once for a bad option, and later if no more such puzzles can be found.
    """
    items = items_for(family, count, fresh_seed() if seed is None else seed, start, jobs, allow_repeats, ramp, options)
    return easiest_first(items) if ramp else items


def easiest_first(items: Iterable[Item]) -> Generator[Item, None, None]:
    yield from sorted(items, key=lambda item: item.puzzle.extras["difficulty"]["score"])


def items_for(
    family: str | None,
    count: int,
    seed: int,
    start: int,
    jobs: int,
    allow_repeats: bool,
    grading: bool,
    options: Mapping[str, Any],
    seen: Set[str] = frozenset(),
) -> Generator[Item, None, None]:
    """To carry a pack on, `seen` has the fingerprints of its first part, and `count` is how many more it needs."""
    for name, value, low, high in (
        ("count", count, 0, 2**63 - 1),
        ("seed", seed, -(2**63), 2**64 - 1),
        ("start", start, 0, 2**62),
        ("jobs", jobs, 1, MAX_JOBS),
    ):
        if type(value) is not int or not low <= value <= high:
            raise RequestError(f"{name}: expected a whole number from {low} to {high}, not {quote(value)}")
    make = partial(make_item, recipes_for(family, options), seed, grading)
    if allow_repeats:
        return in_order(make, range(start, start + count), jobs)
    return distinct(in_order(make, count_from(start), jobs), count + len(seen), set(seen))


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def recipes_for(family: str | None, options: Mapping[str, Any]) -> list[Recipe]:
    given = {name: value for name, value in options.items() if value is not None}
    names = list(FAMILIES.names()) if family is None else [fold(str(family))]
    try:
        takers = [name for name in names if {option.name for option in FAMILIES[name].options} >= set(given)]
    except PuzzleError as error:
        raise RequestError(str(error)) from None
    recipes = []
    for name in takers or names[:1]:
        read = read_options(name, FAMILIES[name].options, given)
        recipes.append(Recipe(name, read, FAMILIES[name].plan(**read)))
    return recipes


def make_item(recipes: list[Recipe], seed: int, grading: bool, index: int) -> Item:
    family, options, maker = recipes[index % len(recipes)]
    item = maker(Stream(family, seed, index))
    if grading and "difficulty" not in item.puzzle.extras:
        try:
            item = graded(item, Budget(propagations=ALLOWANCE))
        except OutOfBudget:
            raise RequestError("ramp: it takes too long to grade such a puzzle; try a smaller one") from None
    puzzle, solution, certificate = item.puzzle, item.solution, item.certificate
    origin = {"version": VERSION, "seed": seed, "index": index, "options": options}
    extras = {"fingerprint": puzzle.fingerprint, **puzzle.extras, "certificate": certificate, "origin": origin}
    labeled = puzzle._labeled(id=f"{family}-{seed}-{index}", solution=solution, extras=extras)
    return Item(labeled, solution, certificate)


def distinct(items: Generator[Item, None, None], count: int, seen: set[str]) -> Generator[Item, None, None]:
    repeats = 0
    with closing(items):
        while len(seen) < count:
            item = next(items)
            if (fingerprint := item.puzzle.extras["fingerprint"]) not in seen:
                seen.add(fingerprint)
                repeats = 0
                yield item
            elif (repeats := repeats + 1) == MAX_REPEATS:
                raise RequestError(
                    f"found only {len(seen)} different puzzles of the {count} asked for: the next {MAX_REPEATS}"
                    " all repeated them. Ask for fewer, leave more to the generator, or give --allow-repeats"
                )
