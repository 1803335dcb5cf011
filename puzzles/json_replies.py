"""Reading the JSON in a reply as JSON, and writing its answer as the plain text that the families' readers take."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

ANSWER_KEYS = ("finalanswer", "final", "answer", "solution", "path", "line", "moves", "placement")  # the surest first
OPENING = re.compile(r'\{\s*"|\[\s*\{')
MAX_TRIES = 200  # at texts that look like JSON and are not


class Members(NamedTuple):
    """A JSON object. A key may come twice, and then both values count."""

    pairs: list[tuple[str, Any]]


DECODER = json.JSONDecoder(object_pairs_hook=Members, strict=False)


def with_json_read(text: str, is_name: Callable[[str], bool]) -> str:
    """Return the text with each JSON object replaced by its answer. `is_name` says which keys are parts of answers."""
    parts, done, at, failures = [], 0, 0, 0
    while failures < MAX_TRIES and (opening := OPENING.search(text, at)):
        try:
            value, at = DECODER.raw_decode(text, opening.start())
            parts += [text[done : opening.start()], stated(value, is_name)]
            done = at
        except (ValueError, RecursionError):
            at, failures = opening.start() + 1, failures + 1
    return "".join([*parts, text[done:]])


def stated(value: Any, is_name: Callable[[str], bool]) -> str:
    """Return the answer under an object's surest key, after a marker; or else the whole value."""
    for wanted in ANSWER_KEYS if isinstance(value, Members) else ():
        if found := [own for key, own in value.pairs if re.sub(r"[\W_]", "", key).lower() == wanted]:
            return "\nAnswer: " + "\n\n".join(stated(own, is_name).removeprefix("\nAnswer: ") for own in found) + "\n"
    return flattened(value, is_name, "\n")


def flattened(value: Any, is_name: Callable[[str], bool], between: str) -> str:
    if isinstance(value, Members):
        named = {key.lower(): own for key, own in value.pairs}
        if named.keys() == {"x", "y"}:
            return f"{named['x']},{named['y']}"
        # A number, as under "house", says where the names beside it go.
        pairs = sorted(value.pairs, key=lambda pair: type(pair[1]) is not int or is_name(pair[0]))
        kept = (f"{key}: " * (is_name(key) or bool(re.search(r"\d", key))) for key, _ in pairs)
        return between.join(key + flattened(own, is_name, ", ") for key, (_, own) in zip(kept, pairs, strict=True))
    if isinstance(value, list):
        is_of_wholes = any(
            isinstance(each, Members) or (type(each) is str and re.search("[ /]|^[UDLR]{2}", each)) for each in value
        )
        items = [flattened(each, is_name, ", ") for each in value]
        return "\n".join(items) if is_of_wholes else f"[{', '.join(items)}]"
    return "none" if value is None else str(value)
