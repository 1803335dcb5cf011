"""The OpenAPI description of bodies. Workers read them, not FastAPI, so it has to be told their models."""

from __future__ import annotations

from typing import Any

from pydantic import TypeAdapter

from puzzlesmith.generators.options import shared_help
from puzzlesmith.generators.registry import every_option

from .bodies import Body, Refusal, WithOptions
from .operations import JSON, Operation

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "Bad input (422), too large (413), busy (429), not allowed (401, 403), or no such job (404).",
        "content": {JSON: {"schema": Refusal.model_json_schema()}},
    }
}
PUZZLE = {
    "type": ["object", "string"],
    "description": "A record, as in puzzlesmith/puzzles/record.schema.json; or a puzzle in any other format, as text.",
}


def about_puzzle(operation: Operation[Any]) -> dict[str, Any]:
    """Return the description of a route that takes a puzzle: alone, with its settings in the query, or beside them."""
    schema = operation.settings.model_json_schema()
    settings, required = schema["properties"], schema.get("required", [])
    wrapped = {"type": "object", "required": ["puzzle", *required], "properties": {"puzzle": PUZZLE, **settings}}
    examples = {"with settings": {"value": operation.example}}
    examples |= {} if required else {"alone": {"value": operation.example["puzzle"]}}
    content = {
        JSON: {"schema": {"anyOf": [wrapped, PUZZLE | {"type": "object"}]}, "examples": examples},
        "text/plain": {"schema": {"type": "string"}},
    }
    simple = {name: own for name, own in settings.items() if "array" not in own.get("type", ())}
    return {
        "parameters": [{"name": name, "in": "query", "schema": own} for name, own in simple.items()],
        "requestBody": {"required": True, "content": content},
        "responses": {"200": {"description": "Done.", "content": {operation.media: {}}}},
    }


def about_body(model: type[Body], example: dict[str, Any]) -> dict[str, Any]:
    """Return the description of a route that takes this model, with the families' options if it takes those."""
    schema: dict[str, Any] = model.model_json_schema() | {"additionalProperties": False}
    for name, by_family in every_option().items() if issubclass(model, WithOptions) else ():
        (kind, choices), *others = {(option.type, option.choices) for option in by_family.values()}
        own = {} if others else {"enum": list(choices)} if choices and kind is str else TypeAdapter(kind).json_schema()
        schema["properties"][name] = own | {"description": shared_help(by_family)}
    return {"requestBody": {"content": {JSON: {"schema": schema, "example": example}}}}
