"""Running one function over a stream of tasks, on worker processes, with the results in order."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Result = TypeVar("Result")

# Tasks go out in batches of about this much work, so that quick ones do not drown in messages.
BATCH_SECONDS = 0.05
MAX_BATCH = 64
BATCHES_AHEAD = 8  # for each worker, so that one slow task does not leave the others idle
MAX_JOBS = 256


class WorkerDied(RuntimeError):
    """A worker process was killed, most likely for lack of memory."""


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Generator[Result, None, None]:
    """Like `map`, and as lazy. `work` must pickle. Closing the generator stops the workers at once."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    stop_seen, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=follow_parent, initargs=(stop_seen,))
    pending: deque[Future[tuple[list[Result], Exception | None, float]]] = deque()
    tasks, size = iter(tasks), 1
    try:
        while True:
            while len(pending) < BATCHES_AHEAD * jobs and (batch := list(islice(tasks, size))):
                pending.append(pool.submit(run_batch, work, batch))
            if not pending:
                return
            results, error, seconds = pending.popleft().result()
            yield from results
            if error:
                raise error
            size = max(1, min(MAX_BATCH, 2 * size, int(BATCH_SECONDS * len(results) / (seconds + 1e-9))))
    except BrokenExecutor:
        raise WorkerDied("a worker process died, perhaps for lack of memory; try fewer jobs") from None
    finally:
        if pending:
            stop.send_bytes(b"stop")
        pool.shutdown()
        stop.close()
        stop_seen.close()


def follow_parent(*stops: Any) -> None:
    """Leave Ctrl-C to the parent, and end when it dies or writes to one of these pipes."""
    import multiprocessing.connection

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        multiprocessing.connection.wait([*stops, parent.sentinel])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def run_batch(work: Callable[[Task], Result], batch: list[Task]) -> tuple[list[Result], Exception | None, float]:
    """The results up to the first error, so that output does not depend on how tasks were batched."""
    begun, results = time.perf_counter(), []
    try:
        for task in batch:
            results.append(work(task))
    except Exception as error:
        return results, error, 0.0
    return results, None, time.perf_counter() - begun
