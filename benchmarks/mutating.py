"""Plants a bug at each place that writes clauses, and sees whether the tests' comparisons catch it.

python3 run.py python benchmarks/mutating.py [sat] [cpsat]

A *site* is a line of the solvers that adds clauses or constraints. Its mutants drop all that it adds, or make
each too strong: a clause loses its first or its last literal, and a CP-SAT constraint its condition.
"""

from __future__ import annotations

import sys
from collections import Counter

from trials.mutants import (
    cpsat_cases,
    outcomes,
    sat_cases,
)

if __name__ == "__main__":
    for engine in sys.argv[1:] or ("sat", "cpsat"):
        tally = Counter[str]()
        for site, how, outcome in outcomes(engine, sat_cases() if engine == "sat" else cpsat_cases()):
            tally[outcome] += 1
            if outcome == "MISSED":
                print(f"missed: {site[0]}: {site[1]}  ({how})", flush=True)
        print(f"{engine}: {dict(tally)}")
