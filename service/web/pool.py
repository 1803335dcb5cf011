"""Warm worker processes, each with a pipe of its own, so that killing one harms no other.

The standard pools share one queue and its lock, and break for good when a worker is killed.
"""

from __future__ import annotations

import asyncio
import multiprocessing
import queue
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from puzzlesmith.solvers.workers import WorkerDied, follow_parent

Result = TypeVar("Result")

# Forking a process that has threads can leave the child a lock that nobody will release.
PROCESSES = multiprocessing.get_context("spawn")
WARMING_SECONDS = 120
# How often a call is looked at, to see if its caller has gone. One that ends sooner costs less than a new worker does.
PATIENCE_SECONDS = 0.5


class Busy(Exception):
    """The queue is full."""


class Abandoned(Exception):
    """Nobody is waiting for the call any more."""


def work(pipe: Connection, warm_up: Callable[[], None]) -> None:
    follow_parent()
    warm_up()
    pipe.send(None)
    while True:
        try:
            call = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send((call(), None))
        except Exception:
            pipe.send((None, traceback.format_exc()))


class Worker:
    def __init__(self, warm_up: Callable[[], None]) -> None:
        self.pipe, theirs = PROCESSES.Pipe()
        self.process = PROCESSES.Process(target=work, args=(theirs, warm_up), daemon=True)
        self.process.start()
        theirs.close()
        self.warm = False

    def ready(self) -> None:
        if not self.warm:
            self.receive(WARMING_SECONDS)
            self.warm = True

    def receive(self, seconds: float, abandoned: Callable[[], bool] = lambda: False) -> Any:
        deadline = time.monotonic() + seconds
        while not self.pipe.poll(PATIENCE_SECONDS):
            if abandoned():
                raise Abandoned
            if time.monotonic() > deadline:
                raise TimeoutError
        return self.pipe.recv()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    """Runs `size` calls at once, and lets `room` more wait."""

    def __init__(self, size: int, room: int, warm_up: Callable[[], None]) -> None:
        self.warm_up, self.places, self.closed = warm_up, threading.BoundedSemaphore(size + room), False
        self.workers = {Worker(warm_up) for _ in range(size)}
        self.idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self.threads = ThreadPoolExecutor(size)
        for worker in list(self.workers):
            worker.ready()
            self.idle.put(worker)

    async def run(self, call: Callable[[], Result], seconds: float) -> Result:
        """`call` must pickle, and be safe to make twice. One that outlasts the seconds is killed: `TimeoutError`.

        If this is cancelled, the call leaves the queue, or its worker is killed.
        """
        if not self.places.acquire(blocking=False):
            raise Busy
        over = threading.Event()
        future = self.threads.submit(self.insist, call, seconds, over.is_set)
        future.add_done_callback(lambda _: self.places.release())
        try:
            result, fault = await asyncio.wrap_future(future)
        finally:
            over.set()
        if fault:
            raise RuntimeError(f"a worker failed:\n{fault}")
        return result  # type: ignore[no-any-return]

    def insist(self, call: Callable[[], object], seconds: float, abandoned: Callable[[], bool]) -> Any:
        """A worker that dies is replaced, and the call is given one more try."""
        worker = self.idle.get()
        try:
            for _ in range(2):
                try:
                    worker.ready()
                    worker.pipe.send(call)
                    return worker.receive(seconds, abandoned)
                except (EOFError, OSError, Abandoned) as error:
                    worker = self.replaced(worker)
                    if isinstance(error, TimeoutError | Abandoned):
                        raise
            raise WorkerDied("the worker died twice on this request, perhaps for lack of memory")
        finally:
            self.idle.put(worker)

    def replaced(self, worker: Worker) -> Worker:
        worker.end()
        self.workers.discard(worker)
        if self.closed:
            raise WorkerDied("the server is stopping")
        self.workers.add(worker := Worker(self.warm_up))
        return worker

    def close(self) -> None:
        self.closed = True
        for worker in list(self.workers):
            worker.process.kill()
        self.threads.shutdown(cancel_futures=True)
