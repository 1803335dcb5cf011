"""The JavaScript checker beside Python's, fault for fault; and the size of the module.

python3 run.py python benchmarks/playing.py [size] [at_random] [on_the_corpus]
"""

from __future__ import annotations

import gzip
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from oracles import two_checkers
from samples import corpus, random_answers

from puzzlesmith.puzzles import PuzzleError, load, loads
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.solvers import solutions

PUZZLES = {"panels": 2200, "panels with many eliminators": 500, "zebra puzzles": 200, "printed logic grids": 200}
USUAL_PUZZLES = 400


def report(name: str, module: Path, trials: Iterable[tuple[Any, list[Any]]]) -> int:
    """Print a row, and return how many answers the two checkers differ on."""
    found = two_checkers.compare(module, trials)
    faults = found.codes.total() - found.codes["right"]
    print(
        f"{name:32}{found.answers:8,} answers, {found.codes['right']:6,} right, {faults:7,} faults of"
        f" {len(found.codes.keys() - {'right'}):2} codes: {len(found.differences)} differ, {found.reworded} reworded"
    )
    for difference in found.differences[:2]:
        print(*difference, sep="\n")
    return len(found.differences)


def size(module: Path) -> int:
    print(f"the module: {module.stat().st_size:,} bytes, and {len(gzip.compress(module.read_bytes(), 6)):,} gzipped")
    return 0


def at_random(module: Path) -> int:
    sorts = random_answers.SORTS
    return sum(report(sort, module, random_answers.trials(sort, PUZZLES.get(sort, USUAL_PUZZLES))) for sort in sorts)


def solved_and_walked(panels: Iterable[Any]) -> Iterator[tuple[Any, list[Any]]]:
    for seed, panel in enumerate(panels):
        lines = [random_answers.random_line(panel, random.Random(seed + turn)) for turn in range(3)]
        with suppress(TimeoutError):
            lines += solutions(panel, limit=1, timeout=0.2)
        yield panel, lines


def readable_grids() -> Iterator[Any]:
    for case in corpus.prose_cases():
        with suppress(PuzzleError):
            yield from loads(case["text"])


def on_the_corpus(module: Path) -> int:
    if not corpus.FOLDER.exists():
        print("The corpus is not here, so its part is skipped.")
        return 0
    lined = [case for case in corpus.site_cases() if case.line]
    rng, cases = random.Random(1), corpus.FOLDER / "panel-cases.jsonl"
    parts = {
        **{f"its lines, {name}": [(c.panel.with_rules(name), [c.line]) for c in lined] for name in RULE_SETS},
        "its rule cases": [
            (p, random_answers.panel_answers(p, rng, 20)) for r in RULE_SETS for p in load(cases, rules=r)
        ],
        "witnesspuzzles.com's panels": solved_and_walked(case.panel for case in corpus.site_cases()),
        "The Windmill's panels": solved_and_walked(case.panel for case in corpus.windmill_cases()),
        "its riddles": ((each, random_answers.riddle_answers(each, rng, 5)) for each, _ in corpus.riddle_cases()),
        "its logic grids": ((each, random_answers.riddle_answers(each, rng, 5)) for each in readable_grids()),
    }
    return sum(report(name, module, trials) for name, trials in parts.items())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        written = two_checkers.write_module(folder)
        wanted = [part for part in (size, at_random, on_the_corpus) if part.__name__ in sys.argv or not sys.argv[1:]]
        sys.exit(bool(sum(part(written) for part in wanted)))
