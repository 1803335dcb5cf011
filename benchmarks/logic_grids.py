"""Logic grids: reading the corpus, altering its clues, generating, reading back, and brute force.

Name the parts to run, or none for all. `corpus` lists each puzzle that is not solved, with the cause.
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from statistics import mean

from oracles import grids
from samples import corpus

from puzzlesmith.generators import generate
from puzzlesmith.puzzles import dumps, loads
from puzzlesmith.solvers import grade, verify


def corpus_figures() -> None:
    tally = Counter[tuple[str, str]]()
    for case in corpus.prose_cases():
        outcome, cause = grids.outcome(case)
        tally[case["source"], outcome] += 1
        if outcome != "right":
            print(f"    {case['id']}: {outcome}: {cause[:200]}")
    print(", ".join(f"{source}: {count} {own}" for (source, own), count in sorted(tally.items())))


def alterations() -> None:
    refused, unnoticed = grids.unnoticed_alterations(corpus.prose_cases(), 1000, seed=1)
    print(f"1,000 altered clues: {refused} refused, {len(unnoticed)} read as before", *unnoticed, sep="\n    ")


def reading_back() -> None:
    sizes = [(categories, items) for categories in (3, 4, 5, 6) for items in (3, 4, 5, 6, 7)]
    made = [each.puzzle for c, i in sizes for each in generate("grid", count=50, seed=c + i, categories=c, items=i)]
    same = sum(
        all(next(loads(text)).fingerprint == grid.fingerprint for text in (grid.text(), dumps(grid, "text")))
        for grid in made
    )
    print(f"{same:,} of {len(made):,} grids read back to their fingerprints, as pictures and as text")


def brute_force() -> None:
    sizes = (3, 3), (3, 4), (4, 3)
    made = [each for c, i in sizes for each in generate("grid", count=100, seed=1, categories=c, items=i)]
    confirmed = sum(grids.solutions(each.puzzle) == [each.solution] for each in made)
    print(f"brute force confirms {confirmed} of {len(made)} small grids")


def speed() -> None:
    for name, options in ("grid", {}), ("grid", {"categories": 6, "items": 8}), ("zebra", {}):
        begun = time.perf_counter()
        made = [each.puzzle for each in generate(name, count=100 if options else 1000, seed=1, **options)]
        making, texts, reading = (time.perf_counter() - begun) / len(made), [grid.text() for grid in made], []
        for text in texts:
            begun = time.perf_counter()
            assert verify(next(loads(text))).verdict == "unique"
            reading.append(time.perf_counter() - begun)
        times = f"made in {1000 * making:.1f} ms; read and decided in {1000 * mean(reading):.1f} ms"
        clues = mean(len(grid.clues) for grid in made)
        print(f"{name} {options or ''}: {times}, {1000 * max(reading):.0f} at most; {clues:.1f} clues")


def grades() -> None:
    print("grades of 200:", dict(Counter(grade(each).grade for each in generate("grid", count=200, seed=1))))
    for wanted in "easy", "medium", "hard", "expert":
        begun = time.perf_counter()
        count = len(list(generate("grid", count=20, seed=1, difficulty=wanted)))
        print(f"--difficulty {wanted}: {(time.perf_counter() - begun) / count:.2f} s each")


PARTS = {
    "speed": speed,
    "corpus": corpus_figures,
    "alterations": alterations,
    "reading-back": reading_back,
    "brute-force": brute_force,
    "grades": grades,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
