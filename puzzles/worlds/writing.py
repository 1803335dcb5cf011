"""Writing a world as one JSON record."""

from __future__ import annotations

from typing import Any

from ..parsing.json_text import listed
from ..records import to_record
from .data import WorldData

FORMAT = "puzzlesmith-world/1"


LISTS = ("sites", "junctions", "streets", "blocks", "terrain", "rooms", "doors", "ziggurats", "puzzles", "notes")


def written(part: Any) -> Any:
    """Return a part's fields, less those that have their default."""
    if not isinstance(part, tuple):
        return part
    if not hasattr(part, "_fields"):
        return listed(part)
    usual = type(part)._field_defaults  # type: ignore[attr-defined]
    always = ("weight", "turn", "kind", "floor")
    return {key: written(own) for key, own in part._asdict().items() if key in always or usual.get(key, ...) != own}  # type: ignore[attr-defined]


def record_of(world: WorldData) -> dict[str, Any]:
    record: dict[str, Any] = {"format": FORMAT, "kind": world.kind, "size": list(world.size)}
    for key in LISTS:
        record[key] = list(map(to_record if key == "puzzles" else written, getattr(world, key)))
    return record | {"certificate": {"start": world.start, "order": list(world.order)}, "origin": dict(world.origin)}
