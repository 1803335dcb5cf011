"""The studio's page, its script and its styles, and what it must know before it can draw a form."""

from __future__ import annotations

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from ...kit.bundle import SOURCE, bundled
from .forms import setup

STUDIO = Path(__file__).parents[2] / "studio"
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def add_studio(app: FastAPI) -> None:
    styles = (SOURCE / "panel" / "panel.css", STUDIO / "src" / "studio.css")
    served = {
        "index.html": ((STUDIO / "index.html").read_text("utf-8"), "text/html"),
        "studio.css": ("".join(path.read_text("utf-8") for path in styles), "text/css"),
        "studio.js": (bundled(STUDIO / "src" / "index.js"), "text/javascript"),
    }
    known = setup()

    @app.get("/studio/{name}", include_in_schema=False)
    async def studio_file(name: str) -> Response:
        if name not in served:
            raise HTTPException(404)
        text, media = served[name]
        return Response(
            text, headers={"content-security-policy": POLICY, "cache-control": "no-cache"}, media_type=media
        )

    @app.get("/", include_in_schema=False)
    async def studio() -> Response:
        return await studio_file("index.html")

    @app.get("/v1/studio/setup", include_in_schema=False)
    async def studio_setup() -> Response:
        return JSONResponse(known)
