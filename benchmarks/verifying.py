"""Verdicts and speed on the corpus, beside the baseline.

python3 run.py python benchmarks/verifying.py [plain] [site] [counts] [windmill] [cpsat]
"""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import median

from oracles import baseline
from oracles.corpus_checks import disagrees
from samples.corpus import FOLDER, Case, site_cases, windmill_cases

from puzzlesmith.solvers import Report, verify
from puzzlesmith.solvers.budget import Budget, OutOfBudget


def summary(label: str, seconds: Sequence[float], undecided: int) -> None:
    share = 100 * (1 - undecided / len(seconds))
    print(
        f"{label}: {len(seconds)} panels, {share:.2f}% decided ({undecided} not), {sum(seconds):.1f} s in all,"
        f" median {median(seconds) * 1000:.2f} ms, slowest {max(seconds):.2f} s",
        flush=True,
    )


def run(label: str, cases: Sequence[Case], timeout: float, **how: object) -> list[Report]:
    reports = [verify(case.panel, timeout=timeout, **how) for case in cases]
    summary(label, [report.seconds for report in reports], sum(r.verdict == "unknown" for r in reports))
    wrong = [case.panel.id for case, report in zip(cases, reports, strict=True) if disagrees(case, report)]
    print(f"  {dict(Counter(str(report.verdict) for report in reports))}, disagreeing: {wrong or 'none'}")
    return reports


def at_one_and_ten(label: str, cases: Sequence[Case]) -> list[Report]:
    reports = run(f"{label}, 1 s", cases, 1)
    left = [case for case, report in zip(cases, reports, strict=True) if report.verdict == "unknown"]
    later = run(f"{label}, the undecided at 10 s", left, 10) if left else []
    still = sum(report.verdict == "unknown" for report in later)
    print(f"  so {100 * (1 - still / len(cases)):.2f}% are decided at 10 s")
    return reports


def plain() -> None:
    cases = [case for case in site_cases() if case.plain]
    ours = sum(min(report.seconds, 1) for report in run("plain, 1 s", cases, 1))
    seconds, undecided = [], 0
    for case in cases:
        begun = time.perf_counter()
        try:
            found = len(list(islice(baseline.solutions(case.panel, Budget(seconds=1)), 2)))
            assert case.verdict in ("solvable", {1: "unique", 2: "multiple"}[found]), case.panel.id
        except OutOfBudget:
            undecided += 1
        seconds.append(min(time.perf_counter() - begun, 1))
    summary("baseline, 1 s", seconds, undecided)
    print(f"  the baseline takes {sum(seconds) / ours:.0f} times as long")


def site() -> None:
    cases = list(site_cases())
    lines = [case for case in cases if case.line]
    print(f"the checker accepts {sum(not case.panel.check(case.line) for case in lines)} of {len(lines)} listed lines")
    at_one_and_ten("witnesspuzzles", cases)


def counts() -> None:
    reports = run("counting to 200", [case for case in site_cases() if case.count], 60, max_solutions=200)
    print(f"  {sum(bool(report.count_exact) for report in reports)} counts are exact")


def windmill() -> None:
    reports = at_one_and_ten("windmill", list(windmill_cases()))
    print(f"  {sum(bool(report.solvable) for report in reports)} are solved at 1 s")


def cpsat() -> None:
    run("every fifth panel on CP-SAT, 1 s", list(site_cases())[::5], 1, engine="cpsat")


if __name__ == "__main__":
    if not FOLDER.exists():
        sys.exit("The corpus is not here: set PUZZLESMITH_CORPUS to its folder.")
    parts = {part.__name__: part for part in (plain, site, counts, windmill, cpsat)}
    for name in sys.argv[1:] or parts:
        parts[name]()
