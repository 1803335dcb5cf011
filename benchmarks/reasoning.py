"""Audits, conflicts, repairs, explanations and grades, at scale.

python3 run.py python benchmarks/reasoning.py [audits] [conflicts] [repairs] [steps] [techniques] [speed] [grades]
"""

from __future__ import annotations

import io
import random
import re
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from statistics import mean, median

from oracles import reasons
from samples.corpus import riddle_cases, site_cases
from samples.random_panels import moved, random_panel
from samples.random_riddles import random_riddle, turned
from scoring import timed

from puzzlesmith.generators import audit, generate, repair
from puzzlesmith.puzzles import Puzzle, dumps
from puzzlesmith.puzzles.witness import Grid
from puzzlesmith.solvers import explain, grade, hint, to_entry, verify
from puzzlesmith.solvers.difficulty import GRADES

SIX_KINDS = "dots,breaks,squares,stars,triangles,pieces"


def made(family: str, count: int, **options: object) -> list[Puzzle]:
    return [item.puzzle for item in generate(family, count=count, seed=1, **options)]  # type: ignore[arg-type]


def spread(seconds: list[float]) -> str:
    return f"mean {mean(seconds):.2f} s, median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"


def audits() -> None:
    for family in "witness", "riddle", "polyomino":
        pack = "\n".join(map(dumps, made(family, 200)))
        with tempfile.TemporaryDirectory() as folder:
            seconds, found = timed(list, audit(io.StringIO(pack), proofs=folder))
        proved = sum("proof" in each.checked for each in found)
        print(
            f"{family}: {sum(bool(each.passed) for each in found)} of 200 pass, {proved} with a proof; {seconds:.0f} s"
        )


def conflicts() -> None:
    for label, puzzles in (
        ("random panels", map(random_panel, range(4000))),
        ("random riddles", map(random_riddle, range(1000))),
    ):
        found = [(each, verify(each, why=True).conflict) for each in puzzles]
        found = [each for each in found if each[1] is not None]
        print(f"{label}: {sum(reasons.is_minimal_conflict(*each) for each in found)} of {len(found)} are minimal")


def repairs() -> None:
    small = (case for case in site_cases() if max(case.panel.board.width, case.panel.board.height) <= 6)  # type: ignore[union-attr]
    cases = random.Random(1).sample([case for case in small if case.verdict == "multiple"], 200)
    zebras = [riddle for riddle, row in riddle_cases() if len(riddle.blocks) > 1 and row["verdict"] == "multiple"]
    boards = (
        replace(each, board=[[n % 3 + 1 for n in row] for row in each.board], solution=None)
        for each in made("polyomino", 30, size=5, naive=True)
    )  # type: ignore[attr-defined]
    for label, puzzles in (
        ("panels", [case.panel for case in cases]),
        (
            "panels, keeping the listed line",
            [case.panel.with_labels(solution=case.line) for case in cases if case.line],
        ),
        ("zebras", zebras),
        ("5x5 number boards of 1 to 3", [each for each in boards if verify(each).verdict == "multiple"]),
    ):
        edits, seconds = [], []
        for puzzle in puzzles:
            begun = time.perf_counter()
            try:
                found = repair(puzzle, timeout=20)
            except TimeoutError:
                found = []
            seconds.append(time.perf_counter() - begun)
            if found and verify(found[0].puzzle, engine="cpsat").verdict == "unique":
                edits.append(len(found[0].edits))
        print(f"{label}: {len(edits)} of {len(puzzles)} by CP-SAT; edits: median {median(edits)}, most {max(edits)}")
        print(f"  {spread(seconds)}", flush=True)


def steps() -> None:
    for label, puzzles in (
        ("4x4 panels", made("witness", 150)),
        ("3x3 panels of all kinds", made("witness", 50, size=3, symbols="dots,stars,pieces,eliminators")),
        ("3x3 panels in the classic style", made("witness", 50, size=3, style="classic")),
        ("riddles", made("riddle", 100, level=3)),
        ("riddles of two sets", made("riddle", 50, sets=2, layout="3x1")),
        ("3x4 grids", made("grid", 100, categories=3, items=4)),
    ):
        # A free choice does not claim to follow.
        told = [(each, [step for step in explain(each).steps if step.technique != "choice"]) for each in puzzles]
        wrong = sum(len(reasons.unfounded(*each)) for each in told)
        count = sum(len(each[1]) for each in told)
        print(f"{len(told)} {label}: {count} steps, {wrong} facts that do not follow", flush=True)


def techniques() -> None:
    for label, puzzles in (
        ("default 5x5 panels", made("witness", 200, size=5)),
        ("default grids", made("grid", 200)),
        ("5x4 zebra puzzles", made("zebra", 200, sets=4)),
        ("default riddles", made("riddle", 200)),
        ("4x4 panels with eliminators", made("witness", 30, symbols="squares,triangles,eliminators")),
    ):
        seconds, told = zip(*(timed(explain, each) for each in puzzles), strict=True)
        used = Counter(step.technique for each in told for step in each.steps)
        shares = ", ".join(f"{name} {count / used.total():.1%}" for name, count in used.most_common())
        print(f"{label}: {used.total() / len(told):.0f} steps; {spread(list(seconds))}\n  {shares}")
        searched = sum(any(step.technique == "search" for step in each.steps) for each in told)
        longest = max(len(step.argument) for each in told for step in each.steps)
        entries = [to_entry(each, trace=True) for each in puzzles]
        quotes = [words in each["question"] for each in entries for words in re.findall("“(.*?)”", each["trace"])]
        print(f"  {searched} need a search; the longest argument has {longest} steps;", end=" ")
        print(f"{sum(quotes)} of {len(quotes)} quotations are in their questions", flush=True)


def speed() -> None:
    for label, puzzles in (
        ("6x6 panels", made("witness", 50, size=6)),
        ("6x6 panels of six kinds", made("witness", 50, size=6, symbols=SIX_KINDS)),
        ("6x6 zebras", made("riddle", 30, sets=6, layout="6x1")),
        ("6x6 number puzzles", made("polyomino", 20, size=6)),
    ):
        print(f"{label}\n  explain: {spread([timed(explain, each)[0] for each in puzzles])}")
        print(f"  first hint: {spread([timed(hint, each)[0] for each in puzzles])}", flush=True)
    for family, size in ("witness", 4), ("witness", 6), ("riddle", None), ("polyomino", 6):
        times = [timed(made, family, 10, size=size, difficulty=wanted)[0] / 10 for wanted in GRADES]
        print(f"{family} {size or ''}, s to make each grade: {', '.join(f'{each:.2f}' for each in times)}", flush=True)


def grades() -> None:
    panels, riddles = made("witness", 100, size=5), made("riddle", 70) + made("riddle", 30, sets=3)
    images = [moved(each, lambda x, y: (10 - y, x), Grid(5, 5), lambda x, y: (-y, x), None) for each in panels]
    images += map(turned, riddles)
    changed = sum(grade(one) != grade(other) for one, other in zip(panels + riddles, images, strict=True))
    print(f"turned, renamed and reordered: {changed} of {len(images)} scores change")
    packs = {f"riddle level {level}": made("riddle", 300, level=level, allow_repeats=True) for level in range(1, 6)}
    packs |= {f"riddle level {level}, no repeats": made("riddle", 30, level=level) for level in range(1, 6)}
    packs |= {f"witness {size}x{size}": made("witness", 100, size=size) for size in (3, 4, 6)}
    for label, puzzles in (packs | {"polyomino 6x6": made("polyomino", 50, size=6)}).items():
        found = list(map(grade, puzzles))
        tally = Counter(each.grade for each in found)
        print(f"{label}: mean {mean(each.score for each in found):.1f}; {[tally[each] for each in GRADES]}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (audits, conflicts, repairs, steps, techniques, speed, grades)}
    for name in sys.argv[1:] or parts:
        parts[name]()
