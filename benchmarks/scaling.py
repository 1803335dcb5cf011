"""Large runs of the command: two jobs against one, memory, the same bytes however it is run, and how soon it starts.

python3 run.py python benchmarks/scaling.py [startup] [jobs]
"""

from __future__ import annotations

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

COMMAND = [sys.executable, "-m", "puzzlesmith.service"]
FOUR_KINDS = "dots,breaks,squares,triangles"
PANELS = [*COMMAND, "generate", "witness", "--style", "free", "--symbols", FOUR_KINDS, "--seed", "1"]
# An installed package has its bytecode, and so should a checkout that is timed.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


def measured(*commands: list[str]) -> tuple[float, float]:
    """Run the commands side by side. Return the seconds, and the peak megabytes of the largest process or worker."""
    begun = time.perf_counter()
    processes = [subprocess.Popen(each, env=ENVIRONMENT, stdout=subprocess.DEVNULL) for each in commands]
    ends = [os.wait4(process.pid, 0) for process in processes]
    assert not any(status for _, status, _ in ends)
    return time.perf_counter() - begun, max(usage.ru_maxrss for *_, usage in ends) / 1024


def stop_part_way(command: list[str]) -> None:
    """Kill the command once the file that it names last has 50 MB."""
    with subprocess.Popen(command, env=ENVIRONMENT) as process:
        while process.poll() is None and not (os.path.exists(command[-1]) and os.path.getsize(command[-1]) > 50e6):
            time.sleep(0.1)
        assert process.poll() is None
        process.kill()


def startup() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measured([*PANELS, "-n", "1", "-o", file := str(Path(folder, "one.json"))])
        commands = {
            "importing CP-SAT": [sys.executable, "-c", "import ortools.sat.python.cp_model"],
            "--help": [*COMMAND, "--help"],
            "verify": [*COMMAND, "verify", file],
            "verify --why": [*COMMAND, "verify", "--why", file],
            "generate --help": [*COMMAND, "generate", "--help"],
        }
        rounds = [[measured(command)[0] for command in commands.values()] for _ in range(9)]
    times = list(map(median, zip(*rounds, strict=True)))
    for name, seconds in zip(commands, times, strict=True):
        print(f"{name}: {seconds:.2f} s, {seconds / times[0]:.0%}")


def jobs() -> None:
    with tempfile.TemporaryDirectory() as folder:

        def run(count: int, jobs: int, name: str = "") -> list[str]:
            return [*PANELS, "-n", str(count), "-j", str(jobs), "-o", str(Path(folder, f"{count}-{jobs}{name}"))]

        results = {}
        for case in (10_000, 1), (10_000, 2), (100_000, 2), (100_000, 1):
            results[case] = seconds, peak = measured(run(*case))
            print(f"{case[0]:,} panels, {case[1]} jobs: {seconds:.1f} s, {peak:.0f} MB", flush=True)
        print(f"two jobs are {results[100_000, 1][0] / results[100_000, 2][0]:.2f} times as fast")
        stop_part_way(resumed := run(100_000, 2, "resumed"))
        measured([*resumed, "--resume"])
        measured([*(on_dask := run(100_000, 2, "dask")), "--cluster", "local"])
        for name, command in {
            "two jobs": run(100_000, 2),
            "a killed and resumed run": resumed,
            "Dask": on_dask,
        }.items():
            print(f"the same bytes from {name}: {filecmp.cmp(run(100_000, 1)[-1], command[-1], shallow=False)}")
        apart, _ = measured(run(10_000, 1, "a"), run(10_000, 1, "b"))
        print(
            f"two separate runs, which is all that this machine allows: {2 * results[10_000, 1][0] / apart:.2f} times"
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("startup", "jobs"):
        {"startup": startup, "jobs": jobs}[name]()
