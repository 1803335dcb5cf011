"""The OpenAPI description of bodies that the workers read, and FastAPI does not."""

from __future__ import annotations

from typing import Any

from puzzlesmith.generators.family import FAMILIES, generator_names
from puzzlesmith.puzzles.files import rule_sets
from puzzlesmith.puzzles.splits import SPLITS
from puzzlesmith.puzzles.worlds.world import KINDS

from .operations import FLAG, JSON, USUAL_SECONDS, Operation

ERROR = {
    "type": "object",
    "required": ["error", "field"],
    "properties": {"error": {"type": "string"}, "field": {"type": ["string", "null"]}},
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "Bad input (422), too large (413), busy (429), not allowed (401, 403), or no such job (404).",
        "content": {JSON: {"schema": ERROR}},
    }
}
PUZZLE = {
    "type": ["object", "string"],
    "description": "A record, as in puzzlesmith/puzzles/record.schema.json; or a puzzle in any other format, as text.",
}
SHARED = {"timeout": {"type": "number", "minimum": 0, "default": USUAL_SECONDS}, "rules": {"enum": rule_sets()}}


def about_puzzle(operation: Operation) -> dict[str, Any]:
    settings: dict[str, Any] = {**operation.settings, **SHARED}
    wrapped = {"type": "object", "required": ["puzzle"], "properties": {"puzzle": PUZZLE, **settings}}
    examples = {"with settings": {"value": operation.example}, "alone": {"value": operation.example["puzzle"]}}
    if {"answer", "reply"} & operation.example.keys():
        del examples["alone"]
    content = {
        JSON: {"schema": {"anyOf": [wrapped, PUZZLE | {"type": "object"}]}, "examples": examples},
        "text/plain": {"schema": {"type": "string"}},
    }
    simple = {name: schema for name, schema in settings.items() if "array" not in schema.get("type", ())}
    return {
        "parameters": [{"name": name, "in": "query", "schema": schema} for name, schema in simple.items()],
        "requestBody": {"required": True, "content": content},
        "responses": {"200": {"description": "Done.", "content": {operation.media: {}}}},
    }


def about_order(most: int, *, mapping: bool = False) -> dict[str, Any]:
    options: dict[str, dict[str, Any]] = {}
    for name in FAMILIES.names():
        for option in FAMILIES[name].options:
            schema = options.setdefault(option.name, {"description": ""} | ({} if option.metavar else FLAG))
            schema["description"] = f"{schema['description']} {name}: {option.help}".strip()
    own: dict[str, Any] = {
        "family": {"enum": list(FAMILIES.names() if mapping else generator_names())},
        "count": {"type": "integer", "minimum": 1, "maximum": most},
        "seed": {"type": "integer"},
        "where": {"type": "string"},
        "bins": {"type": "integer", "minimum": 1},
    }
    if mapping:
        own |= {"x": {"type": "string"}, "y": {"type": "string"}}
    else:
        own |= {"start": {"type": "integer", "minimum": 0}, "allow_repeats": FLAG, "ramp": FLAG}
        own |= {"spread": {"type": "string"}, "split": {"enum": list(SPLITS)}}
    schema = {"type": "object", "properties": own | options, "additionalProperties": False}
    example = {"family": "witness", "count": 3, "seed": 1, "size": "5x5"}
    return {"requestBody": {"content": {JSON: {"schema": schema, "example": example}}}}


WORLD = {
    "kind": {"enum": list(KINDS)},
    "seed": {"type": "integer"},
    "sites": {
        "type": ["string", "array"],
        "description": "random:30, grid:9x9+19, or rows of x, y and perhaps weight.",
    },
    "weights": {"type": "string"},
    "size": {"type": "string"},
    "cost": {"type": "array", "description": "Rows of positive numbers."},
    "ziggurats": {"type": "integer"},
    "genome": {"type": ["string", "array"]},
    "picture": FLAG,
    "world": {"type": "object", "description": "A saved world, to be drawn in place of a new one."},
}
ABOUT_WORLD = {
    "requestBody": {
        "content": {
            JSON: {"schema": {"type": "object", "properties": WORLD}, "example": {"kind": "ziggurat", "seed": 1}}
        }
    }
}
