"""A Dask scheduler and its workers on loopback, started as the docs say."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def dask_cluster(folder: Path, count: int = 2) -> Iterator[tuple[str, list[subprocess.Popen]]]:
    """Its address, and its workers' processes."""

    def start(*args: str) -> subprocess.Popen:
        quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *args, *quiet, "--scheduler-file", str(folder / "scheduler.json")]
        with open(folder / "dask.log", "a") as log:
            return subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "2", "--no-nanny") for _ in range(count)]
    try:
        for _ in range(1200):
            if (folder / "dask.log").read_text().count("Registered to:") >= count:
                break
            time.sleep(0.05)
        yield json.loads((folder / "scheduler.json").read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()
