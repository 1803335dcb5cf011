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

DIE_WHILE_SENDING = """
import os
from multiprocessing.connection import Connection
from puzzlesmith.generators.workers.pools import in_order
from puzzlesmith.puzzles.errors import WorkerDied

def send_a_part_and_die(connection, data):
    os.write(connection.fileno(), data[:10])
    os._exit(9)

def work(size):
    Connection._send = send_a_part_and_die
    return bytes(size)

if __name__ == "__main__":
    try:
        list(in_order(work, [1000], 2))
    except WorkerDied as error:
        print(error)
"""


def test_a_worker_that_is_stopped_half_way_through_sending_a_result_hangs_nothing():
    done = subprocess.run([sys.executable, "-c", STOP_AMID_LARGE_RESULTS], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_worker_that_dies_half_way_through_sending_a_result_is_reported(tmp_path):
    (script := tmp_path / "script.py").write_text(DIE_WHILE_SENDING)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert "a worker process died" in done.stdout
