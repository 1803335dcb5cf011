"""Times calls to the library for another benchmark, which asks in lines of JSON. It runs under any release."""

from __future__ import annotations

import json
import sys
import time
from typing import Any

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps, load
from puzzlesmith.solvers import verify


class Calls:
    def begin_pack(self, **options: Any) -> None:
        self.items = generate("witness", count=10**9, **options)

    def make(self, count: int) -> list[tuple[float, int]]:
        """Return the seconds and the number of clues of each of the pack's next panels, turned into JSON."""
        made = []
        for _ in range(count):
            begun = time.perf_counter()
            dumps(panel := next(self.items).puzzle)
            made.append((time.perf_counter() - begun, len(panel.clues)))
        return made

    def open_file(self, path: str) -> int:
        """Return how many panels it has."""
        self.panels = list(load(path))
        return len(self.panels)

    def decide(self, positions: list[int], **options: Any) -> list[tuple[float, str, int | None]]:
        """Return the seconds, the verdict and the exact count, if any, of each of these panels of the file."""
        reports = (verify(self.panels[position], **options) for position in positions)
        return [(each.seconds, str(each.verdict), each.count if each.count_exact else None) for each in reports]


if __name__ == "__main__":
    calls = Calls()
    for line in sys.stdin:
        method, arguments = json.loads(line)
        print(json.dumps(getattr(calls, method)(**arguments)), flush=True)
