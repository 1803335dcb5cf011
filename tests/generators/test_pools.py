"""Stopping worker processes."""

import subprocess
import sys

STOP_AMID_LARGE_RESULTS = """
from itertools import repeat
from puzzlesmith.generators.workers.pools import in_order

for _ in range(10):
    results = in_order(bytes, repeat(20_000_000), 2)
    assert len(next(results)) == 20_000_000
    results.close()
"""


def test_a_worker_that_is_stopped_half_way_through_sending_a_result_hangs_nothing():
    done = subprocess.run([sys.executable, "-c", STOP_AMID_LARGE_RESULTS], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
