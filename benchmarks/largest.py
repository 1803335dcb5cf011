"""Whatever we write, we read: the largest record of each kind goes through every command that takes one.

python3 run.py python benchmarks/largest.py [WORD…]     only the requests that have these words
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REQUESTS = (
    "generate witness --style free --size 40x40 --symbols dots --length 0.9",
    "generate witness --style free --size 40x40",
    "generate witness --style free --size 40x40 --symbols dots,breaks,squares,triangles",
    "generate witness --style free --size 40x40 --symbols breaks --pillar --symmetry xy",
    "generate witness --style free --board streets --cells 200",
    "generate riddle --layout 6x6 --room",
    "generate riddle --layout 36x1 --voice plain",
    "generate riddle --layout 12x1 --sets 16",
    "generate riddle --layout 6x6 --sets 24 --kinds same_pad,directly_west_of --catalogue catalogue.json",
    "generate polyomino --size 20x20 --at-bound",
    "world streets --sites random:5000",
    "world streets --sites random:5000 --weights 1-1.5",
    "world town --ziggurats 12 --size 500x500 --sites random:300",
)
PUZZLE_READERS = (
    "verify F --timeout 900",
    "audit F --timeout 1800",
    "convert F -o again.jsonl",
    "convert F --strip -o stripped.jsonl",
    "render F --solution -o picture.svg",
)
WORLD_READERS = ("audit F", "world F -o again.json -o picture.svg -o graph.graphml")


def step(command: str, folder: str) -> bool:
    """Run the command, print how it went, and return whether it succeeded."""
    begun, args = time.perf_counter(), command.replace(" F", " record.json").split()
    done = subprocess.run([sys.executable, "-m", "puzzlesmith.service", *args], cwd=folder, capture_output=True)
    trouble = (done.stderr + done.stdout).decode()[:400] if done.returncode else ""
    print(f"  {command}: status {done.returncode} in {time.perf_counter() - begun:.1f} s {trouble}", flush=True)
    return not done.returncode


def try_request(request: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        themes = [{"name": f"set {n}", "blocks": [f"block {n}-{pad}" for pad in range(36)]} for n in range(24)]
        Path(folder, "catalogue.json").write_text(json.dumps({"themes": themes}))
        is_world = request.startswith("world")
        if step(f"{request} --seed 1{'' if is_world else ' --count 1'} -o F", folder):
            print(f"  the record has {Path(folder, 'record.json').stat().st_size / 1e6:.2f} MB")
            for command in WORLD_READERS if is_world else PUZZLE_READERS:
                step(command, folder)


if __name__ == "__main__":
    for each in REQUESTS:
        if all(word in each.split() for word in sys.argv[1:]):
            print(each)
            try_request(each)
