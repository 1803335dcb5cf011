"""How soon the commands stop: at a timeout, past a limit, and on Ctrl-C.

python3 run.py python benchmarks/stopping.py
"""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from samples.hard_panels import HARD
from terminals import as_in_a_terminal

COMMAND = [sys.executable, "-m", "puzzlesmith.service"]


def timeouts() -> None:
    for name, panel in HARD.items():
        for engine in "sat", "cpsat":
            begun = time.perf_counter()
            args = ["verify", "-", "--json", "--timeout", "1", "--engine", engine]
            done = subprocess.run([*COMMAND, *args], input=panel, text=True, capture_output=True)
            print(f"{name}, {engine}: {json.loads(done.stdout)['verdict']} after {time.perf_counter() - begun:.2f} s")


def interrupts(folder: Path) -> None:
    (hard := folder / "hard.json").write_text(HARD["a few stars and pieces"])
    pack = folder / "pack.jsonl"
    making = ["generate", "witness", "--seed", "1", "--count", "1000000", "-o", str(pack)]
    for args in (
        [*making, "--jobs", "1"],
        [*making, "--jobs", "2"],
        [*making, "--size", "30x30", "--jobs", "1"],
        [*making, "--size", "30x30", "--jobs", "2"],
        ["verify", str(hard), "--engine", "sat"],
        ["verify", str(hard), "--engine", "cpsat"],
    ):
        pack.unlink(missing_ok=True)
        process = subprocess.Popen([*COMMAND, *args], stderr=subprocess.DEVNULL, preexec_fn=as_in_a_terminal)
        time.sleep(4)
        begun = time.perf_counter()
        os.killpg(process.pid, signal.SIGINT)
        status, seconds = process.wait(), time.perf_counter() - begun
        lines = [json.loads(line) for line in pack.read_text().splitlines()] if pack.exists() else []
        label = " ".join([args[0], *(args[len(making) :] or args[2:])])
        print(f"{label}: status {status} after {seconds:.2f} s, {len(lines)} whole lines")


if __name__ == "__main__":
    timeouts()
    with tempfile.TemporaryDirectory() as name:
        interrupts(Path(name))
