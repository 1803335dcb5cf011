"""Running one function over a stream of tasks, on worker processes, with the results in order."""

from __future__ import annotations

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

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
    with Workers(jobs) as workers:
        yield from workers.in_order(work, tasks)


class Workers:
    """Processes that serve one stream of tasks after another. One job needs none."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self.pending: deque[Future[tuple[list[Any], Exception | None, float]]] = deque()

    def __enter__(self) -> Self:
        if self.jobs > 1:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            self.stop_seen, self.stop = multiprocessing.Pipe(duplex=False)
            self.pool = ProcessPoolExecutor(self.jobs, initializer=follow_parent, initargs=(self.stop_seen,))
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self.jobs > 1:
            if self.pending or kind:
                self.stop.send_bytes(b"stop")
            self.pool.shutdown()
            self.stop.close()
            self.stop_seen.close()

    def in_order(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        if self.jobs == 1:
            yield from map(work, tasks)
            return
        from concurrent.futures import BrokenExecutor

        pending, tasks, size = self.pending, iter(tasks), 1
        try:
            while True:
                while len(pending) < BATCHES_AHEAD * self.jobs and (batch := list(islice(tasks, size))):
                    pending.append(self.pool.submit(run_batch, work, batch))
                if not pending:
                    return
                results, error, seconds = pending.popleft().result()
                yield from results
                if error:
                    raise error
                size = max(1, min(MAX_BATCH, 2 * size, int(BATCH_SECONDS * len(results) / (seconds + 1e-9))))
        except BrokenExecutor:
            raise WorkerDied("a worker process died, perhaps for lack of memory; try fewer jobs") from None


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
