"""Making packs in the background, one at a time on every core, in a process that may die and be started again."""

from __future__ import annotations

import json
import os
import sqlite3
import threading
import time
from pathlib import Path
from typing import Any

from puzzlesmith.generators import Item, RequestError
from puzzlesmith.generators.packs.generation import Order, remaining_items
from puzzlesmith.generators.workers.jobs import MAX_JOBS
from puzzlesmith.generators.workers.pools import exit_with_parent
from puzzlesmith.puzzles.errors import WorkerDied

from .pool import PROCESSES
from .store import Store, Unusable

COMMIT_SECONDS = 0.25
MAX_DEATHS = 5  # in a row, with no record between them


def order_of(job: sqlite3.Row) -> Order:
    """Return the job's order. One that version 0.1 stored says nothing of its defaults, and keeps that version's."""
    return Order(**{"as_released": True} | json.loads(job["request"]))


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def make(path: Path, id: str) -> None:
    """Run a job from its last record. A puzzle depends only on its index, so the pack is that of an unbroken run."""
    exit_with_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # requests come first, and its workers inherit this
    store = Store(path)
    if (job := store.job(id)) is None:
        return
    order, made, batch, due, error = order_of(job), job["made"], list[Item](), 0.0, None
    workers = max(1, min(usable_cores(), MAX_JOBS, order.count - made))
    try:
        for item in remaining_items(order, made, job["next_index"], store.fingerprints(job), workers):
            batch.append(item)
            if time.monotonic() >= due:
                if not store.append(job, made, batch, order.ramp_key):
                    return
                made, batch, due = made + len(batch), [], time.monotonic() + COMMIT_SECONDS
    except RequestError as refused:
        error = str(refused)
    except WorkerDied:
        return  # the queue starts it again
    if not batch or store.append(job, made, batch, order.ramp_key):
        store.move(id, "failed" if error else "done", error)


class Jobs:
    """The queue of jobs. Its database is made when the first job comes, and one server at a time may use it."""

    def __init__(self, path: Path) -> None:
        self.path, self.opening = path, threading.Lock()
        self.opened: Store | None = None
        self.stirred, self.stopping = threading.Event(), threading.Event()
        self.runner = threading.Thread(target=self.run, daemon=True)

    @property
    def store(self) -> Store:
        """The database, which is opened on first use. Raises `Unusable` if it cannot be."""
        with self.opening:
            if self.opened is None:
                try:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    # SQLite's own lock, which the system releases however the server ends.
                    self.claim = sqlite3.connect(f"{self.path}.lock", timeout=0, check_same_thread=False)
                    self.claim.execute("BEGIN EXCLUSIVE")
                except (OSError, sqlite3.Error) as error:
                    cause = "another server is using it" if "locked" in str(error) else error
                    raise Unusable(f"{self.path}: {cause}; choose another with --database") from None
                try:
                    (store := Store(self.path)).prepare()
                except Unusable:
                    self.claim.close()
                    raise
                self.opened = store
                self.runner.start()
            return self.opened

    def run(self) -> None:
        deaths, before = 0, None
        while not self.stopping.is_set():
            self.stirred.clear()
            try:
                if not (waiting := self.store.unfinished()):
                    self.stirred.wait()
                    continue
                now = (waiting[0]["id"], waiting[0]["made"])
                deaths, before = deaths + 1 if now == before else 0, now
                if deaths >= MAX_DEATHS:
                    self.store.move(now[0], "failed", "its worker keeps dying, perhaps for lack of memory or disk")
                else:
                    self.attend(now[0])
            except (sqlite3.Error, OSError):
                self.stopping.wait(1)  # the disk may be full, and may not stay so

    def attend(self, id: str) -> None:
        self.store.move(id, "running")
        process = PROCESSES.Process(target=make, args=(self.path, id))  # a daemon could have no workers
        process.start()
        try:
            while process.is_alive() and not self.stopping.is_set():
                if self.stirred.wait(0.1):
                    self.stirred.clear()
                    if (job := self.store.job(id)) is None or job["state"] != "running":
                        break
        finally:
            process.kill()
            process.join()

    def close(self) -> None:
        self.stopping.set()
        self.stirred.set()
        if self.opened:
            self.runner.join()
            self.claim.close()


def status_of(job: sqlite3.Row) -> dict[str, Any]:
    order = json.loads(job["request"])
    told = {key: job[key] for key in ("id", "state", "made", "error")}
    return told | {key: order[key] for key in ("family", "count", "seed")}
