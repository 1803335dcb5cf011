"""How soon the commands stop: at a timeout, past a limit, and on Ctrl-C.

python3 run.py python benchmarks/stopping.py
"""

from __future__ import annotations

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = [sys.executable, "-m", "puzzlesmith.service"]
SHAPES = [["XX", "X."], ["XXX"], ["XX", "XX"], ["XXX", ".X."], ["XX"]]


def hard_panel(kinds: list[str], clues: int, side: int = 40) -> str:
    rng, made = random.Random(1), []
    for cell in rng.sample(range(side * side), clues):
        kind = rng.choice(kinds)
        clue = {"kind": kind, "at": f"{cell % side * 2 + 1},{cell // side * 2 + 1}"}
        clue |= {"color": rng.choice(["black", "white"])} if kind in ("square", "star") else {}
        clue |= {"count": rng.choice([1, 2, 2])} if kind == "triangle" else {}
        made.append(clue | ({"shape": rng.choice(SHAPES), "turn": True} if kind in ("piece", "negative") else {}))
    tips = {"starts": [f"0,{2 * side}"], "ends": [f"{2 * side},0"]}
    return json.dumps({"family": "witness", "board": {"width": side, "height": side}, **tips, "clues": made})


HARD = {
    "squares and triangles": hard_panel(["square", "triangle"], 500),
    "a few stars and pieces": hard_panel(["star", "piece", "square"], 40),
    "1,600 stars": hard_panel(["star"], 1600),
    "400 pieces": hard_panel(["piece"], 400),
    "everything": hard_panel(["square", "star", "triangle", "piece", "negative", "eliminator"], 1200),
    "41x41": hard_panel(["square"], 10, side=41),
}


def timeouts() -> None:
    for name, panel in HARD.items():
        for engine in "sat", "cpsat":
            begun = time.perf_counter()
            args = ["verify", "-", "--json", "--timeout", "1", "--engine", engine]
            done = subprocess.run([*COMMAND, *args], input=panel, text=True, capture_output=True)
            print(f"{name}, {engine}: {json.loads(done.stdout)['verdict']} after {time.perf_counter() - begun:.2f} s")


def as_in_a_terminal() -> None:
    """A process group of its own that heeds Ctrl-C. A background job passes on a SIGINT that is ignored."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)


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
