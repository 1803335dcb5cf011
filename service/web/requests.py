"""Reading a request's body and query. It is done in a worker, since a large one takes time."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

from puzzlesmith.generators.family import FAMILIES, generator_names
from puzzlesmith.generators.packs import Order, fresh_seed, items_for
from puzzlesmith.puzzles import Puzzle, PuzzleError, loads
from puzzlesmith.puzzles.fields import Field, fold
from puzzlesmith.puzzles.files import json_in
from puzzlesmith.puzzles.records import json_line

DEFAULT_COUNT = 12
MOST_SPREAD = 10_000
ORDER_KEYS = ("family", "count", "seed", "start", "allow_repeats", "ramp", "where", "spread", "bins", "split")


def about_puzzle(body: bytes, query: Mapping[str, str], keys: Collection[str]) -> tuple[Puzzle, Field]:
    """The body is a puzzle in any format; or an object with one under "puzzle", beside any of the settings."""
    try:
        value = json_in(body)
    except PuzzleError:
        value = None
    wrapped = isinstance(value, dict) and Field(value)["puzzle"].present
    settings = Field({**query, **(value if wrapped else {})})
    settings.only([*keys, "rules", "timeout", *["puzzle"] * wrapped])
    if not wrapped and isinstance(value, dict) and (stray := sorted(set(keys).intersection(value) - {"solution"})):
        raise PuzzleError(
            'this would be ignored here; give it in the query, or put the puzzle under "puzzle"', stray[0]
        )
    given = settings["puzzle"]
    text = body if not wrapped else given.value if isinstance(given.value, str) else json_line(given.value)
    try:
        found = list(islice(loads(text, rules=settings["rules"].text("") or None), 2))
    except PuzzleError as error:
        inner = "puzzle" * wrapped if error.source else ""
        error.field, error.source = ".".join(filter(None, (inner, error.field))) or "body", ""
        raise
    if len(found) > 1:
        raise PuzzleError("send one puzzle at a time", "puzzle" if wrapped else "body")
    return found[0]._labeled(source="" if found[0].id else "request"), settings


def seconds_in(field: Field, usual: float, most: float) -> float:
    try:
        seconds = min(usual, most) if field.value is None else math.nan if field.value is True else float(field.value)
    except (TypeError, ValueError, OverflowError):
        seconds = math.nan
    if not 0 <= seconds <= most:
        raise field.expected(f"seconds, from 0 to this server's limit of {most:g}")
    return seconds


def count_in(field: Field, usual: int, most: int) -> int:
    if not 1 <= (count := field.whole(usual)) <= most:
        raise field.expected(f"a whole number from 1 to {most:,}")
    return count


def object_in(body: bytes) -> Field:
    """A request to a generator, with its keys in their one spelling."""
    value = json_in(body) if body.strip() else {}
    if not isinstance(value, dict):
        raise PuzzleError('expected an object such as {"family": "witness", "count": 3}', "body")
    return Field({fold(key).replace("-", "_"): own for key, own in value.items()})


def options_in(root: Field, besides: Collection[str]) -> dict[str, Any]:
    options = {key: value for key, value in root.mapping().items() if key not in besides}
    for option in (option for family in FAMILIES.all() for option in family.options):
        if option.metavar == "FILE" and isinstance(options.get(option.name), str):
            raise PuzzleError("the server reads no files; send the JSON itself", option.name)
    return options


def order_in(body: bytes, most: int) -> Order:
    """Checked, and with a seed chosen if there was none."""
    root = object_in(body)
    order = Order(
        root["family"].word(generator_names()) if root["family"].present else None,
        count_in(root["count"], DEFAULT_COUNT, most),
        root["seed"].whole(fresh_seed()),
        root["start"].whole(0),
        root["allow_repeats"].flag(),
        root["ramp"].flag(),
        root["where"].value,
        root["spread"].value,
        root["bins"].whole() if root["bins"].present else None,
        root["split"].value,
        options=options_in(root, ORDER_KEYS),
    )
    if order.spread is not None and order.count > MOST_SPREAD:
        raise root["count"].expected(f"at most {MOST_SPREAD:,} with spread, which holds them all in memory")
    items_for(order).close()
    return order
