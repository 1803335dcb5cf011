"""Warm worker processes for requests. One that overruns, or whose caller has gone, is killed and replaced."""

from __future__ import annotations

import asyncio
import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from puzzlesmith.generators.workers.pools import exit_with_parent
from puzzlesmith.puzzles.errors import WorkerDied

Result = TypeVar("Result")

# Forking a process that has threads can leave the child a lock that nobody will release.
PROCESSES = multiprocessing.get_context("spawn")
WARMING_SECONDS = 120
# How long a call may go on after its caller has gone. One that ends sooner costs less than a new worker does.
PATIENCE_SECONDS = 0.5


class Busy(Exception):
    """The queue is full."""


def start_worker(warm_up: Callable[[], None]) -> None:
    exit_with_parent()
    warm_up()


class Pool:
    """Runs `size` calls at once, and lets `room` more wait."""

    def __init__(self, size: int, room: int, warm_up: Callable[[], None]) -> None:
        self.places = threading.BoundedSemaphore(size + room)
        self.start = partial(ProcessPool, size, initializer=start_worker, initargs=[warm_up], context=PROCESSES)
        self.workers = self.start()
        self.workers.schedule(int).result(WARMING_SECONDS)

    async def run(self, call: Callable[[], Result], seconds: float) -> Result:
        """Return the call's result. Raises `Busy`, `WorkerDied`, or `TimeoutError` once it has run for so many seconds.

        The call must pickle, and be safe to make twice: if its worker dies, it is given one more try.
        """
        if not self.places.acquire(blocking=False):
            raise Busy
        try:
            for _ in range(2):
                with suppress(ProcessExpired, BrokenProcessPool):
                    return await self.run_once(call, seconds)
            raise WorkerDied("the worker died twice on this request, perhaps for lack of memory")
        finally:
            self.places.release()

    async def run_once(self, call: Callable[[], Result], seconds: float) -> Result:
        if not self.workers.active:  # Pebble gives up if a worker is killed just as it is handed a call
            self.close()
            self.workers = self.start()
        future = self.workers.schedule(call, timeout=seconds)
        try:
            result: Result = await asyncio.shield(asyncio.wrap_future(future))
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS if future.running() else 0, future.cancel)
            raise
        return result

    def close(self) -> None:
        self.workers.stop()  # type: ignore[no-untyped-call]
        self.workers.join()
