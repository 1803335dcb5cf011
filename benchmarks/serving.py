"""The service under load, and under schemathesis if that is installed.

python3 run.py python benchmarks/serving.py [jobs] [load] [fuzz] [spoil]
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from servers import Server

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps, to_record
from puzzlesmith.service.web.operations import OPERATIONS

SECONDS = 60
ODD = (None, True, -1, 2.5, 10**30, "", "x", "\ud800\x00<b>", [], [[]], [None], {}, {"what": 1})
SMALL = {"witness": {"size": 2}, "riddle": {"layout": "3x1"}, "polyomino": {"size": 3}}
# Counting the lines of an empty board keeps a worker busy for the whole of its ten seconds.
HARD = {"puzzle": {"board": {"width": 30, "height": 30}, "starts": ["0,0"], "ends": ["60,60"]}, "max_solutions": 10**9}


def client(server: Server, method: str, path: str, body: Any, pause: float = 0) -> list[tuple[int, float]]:
    results, end = [], time.monotonic() + SECONDS
    with closing(server.connect()) as connection:
        while (begun := time.monotonic()) < end:
            results.append((server.call(method, path, body, connection).status, time.monotonic() - begun))
            time.sleep(pause)
    return results


def load(server: Server) -> None:
    small = [dumps(item.puzzle) for item in generate("witness", count=19, seed=1)]
    with ThreadPoolExecutor(21) as clients:
        groups = {
            "4x4 verify, 19 clients": [clients.submit(client, server, "POST", "/v1/verify", each) for each in small],
            "hard verify, 1 client": [clients.submit(client, server, "POST", "/v1/verify", HARD)],
            "/healthz": [clients.submit(client, server, "GET", "/healthz", None, 0.1)],
        }
    for label, running in groups.items():
        statuses, seconds = zip(*(result for each in running for result in each.result()), strict=True)
        times = (median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds))
        print(f"{label}: {dict(Counter(statuses))}, {len(seconds) / SECONDS:.0f} a second")
        print(f"  median, 95th percentile and slowest: {', '.join(f'{each * 1000:.0f}' for each in times)} ms")


def fuzz(server: Server) -> None:
    command = [
        str(Path(sys.executable).with_name("schemathesis")),
        "run",
        f"http://127.0.0.1:{server.port}/openapi.json",
    ]
    subprocess.run(
        [*command, "--checks", "not_a_server_error", "--max-examples", "40", "--seed", "1"], cwd=server.log.parent
    )
    print(f"tracebacks in the server's log: {server.log.read_text().count('Traceback')}")


def spoiled(value: Any) -> Iterator[Any]:
    """Yield the value with each part in turn replaced by each odd value."""
    yield from ODD
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for part in spoiled(value[key]):
            (copy := value.copy())[key] = part
            yield copy


def spoil(server: Server) -> None:
    """Random bodies are seldom puzzles at all, so these are good ones with one thing wrong."""
    made = [next(generate(family, seed=1, **how)).puzzle for family, how in SMALL.items()]
    bodies = [("generate", {"family": family, "count": 1, "seed": 1, **how}) for family, how in SMALL.items()]
    for name, operation in OPERATIONS.items():
        for puzzle in made:
            record = to_record(puzzle.with_labels(extras={}))
            good = {"answer": record["solution"], "reply": f"Answer: {puzzle.answer_text(puzzle.solution)}"}
            settings = {key: good.get(key) for key in operation.settings.model_fields}
            bodies.append((name, {"puzzle": record if name in ("verify", "render") else dumps(puzzle), **settings}))
    with closing(server.connect()) as connection:
        tally = Counter(
            server.call("POST", f"/v1/{name}", json.dumps(each), connection).status
            for name, body in bodies
            for each in spoiled(body)
        )
    print(dict(tally))
    print(*{line for line in server.log.read_text().splitlines() if "Error" in line}, sep="\n")


def timed_job(cores: set[int]) -> tuple[float, bytes]:
    """Return the seconds that a job of 5,000 panels takes on a server that has these cores, and its pack."""
    every = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)  # which the server inherits
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder))) as server:
        os.sched_setaffinity(0, every)
        time.sleep(5)  # for its workers to warm up
        begun, waits = time.monotonic(), []
        job = "/v1/jobs/" + server.call("POST", "/v1/jobs", {"family": "witness", "count": 5000, "seed": 1}).json["id"]
        while server.call("GET", job).json["state"] != "done":
            time.sleep(0.25)
            asked = time.monotonic()
            assert server.call("GET", "/healthz").status == 200
            waits.append(1000 * (time.monotonic() - asked))
        seconds = time.monotonic() - begun
        print(f"{len(cores)} cores: {seconds:.1f} s; /healthz: median {median(waits):.1f} ms, slowest {max(waits):.0f}")
        return seconds, server.call("GET", f"{job}/pack").body


def jobs() -> None:
    every = os.sched_getaffinity(0)
    (slow, one), (quick, other) = timed_job({min(every)}), timed_job(every)
    print(f"{slow / quick:.2f} times as fast, with {'the same' if one == other else 'OTHER'} bytes")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("jobs", "load", "fuzz", "spoil"):
        if name == "jobs":
            jobs()
            continue
        flags = ("--max-timeout", 0.5) * (name != "load")
        with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder), *flags)) as started:
            {"load": load, "fuzz": fuzz, "spoil": spoil}[name](started)
