"""Running one function over a stream of tasks, on worker processes, with the results in order."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from puzzlesmith.puzzles.errors import WorkerDied

from .jobs import Cluster, Jobs, Pool

Task = TypeVar("Task")
Result = TypeVar("Result")

# Tasks go out in batches of about this much work, so that quick ones do not drown in messages.
BATCH_SECONDS = 0.1
MAX_BATCH = 128
BATCHES_AHEAD = 8  # for each worker, so that one slow task does not leave the others idle
MAX_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there
POLL_SECONDS = 0.5
DIED = "a worker process died, perhaps for lack of memory; try fewer jobs"


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: Jobs) -> Generator[Result, None, None]:
    """Yield `work(task)` for each task, in order and as lazily as `map`.

    `work` must pickle. Closing the generator stops the workers at once.
    """
    with pool_for(jobs) as pool:
        yield from in_pool(work, tasks, pool)


@contextmanager
def pool_for(jobs: Jobs) -> Iterator[Pool | None]:
    """Open a pool that can serve several streams of tasks in turn. For one job the pool is None."""
    if isinstance(jobs, Cluster):
        from .clusters import pool_on

        with pool_on(jobs) as pool:
            yield pool
    elif jobs == 1:
        yield None
    else:
        with local_pool(jobs) as pool:
            yield pool


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    """Open a pool of worker processes on this machine. They are stopped at once if the block raises."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait

    def result_of(future: Future[Result]) -> Result:
        # The executor notices a worker's death, unless it is waiting for the rest of that worker's result.
        while not wait([future], POLL_SECONDS).done:
            if not all(worker.is_alive() for worker in list(executor._processes.values())):
                raise WorkerDied(DIED)
        return future.result()

    jobs = min(jobs, MAX_ON_WINDOWS) if sys.platform == "win32" else jobs
    stop_seen, stop = multiprocessing.Pipe(duplex=False)
    with stop_seen, stop, ProcessPoolExecutor(jobs, initializer=exit_with_parent, initargs=(stop_seen,)) as executor:
        try:
            yield Pool(executor.submit, jobs, result_of)
        except BrokenExecutor:
            raise WorkerDied(DIED) from None
        except BaseException:
            stop.send_bytes(b"stop")
            # A worker may end half-way through sending a result. The executor would wait for the rest for as long as
            # its own end of that pipe is open, and has no public way to close it.
            executor._result_queue._writer.close()  # type: ignore[attr-defined]
            raise


def in_pool(work: Callable[[Task], Result], tasks: Iterable[Task], pool: Pool | None) -> Iterator[Result]:
    """Yield `work(task)` for each task, in order, in batches on the pool; or in this process if the pool is None."""
    if pool is None:
        yield from map(work, tasks)
        return
    pending, tasks, size = deque[Any](), iter(tasks), 1
    while True:
        while len(pending) < BATCHES_AHEAD * pool.size and (batch := list(islice(tasks, size))):
            pending.append(pool.submit(partial(run_batch, work, batch)))
        if not pending:
            return
        results, error, seconds = pool.result_of(pending.popleft())
        yield from results
        if error:
            raise error
        size = max(1, min(MAX_BATCH, 2 * size, int(BATCH_SECONDS * len(results) / (seconds + 1e-9))))


def exit_with_parent(*stops: Any) -> None:
    """Leave Ctrl-C to the parent, and end when it dies or writes to one of these pipes."""
    import multiprocessing.connection

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        multiprocessing.connection.wait([*stops, parent.sentinel])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in signal.valid_signals():  # a forked worker has its parent's handlers
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def run_batch(work: Callable[[Task], Result], batch: list[Task]) -> tuple[list[Result], Exception | None, float]:
    """Return the results up to the first error, that error if any, and the seconds taken.

    Keeping the earlier results means that output does not depend on how tasks were batched.
    """
    begun, results = time.perf_counter(), []
    try:
        for task in batch:
            results.append(work(task))
    except Exception as error:
        return results, error, 0.0
    return results, None, time.perf_counter() - begun
