"""The routes. They only pass bytes to and from the workers, so the server itself is never kept busy."""

from __future__ import annotations

import asyncio
import json
import sqlite3
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from puzzlesmith.generators.packs.plans import VERSION
from puzzlesmith.puzzles.errors import WorkerDied
from puzzlesmith.puzzles.parsing.lines import MAX_RECORD

from . import document, operations
from .bodies import MAX_IN_A_JOB, JobBody, PackBody, RangeBody, WorldBody
from .guards import Guard, response
from .jobs import Jobs, status_of
from .operations import Operation, Reply, answering, as_json, refusal
from .pool import Busy, Pool
from .store import Unusable
from .studio import routes
from .studio.pages import add_studio

GRACE_SECONDS = 5  # past the longest timeout, before a worker is killed
MAX_JOBS_WAITING = 100
PACK_EXAMPLE = {"family": "witness", "count": 3, "seed": 1, "size": "5x5"}

Count = Annotated[int, Query(ge=0)]


class Refused(Exception):
    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        self.reply = refusal(status, message, field)


async def body_of(request: Request) -> bytes:
    stated, body = request.headers.get("content-length", "0"), bytearray()
    if stated.isdecimal() and len(stated) < 20 and int(stated) <= MAX_RECORD:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_RECORD:
                break
        else:
            return bytes(body)
    raise Refused(413, "the body is over the limit of 4 MB", "body")


async def while_connected(request: Request, work: Awaitable[Reply]) -> Reply:
    """Return the work's reply; or cancel it, and raise `ClientDisconnect`, if the caller goes first.

    The body must have been read, so that the only message still to come is that of the caller's going.
    """
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


async def refuse(_: Request, error: Exception) -> Response:
    match error:
        case Refused():
            return response(error.reply)
        case Busy():
            return response(refusal(429, "the queue is full; try again shortly"), retry_after="1")
        case HTTPException():
            return response(refusal(error.status_code, error.detail), **error.headers or {})
        case RequestValidationError():
            field = str(error.errors()[0]["loc"][-1])
            return response(refusal(422, f"{field}: {error.errors()[0]['msg']}", field))
        case ClientDisconnect():
            return response(refusal(400, "the body was cut off", "body"))
        case Unusable():
            return response(refusal(409, f"jobs cannot be kept: {error}"))
    return response(refusal(503, str(error)))


def application(pool: Pool, jobs: Jobs, *, most_seconds: float, token: str | None, origins: Collection[str]) -> FastAPI:
    # FastAPI's own pages about the API load their scripts from other hosts.
    app = FastAPI(title="Puzzlesmith", version=VERSION, docs_url=None, redoc_url=None, responses=document.REFUSALS)
    app.add_middleware(Guard, token=token, origins=origins)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=list(origins), allow_methods=["*"], allow_headers=["*"])
    for kind in (
        Refused,
        Busy,
        HTTPException,
        RequestValidationError,
        ClientDisconnect,
        Unusable,
        WorkerDied,
        sqlite3.Error,
    ):
        app.add_exception_handler(kind, refuse)

    async def in_worker(call: Callable[..., Reply], request: Request, *more: Any) -> Reply:
        try:
            work = partial(call, await body_of(request), *more)
            return await while_connected(request, pool.run(partial(answering, work), most_seconds + GRACE_SECONDS))
        except TimeoutError:
            cause = f"it takes more than this server's {most_seconds:g} seconds; for a pack, use /v1/jobs"
            raise Refused(422, cause, "body") from None

    def route_for(operation: Operation[Any]) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            return response(await in_worker(operation, request, dict(request.query_params), most_seconds))

        return route

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Whether the server is up. It waits for no worker."""
        return {"status": "ok", "version": VERSION}

    for name, operation in operations.OPERATIONS.items():
        about = {"description": operation.run.__doc__, "openapi_extra": document.about_puzzle(operation)}
        app.post(f"/v1/{name}", name=name, response_class=Response, **about)(route_for(operation))  # type: ignore[arg-type]

    @app.post("/v1/generate", openapi_extra=document.about_body(PackBody, PACK_EXAMPLE))
    async def generate(request: Request) -> Response:
        """The records that the `generate` command would write, as an array."""
        return response(await in_worker(operations.generating, refusing_query(request)))

    @app.post("/v1/range", openapi_extra=document.about_body(RangeBody, PACK_EXAMPLE))
    async def range_map(request: Request) -> Response:
        """A generator's map on the metrics `x` and `y`: as SVG, as CSV, and as its bins with some puzzles of each."""
        return response(await in_worker(operations.mapping, refusing_query(request)))

    @app.post("/v1/world", openapi_extra=document.about_body(WorldBody, {"kind": "ziggurat", "seed": 1}))
    async def world(request: Request) -> Response:
        """The record that the `world` command would write; with `picture`, that as `world`, beside its `svg`."""
        return response(await in_worker(operations.building, refusing_query(request)))

    @app.post("/v1/jobs", status_code=202, openapi_extra=document.about_body(JobBody, PACK_EXAMPLE))
    async def start_job(request: Request) -> Response:
        """Make a pack in the background."""
        if (checked := await in_worker(operations.ordering, refusing_query(request))).status != 200:
            return response(checked)
        return await run_in_threadpool(enqueue, jobs, json.loads(checked.body))

    def plain_route_for(call: Callable[[bytes], Reply]) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            return response(await in_worker(call, request))

        return route

    for name, operation in routes.ABOUT_A_PUZZLE.items():
        app.post(f"/v1/studio/{name}", include_in_schema=False)(route_for(operation))
    for name, call in routes.WITH_A_BODY.items():
        app.post(f"/v1/studio/{name}", include_in_schema=False)(plain_route_for(call))
    add_job_routes(app, jobs)
    add_studio(app)
    return app


def refusing_query(request: Request) -> Request:
    for key in request.query_params:
        raise Refused(422, f"{key}: this route takes its settings in the body", key)
    return request


def enqueue(jobs: Jobs, order: dict[str, Any]) -> Response:
    if len(jobs.store.unfinished()) >= MAX_JOBS_WAITING:
        raise Busy
    status = status_of(found(jobs, jobs.store.add(order)))
    jobs.stirred.set()
    return response(as_json(status, 202), location=f"/v1/jobs/{status['id']}")


def found(jobs: Jobs, id: str) -> sqlite3.Row:
    if not jobs.path.exists() or (job := jobs.store.job(id)) is None:
        raise Refused(404, "there is no such job", "id")
    return job


def add_job_routes(app: FastAPI, jobs: Jobs) -> None:
    @app.get("/v1/jobs")
    def list_jobs() -> list[dict[str, Any]]:
        """Every job, the oldest first."""
        return list(map(status_of, jobs.store.find("1"))) if jobs.path.exists() else []

    @app.get("/v1/jobs/{id}")
    def job_status(id: str) -> dict[str, Any]:
        """Its `state` is queued, running, done, failed or cancelled, and it has `made` so many of its `count`."""
        return status_of(found(jobs, id))

    @app.post("/v1/jobs/{id}/cancel")
    def cancel_job(id: str) -> dict[str, Any]:
        """Stop it, and keep what it has made."""
        found(jobs, id)
        jobs.store.move(id, "cancelled")
        jobs.stirred.set()
        return status_of(found(jobs, id))

    @app.delete("/v1/jobs/{id}", status_code=204)
    def delete_job(id: str) -> None:
        """Stop it, and forget it and its pack."""
        found(jobs, id)
        jobs.store.delete(id)
        jobs.stirred.set()

    @app.get("/v1/jobs/{id}/pack", response_class=StreamingResponse)
    def download_pack(id: str, partial: bool = False, limit: Count = MAX_IN_A_JOB, skip: Count = 0) -> Response:
        """Its pack as JSON Lines; or up to `limit` records after the first `skip`.

        If the job is not done, ask for it as `partial`.
        """
        if (job := found(jobs, id))["state"] != "done" and not partial:
            raise Refused(409, f"the job is {job['state']}; for what it has made, add ?partial=true", "partial")
        attachment = {"content-disposition": f'attachment; filename="{job["id"]}.jsonl"'}
        return StreamingResponse(
            jobs.store.pack(job, limit, skip), headers=attachment, media_type="application/x-ndjson"
        )
