"""Where work is to run, and the pool that takes it."""

from __future__ import annotations

from collections.abc import Callable
from operator import methodcaller
from typing import Any, NamedTuple, TypeAlias

from puzzlesmith.puzzles.errors import RequestError, quote

MAX_JOBS = 256


class Cluster(NamedTuple):
    """A Dask scheduler's address; or "local", for one that is started here with so many workers."""

    address: str
    local_jobs: int = 1


class Pool(NamedTuple):
    """Running workers. `submit` takes a call with no arguments and returns its future, which `result_of` waits for."""

    submit: Callable[[Callable[[], Any]], Any]
    size: int
    result_of: Callable[[Any], Any] = methodcaller("result")


Jobs: TypeAlias = int | Cluster


def jobs_for(jobs: int, cluster: str | None) -> Jobs:
    """Check the number of jobs, and return it; or return a `Cluster` if one is named."""
    if type(jobs) is not int or not 1 <= jobs <= MAX_JOBS:
        raise RequestError(f"jobs: expected a whole number from 1 to {MAX_JOBS}, not {quote(jobs)}")
    return jobs if cluster is None else Cluster(cluster, jobs)
