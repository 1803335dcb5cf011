"""Riddles: the corpus, confirmation by brute force, and speed beside reasoning-gym, if that is installed.

python3 run.py python benchmarks/riddling.py [corpus] [confirm] [speed]
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from statistics import mean, median

from oracles import brute_force
from oracles.riddle_checks import SMALL, UP_TO_NINE, agrees
from samples.corpus import riddle_cases

from puzzlesmith.generators import generate
from puzzlesmith.generators.riddle.request import LEVELS
from puzzlesmith.puzzles import dumps


def corpus() -> None:
    for engine in "sat", "cpsat":
        found = Counter((riddle.id.partition("-")[0], agrees(riddle, row, engine)) for riddle, row in riddle_cases())
        for (source, does), count in found.items():
            print(f"{engine}, {source}: {count} {'agree' if does else 'disagree'}")


def confirm() -> None:
    for layout in UP_TO_NINE:
        made = [item.puzzle for item in generate("riddle", layout=layout, count=100, seed=1, allow_repeats=True)]
        good = sum(brute_force.count(riddle) == 1 and not brute_force.spare(riddle) for riddle in made)
        print(f"{layout}: {good} of 100 are unique and irredundant", flush=True)
    for layout in SMALL:
        items = generate("riddle", layout=layout, fewest=True, count=100, seed=1, allow_repeats=True)
        good = sum(
            brute_force.count(item.puzzle) == 1
            and not brute_force.fewer_would_do(item.puzzle, **item.certificate["vocabulary"])
            for item in items
        )
        print(f"{layout}: {good} of 100 have the fewest clues", flush=True)
    items = list(generate("riddle", room=True, count=200, seed=1))
    print(f"rooms: {sum((item.puzzle.room.replay(),) == item.solution for item in items)} of 200 replay to the answer")


def timed(label: str, make: Callable[[int], object], count: int) -> float:
    seconds = []
    for index in range(count):
        begun = time.perf_counter()
        make(index)
        seconds.append((time.perf_counter() - begun) * 1000)
    figures = f"mean {mean(seconds):.1f} ms, median {median(seconds):.1f}, slowest {max(seconds):.0f}"
    print(f"  {label}: {count} made, {figures}")
    return mean(seconds)


def ours(**options: object) -> Callable[[int], object]:
    return lambda index: dumps(next(generate("riddle", seed=1, start=index, **options)).puzzle)


def speed() -> None:
    theirs = {}
    for side, count in (5, 20), (6, 8), (7, 3):
        print(f"{side}x{side} zebra")
        mine = timed("ours", ours(layout=f"{side}x1", sets=side), 200)
        if find_spec("reasoning_gym"):
            from reasoning_gym import create_dataset

            data = create_dataset("zebra_puzzles", num_people=side, num_characteristics=side, seed=1, size=20)
            theirs[side] = timed("reasoning-gym", data.__getitem__, count)
            print(f"  {theirs[side] / mine:.0f} times as fast", flush=True)
    print("boss layouts")
    for layout in LEVELS[5]:
        mine = timed(layout, ours(layout=layout, level=5), 200)
        if theirs:
            print(f"    1/{theirs[6] / mine:.0f} of reasoning-gym's 6x6")
    print("--fewest, of which the first riddle bears the proof")
    timed("3x3", ours(layout="3x3", fewest=True), 20)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (corpus, confirm, speed)}
    for name in sys.argv[1:] or parts:
        parts[name]()
