"""Reading a request's body and query. It is done in a worker, since a large one takes time."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any, TypeVar

from puzzlesmith.generators.packs.generation import Order, items_for, without_count
from puzzlesmith.generators.registry import generator_names
from puzzlesmith.puzzles import Puzzle, PuzzleError, loads
from puzzlesmith.puzzles.parsing.fields import Field, fold
from puzzlesmith.puzzles.parsing.files import json_in
from puzzlesmith.puzzles.parsing.json_text import json_line

from .bodies import PackBody, Settings

MAX_SPREAD = 10_000

S = TypeVar("S", bound=Settings)


def about_puzzle(body: bytes, query: Mapping[str, str], model: type[S]) -> tuple[Puzzle, S]:
    """Return the puzzle and its settings. The body is a puzzle in any format, or an object with one under "puzzle"."""
    try:
        value = json_in(body)
    except PuzzleError:
        value = None
    wrapped = isinstance(value, dict) and Field(value)["puzzle"].present
    beside = {key: own for key, own in value.items() if fold(key) != "puzzle"} if wrapped else {}
    keys = model.model_fields.keys() - {*Settings.model_fields, "solution"}
    if not wrapped and isinstance(value, dict) and (stray := sorted(keys.intersection(value))):
        raise PuzzleError(
            'this would be ignored here; give it in the query, or put the puzzle under "puzzle"', stray[0]
        )
    settings, given = model.read({**query, **beside}), Field(value if wrapped else {})["puzzle"]
    text = body if not wrapped else given.value if isinstance(given.value, str) else json_line(given.value)
    try:
        found = list(islice(loads(text, rules=settings.rules or None), 2))
    except PuzzleError as error:
        inner = "puzzle" * wrapped if error.source else ""
        error.field, error.source = ".".join(filter(None, (inner, error.field))) or "body", ""
        raise
    if len(found) > 1:
        raise PuzzleError("send one puzzle at a time", "puzzle" if wrapped else "body")
    return found[0].with_labels(source="" if found[0].id else "request"), settings


def object_in(body: bytes) -> dict[str, Any]:
    """Return a request to a generator, which may be empty."""
    value = json_in(body) if body.strip() else {}
    if not isinstance(value, dict):
        raise PuzzleError('expected an object such as {"family": "witness", "count": 3}', "body")
    return value


def order_in(body: bytes, model: type[PackBody]) -> Order:
    """Return the order, checked, and with a seed chosen if there was none."""
    given = model.read(object_in(body))
    family = given.family and Field(given.family, "family").word(generator_names())
    order = Order(
        family or None, **given.model_dump(include=model.model_fields.keys() - {"family"}), options=given.options()
    )
    if "count" not in given.model_fields_set:
        order = without_count(order)
    if order.spread is not None and order.count > MAX_SPREAD:
        raise Field(order.count, "count").expected(
            f"at most {MAX_SPREAD:,} with spread, which holds them all in memory"
        )
    items_for(order).close()
    return order
