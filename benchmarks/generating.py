"""The speed and memory of planting (the free style), beside the prototype, confirmation of it, and what a split costs.

python3 run.py python benchmarks/generating.py [speed] [tail] [large] [elements] [confirm] [unique] [splits]
"""

from __future__ import annotations

import resource
import runpy
import sys
import time
from collections import Counter
from collections.abc import Callable
from statistics import mean, median
from typing import Any

from oracles.confirming import by_baseline, by_engine, flaws
from samples.corpus import FOLDER

from puzzlesmith.generators import Item, generate
from puzzlesmith.puzzles import dumps
from puzzlesmith.solvers import verify

PROTOTYPE = FOLDER.parent / "prototype.py"
FOUR = ("dots", "breaks", "squares", "triangles")
REGIONAL = ("squares", "stars", "pieces")
SIX = (*FOUR, "stars", "pieces")
ELEMENTS = {
    "eliminators": {"symbols": (*FOUR, "eliminators")},
    "negatives": {"symbols": (*FOUR, "pieces", "negatives")},
    "symmetry x": {"symbols": FOUR, "symmetry": "x"},
    "symmetry y": {"symbols": FOUR, "symmetry": "y"},
    "symmetry xy": {"symbols": FOUR, "symmetry": "xy"},
    "pillar": {"symbols": FOUR, "pillar": True},
}

# How many test-split puzzles are timed: fewer than 1,000 where that would take minutes.
SPLIT_COUNTS = {"witness": 1000, "riddle": 1000, "grid": 500, "polyomino": 100}
ROUNDS = 10


def maker(**options: object) -> Callable[[int], Item]:
    """Return one panel as `generate` writes it: certified, fingerprinted and turned into JSON."""

    items = generate("witness", seed=1, count=10**9, style="free", **options)

    def make(_: int) -> Item:
        dumps((item := next(items)).puzzle)
        return item

    return make


def race(runners: dict[str, Callable[[int], object]], count: int) -> None:
    """The runners take turns, a panel each, so that a busy machine slows them alike."""
    seconds: dict[str, list[float]] = {name: [] for name in runners}
    for index in range(-1, count):
        for name, make in runners.items():
            begun = time.perf_counter()
            make(abs(index))
            seconds[name] += [time.perf_counter() - begun] * (index >= 0)  # the first warms up
    first = mean(next(iter(seconds.values())))
    for name, times in seconds.items():
        print(
            f"  {name}: mean {mean(times) * 1000:.1f} ms ({mean(times) / first:.2f} of the first),"
            f" median {median(times) * 1000:.1f} ms,"
            f" slowest {max(times) * 1000:.0f} ms",
            flush=True,
        )


def speed() -> None:
    prototype = runpy.run_path(str(PROTOTYPE))["generate"] if PROTOTYPE.exists() else None
    for side, count in (4, 1000), (7, 100), (10, 60), (20, 20):
        print(f"{side}x{side}, {count} panels")
        runners = {"prototype": lambda seed, side=side: prototype(seed, side)} if prototype else {}
        runners |= {", ".join(kinds): maker(size=side, symbols=kinds) for kinds in (FOUR, REGIONAL)[: 1 + (side < 20)]}
        race(runners, count)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def tail() -> None:
    print("20x20, 200 panels")
    race({"four kinds": maker(size=20, symbols=FOUR)}, 200)


def large() -> None:
    for side, kinds, count in (15, SIX, 10), (30, FOUR, 8):
        print(f"{side}x{side}, {count} panels")
        race({", ".join(kinds): maker(size=side, symbols=kinds)}, count)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def elements() -> None:
    print("6x6, 50 panels")
    plain = {"four kinds": maker(size=6, symbols=FOUR), "six kinds": maker(size=6, symbols=SIX)}
    race(plain | {name: maker(size=6, **options) for name, options in ELEMENTS.items()}, 50)


def confirm() -> None:
    jobs = [("4x4, by the baseline", {"size": 4}, 200, by_baseline)]
    jobs += [("4x4 six kinds, by the baseline", {"size": 4, "symbols": SIX}, 20, by_baseline)]
    six = {"six kinds": {"symbols": SIX}} | ELEMENTS
    jobs += [
        (f"6x6 {name}, by CP-SAT", {"size": 6, **options}, 50, by_engine("cpsat")) for name, options in six.items()
    ]
    free = {"style": "free", "symbols": FOUR}
    jobs += [("4x4 plain, by the baseline", {"size": 4, **free}, 100, by_baseline)]
    jobs += [("7x7 plain, by CP-SAT", {"size": 7, **free}, 30, by_engine("cpsat"))]
    jobs += [("7x7 stars and pieces, by SAT", {"size": 7, **free, "symbols": REGIONAL}, 30, by_engine("sat"))]
    jobs += [("15x15 plain, by SAT", {"size": 15, **free}, 5, by_engine("sat"))]
    for label, options, count, oracle in jobs:
        items = generate("witness", seed=1, count=count, **options)
        found = [(item.puzzle.id, flaw) for item in items for flaw in flaws(item, oracle, options.get("symbols", ()))]
        print(f"{label}: {count} panels, flaws: {found or 'none'}", flush=True)


def unique() -> None:
    """Decide many plain panels afresh with the encoding of proofs, which has nothing of their pruning in it."""
    for side, count in (4, 20_000), (5, 2000), (7, 2000), (10, 500), (20, 40), (40, 2):
        items = generate("witness", seed=2, count=count, size=side, style="free", symbols=FOUR)
        verdicts = Counter(str(verify(item.puzzle, timeout=120).verdict) for item in items)
        print(f"{side}x{side}: {dict(verdicts)}", flush=True)


def processor_seconds(family: str, **order: Any) -> float:
    """Return the processor time that this pack takes to make and to turn into JSON."""
    begun = time.process_time()
    for item in generate(family, **order):
        dumps(item.puzzle)
    return time.process_time() - begun


def splits() -> None:
    """Time graded packs of the test split beside those with no split. They take turns, a tenth at a time."""
    for family, count in SPLIT_COUNTS.items():
        orders: list[dict[str, Any]] = [{}, {"ramp": True}, {"ramp": True, "split": "test"}]
        processor_seconds(family, count=5, seed=0, ramp=True)  # to warm up
        rounds = [
            [processor_seconds(family, count=count // ROUNDS, seed=seed, **order) for order in orders]
            for seed in range(1, ROUNDS + 1)
        ]
        ungraded, graded, split = map(sum, zip(*rounds, strict=True))
        print(
            f"{family}, {count:,} puzzles: ungraded {ungraded:.1f} s, graded {graded:.1f} s,"
            f" graded test split {split:.1f} s, which is {split / graded:.1f} times as long",
            flush=True,
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, tail, large, elements, confirm, unique, splits)}
    for name in sys.argv[1:] or parts:
        parts[name]()
