"""Workers on a Dask cluster. They take the same batches as local ones do."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from puzzlesmith.puzzles.errors import RequestError, WorkerDied, printable

from .jobs import Cluster, Pool

CONNECT_TIMEOUT = 15  # seconds, for the scheduler and for a first worker
# The engines hold the GIL, so threads would gain nothing; and what is cached for a board is not to be shared.
ONE_AT_A_TIME = threading.Lock()


@contextmanager
def pool_on(cluster: Cluster) -> Iterator[Pool]:
    """Open a pool on the cluster, after checking that its workers have the same package versions as this process."""
    if not find_spec("distributed"):
        raise RequestError('a cluster needs an extra; in the clone, run: pip install ".[cluster]"')
    import dask.config
    from distributed import Client, KilledWorker, LocalCluster
    from distributed.client import FutureCancelledError
    from distributed.comm import CommClosedError, get_address_host_port

    with ExitStack() as stack:
        stack.enter_context(dask.config.set({"distributed.worker.profile.enabled": False}))
        scheduler = cluster.address
        if cluster.address == "local":
            count = cluster.local_jobs if cluster.local_jobs > 1 else os.cpu_count() or 1
            quiet = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": logging.CRITICAL}
            scheduler = stack.enter_context(
                LocalCluster(n_workers=count, threads_per_worker=1, **quiet)
            ).scheduler_address
        try:
            get_address_host_port(scheduler)  # a Client that fails on its address is slow and noisy to go
            client = stack.enter_context(Client(scheduler, timeout=CONNECT_TIMEOUT, set_as_default=False))
            client.wait_for_workers(1, timeout=CONNECT_TIMEOUT)
            versions_by_worker = client.run(versions)
        except (OSError, ValueError, ImportError, RuntimeError) as error:
            cause = printable(str(error))[:200]
            raise RequestError(
                f"cluster: no worker with Puzzlesmith answers at {printable(cluster.address)}: {cause}"
            ) from None
        for worker, worker_versions in versions_by_worker.items():
            if worker_versions != versions():
                raise RequestError(
                    f"cluster: {worker} has {worker_versions}, and here it is {versions()}; the results would differ"
                )
        try:
            yield Pool(partial(client.submit, run_exclusively, pure=False), len(versions_by_worker))
        except (KilledWorker, FutureCancelledError, CommClosedError) as error:
            cause = "one batch killed several workers" if isinstance(error, KilledWorker) else "the scheduler is gone"
            raise WorkerDied(f"cluster: {cause}") from None


def versions() -> str:
    """Return the versions of the packages that decide what is generated, as text."""
    return ", ".join(f"{name} {version(name)}" for name in ("puzzlesmith", "python-sat", "ortools"))


def run_exclusively(call: Callable[[], Any]) -> Any:
    """Run the call while no other thread of this worker runs one."""
    with ONE_AT_A_TIME:
        return call()
