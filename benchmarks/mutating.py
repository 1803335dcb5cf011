"""Plants a bug at each place that writes clauses, and sees whether the tests' comparisons catch it.

python3 run.py python benchmarks/mutating.py [sat] [sums] [pruning] [cpsat] [bits]

A *site* is a line of the solvers that adds clauses, sums or constraints. Its mutants drop all that it adds, or make
each too strong: a clause loses its first or its last literal, a sum's bound is lowered, and a sum or a CP-SAT
constraint loses its condition. Where code decides with bits, each operator is changed for another instead.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator

from trials import mutants, operator_mutants

# For each part, its cases, and how the names of its sites begin.
PARTS = {
    "sat": (mutants.sat_cases, ""),
    "sums": (mutants.sum_cases, mutants.SUM_SITES),
    "pruning": (mutants.pruning_cases, mutants.PRUNING_SITES),
    "cpsat": (mutants.cpsat_cases, ""),
}


def outcomes(part: str) -> Iterator[tuple[str, str]]:
    if part == "bits":
        return operator_mutants.every_outcome()
    cases, where = PARTS[part]
    return ((f"{site[0]}: {site[1]}  ({how})", end) for site, how, end in mutants.outcomes(part, cases(), where))


if __name__ == "__main__":
    for part in sys.argv[1:] or (*PARTS, "bits"):
        tally = Counter[str]()
        for mutant, outcome in outcomes(part):
            tally[outcome] += 1
            if outcome == "MISSED":
                print(f"missed: {mutant}", flush=True)
        print(f"{part}: {dict(tally)}", flush=True)
