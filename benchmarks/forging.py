"""Forged proofs and altered inscriptions, which the audit must reject; and true proofs, which it must accept.

python3 run.py python benchmarks/forging.py [false] [true] [cuts] [words]
"""

from __future__ import annotations

import io
import re
import sys
from collections import Counter

from trials.forgeries import (
    accepted_false_proofs,
    formulas_of_random_panels,
    fresh_puzzles,
    outcomes,
    proved,
    riddles_in_every_voice,
)

from puzzlesmith.generators import audit
from puzzlesmith.puzzles import dumps
from puzzlesmith.solvers import proofs
from puzzlesmith.solvers.budget import Budget


def false() -> None:
    print(f"{len(accepted_false_proofs(10_000))} of 10,000 false proofs are accepted")


def true() -> None:
    print(f"{proved(fresh_puzzles(200))} of 200 fresh puzzles pass with a proof")


def cuts() -> None:
    kinds, unjustified, panels = Counter[str](), 0, 0
    for panel, cnf in formulas_of_random_panels(range(20_000)):
        kinds.update(re.findall(r"(?m)^c cut ([a-z-]+):", cnf))
        unjustified, panels = unjustified + bool(proofs.unjustified_cut(panel, cnf, Budget())), panels + 1
    print(f"{unjustified} of {panels} unique random panels have a cut that is not justified; cuts: {dict(kinds)}")


def words() -> None:
    tally, sound = Counter[str](), 0
    for riddle in riddles_in_every_voice(500):
        (finding,) = audit(io.StringIO(dumps(riddle)), timeout=None)
        sound += "inscriptions" in finding.checked
        for text, was, outcome in outcomes(riddle, 6):
            tally[outcome] += 1
            if outcome == "passed":
                print(f"  {'/'.join(riddle.layout.rows)}: {text!r} passes for {was!r}")
    print(f"{sound} of 500 riddles are read back as they are; with one word changed: {dict(tally)}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("false", "true", "cuts", "words"):
        {"false": false, "true": true, "cuts": cuts, "words": words}[name]()
