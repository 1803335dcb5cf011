"""The `serve` command."""

from __future__ import annotations

import os
import socket
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ..console import UsageError, say


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="PUZZLESMITH_TOKEN", metavar="SECRET", help="Callers must send this.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may call, as https://example.org.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="N", help="Default: two more than there are cores, to 8.")
    ] = None,
    queue: Annotated[int, typer.Option(min=0, metavar="N", help="Requests that may wait for a worker.")] = 64,
    max_timeout: Annotated[float, typer.Option(min=0.1, max=86400, metavar="SECONDS", help="For a request.")] = 60,
    database: Annotated[Path, typer.Option(metavar="FILE", help="Where jobs are kept.")] = Path("packs/jobs.sqlite"),
) -> None:
    """Serve the studio and the HTTP API."""
    if not (all(map(find_spec, ("fastapi", "pebble", "uvicorn")))):
        raise UsageError('serve needs an extra; in the clone, run: pip install ".[serve]"')
    import uvicorn

    from puzzlesmith.service.web.app import application
    from puzzlesmith.service.web.guards import is_loopback
    from puzzlesmith.service.web.jobs import Jobs
    from puzzlesmith.service.web.operations import warm_up
    from puzzlesmith.service.web.pool import Pool
    from puzzlesmith.service.web.store import Unusable

    if not (token or is_loopback(host)):
        raise UsageError(f"others could reach {host or 'every address'}, so set PUZZLESMITH_TOKEN or give --token")
    origins = [origin.rstrip("/") for origin in allow_origin or ()]
    if not all(origin.startswith(("http://", "https://")) for origin in origins):
        raise UsageError("--allow-origin takes a whole origin, such as https://example.org")
    with listening(host, port) as listener, closing(Jobs(database)) as jobs:
        try:
            if database.exists():
                say(f"{len(jobs.store.unfinished())} unfinished jobs in {database}")
        except Unusable as error:
            say(f"note: jobs cannot be kept: {error}")
        # More workers than cores, so that a hard puzzle shares a core rather than keep others waiting.
        with closing(Pool(workers or min((os.cpu_count() or 1) + 2, 8), queue, warm_up)) as pool:
            app = application(pool, jobs, most_seconds=max_timeout, token=token, origins=origins)
            say(f"Listening on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
            uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)).run([listener])


def listening(host: str, port: int) -> socket.socket:
    """Return a bound socket. This comes before the workers start, so that a port in use is reported at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UsageError(f"cannot listen on {host}, port {port}: {error.strerror or error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms for its head
    return listener
