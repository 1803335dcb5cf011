"""The studio's files, and what it needs to know of the library."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from puzzlesmith.generators import metrics_of
from puzzlesmith.generators.options import Option
from puzzlesmith.generators.registry import FAMILIES
from puzzlesmith.puzzles.formats.conversion import format_names
from puzzlesmith.puzzles.loading import rule_sets
from puzzlesmith.puzzles.polyomino.pieces import NAMED as PIECES
from puzzlesmith.puzzles.puzzle import DERIVED_KEYS
from puzzlesmith.puzzles.riddle.kinds import KINDS
from puzzlesmith.puzzles.witness.palette import NAMED as COLORS
from puzzlesmith.puzzles.witness.symbols.dots import DOT_COLORS

from ..kit.bundle import bundled

MODULES = Path(__file__).parents[1] / "studio" / "modules"
MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def kit() -> dict[str, Any]:
    def described(option: Option) -> dict[str, Any]:
        choices = list(option.choices) or None
        unset = "any" if option.name == "difficulty" else "default"
        plain = {key: getattr(option, key) for key in ("name", "help", "metavar", "on")}
        return plain | {"choices": choices, "none": unset}

    return {
        "options": {name: list(map(described, FAMILIES[name].declared_options)) for name in FAMILIES.names()},
        "metrics": {name: {key: each.help for key, each in metrics_of(name).items()} for name in FAMILIES.names()},
        "formats": format_names(),
        "derived": DERIVED_KEYS,
        "rule_sets": rule_sets(),
        "colors": list(COLORS),
        "dot_colors": DOT_COLORS,
        "kinds": {name: kind.arity for name, kind in KINDS.items()},
        "pieces": {name.upper(): shape for name, shape in PIECES.items()},
    }


def add_studio(app: FastAPI) -> None:
    served = {
        each.name: each.read_bytes()
        for each in files("puzzlesmith.service.studio").iterdir()
        if each.name.rpartition(".")[2] in MEDIA
    }
    served["modules.js"] = bundled(MODULES / "index.js").encode()
    known = kit()

    @app.get("/studio/{name}", include_in_schema=False)
    async def studio_file(name: str) -> Response:
        if name not in served:
            raise HTTPException(404)
        headers = {"content-security-policy": POLICY, "cache-control": "no-cache"}
        return Response(served[name], headers=headers, media_type=MEDIA[name.rpartition(".")[2]])

    @app.get("/", include_in_schema=False)
    async def studio() -> Response:
        return await studio_file("index.html")

    @app.get("/v1/kit", include_in_schema=False)
    async def studio_kit() -> Response:
        return JSONResponse(known)
