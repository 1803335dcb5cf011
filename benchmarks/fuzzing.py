"""Seeded fuzzing of every reader that we wrote; and input past each stated limit, under a cap on memory.

python3 run.py python benchmarks/fuzzing.py [readers] [limits]
"""

from __future__ import annotations

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from trials.spoiled_files import (
    crashes,
)


def readers() -> None:
    tried, found = crashes(400)
    print(f"{tried.total():,} cases for {len(tried)} kinds of file; {len(found)} crashes or hangs")
    for place, case in found.items():
        print(f"  {place}\n    {case[:600]!r}")


def past_limits() -> Iterator[tuple[str, bytes]]:
    """Yield a command, and the content of the file F. That is compressed if it is large."""
    panel, riddle = {"starts": ["0,0"], "ends": ["2,2"]}, {"layout": "2x1", "blocks": [["a", "b"]]}
    records = [
        *({"board": {"width": side, "height": side}, **panel} for side in (41, 10**9)),
        {"board": {"nodes": [[0, 0]] * 7000, "edges": []}, **panel},
        *(riddle | {"layout": layout} for layout in ("37x1", "99999999x99999999")),
        riddle | {"blocks": [[f"a{n}", f"b{n}"] for n in range(25)]},
        riddle | {"clues": [{"kind": "adjacent", "of": ["a", "b"]}] * 5001},
        {"board": [[1] * 21] * 21, "pieces": [["X"]]},
        {"board": [[1]], "pieces": [["X"]] * 81},
        {"board": [[1]], "pieces": "999999999*L4"},
        {"format": "puzzlesmith-world/1", "kind": "town", "size": [10**9, 10**9]},
    ]
    yield from (("verify F", json.dumps(record).encode()) for record in records)
    yield "verify F", b'{"notes": "' + b"x" * 5_000_000 + b'"}'
    yield "verify F", b'{"notes": ' + b"[" * 10**6
    yield "verify F", b"x" * 200_000_000
    yield "generate --recipe F", b"#" * 200_000_000
    yield "world streets --sites F", b"1,2\n" * 5001
    yield "world streets --cost F", b"1," * 3000 + b"1\n"
    yield "evolve rooms --obstacles F", (b"." * 401 + b"\n") * 401
    yield "evolve cave --genome F", json.dumps({"genome": [1] * 17**2}).encode()
    yield "evolve cave --genome F", json.dumps({"genome": [1] * 4, "settings": {"size": 10**6}}).encode()
    for command in (
        *("generate witness --size 99999x99999", "generate witness --cells 999999", "generate riddle --sets 25"),
        *("generate polyomino --size 21x21", "generate --jobs 9999", "range witness --bins 201"),
        *("world streets --sites grid:99999x99999", "world --size 2001x2001", "world --sites random:5000"),
        *("evolve sprite --size 2049", "evolve cave --size 1025", "evolve cave --states 17", "evolve rooms --size 401"),
    ):
        yield command, b""


def limits() -> None:
    def capped() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    seconds = []
    for command, content in past_limits():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "F").write_bytes(gzip.compress(content, 1) if len(content) > 10**7 else content)
            begun, args = time.perf_counter(), [sys.executable, "-m", "puzzlesmith.service", *command.split()]
            done = subprocess.run(args, cwd=folder, preexec_fn=capped, capture_output=True, text=True, timeout=60)
        seconds.append(time.perf_counter() - begun)
        if done.returncode != 2 or "Traceback" in done.stderr or seconds[-1] > 2:
            print(
                f"  {command} {content[:40]!r}: status {done.returncode} in {seconds[-1]:.1f} s: {done.stderr[-200:]}"
            )
    print(f"{len(seconds)} inputs past a limit, under a 1 GB cap: the slowest took {max(seconds):.1f} s")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("readers", "limits"):
        {"readers": readers, "limits": limits}[name]()
