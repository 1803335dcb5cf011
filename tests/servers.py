"""A real server on a free loopback port, for the tests and benchmarks."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: Any

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Server:
    def __init__(self, folder: Path, *flags: object) -> None:
        command = [sys.executable, "-m", "puzzlesmith.service", "serve", "--port", "0", *map(str, flags)]
        self.log = folder / f"server-{time.monotonic_ns()}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stderr=log)
        while "Listening on" not in (said := self.log.read_text()) or not said.endswith("\n"):
            assert self.process.poll() is None, said
            time.sleep(0.05)
        self.port = int(said.rpartition(":")[2])

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def call(
        self, method: str, path: str, body: Any = None, over: HTTPConnection | None = None, **headers: str
    ) -> Answer:
        connection = over or self.connect()
        try:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict | list) else body, headers)
            reply = connection.getresponse()
            return Answer(reply.status, reply.read(), reply.headers)
        finally:
            if not over:
                connection.close()

    def children(self) -> set[int]:
        """Its workers, on Linux."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        found = {int(pid) for each in lists for pid in each.read_text().split()}
        return {pid for pid in found if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()}

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
