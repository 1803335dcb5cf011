"""A panel's effort from its measures. `benchmarks/effort.py` fits the weights on how many players solved each panel.

The model is a weighted sum, and a few smooth steps that correct it. Those let one measure change what another means:
many symbols make a panel hard only if a random line does not satisfy them.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

# Players' records say little of boards outside this range: they pass over the tiny ones, and there are few large ones.
FITTED_CELLS = 9, 49
BEYOND = 20  # what each factor of e in the number of cells adds or takes away there. It is chosen, not fitted


@cache
def shipped_weights() -> Any:
    return json.loads((files(__package__) / "weights.json").read_bytes())


def effort_from(measures: Mapping[str, float], weights: Any) -> float:
    """Return about what percentage of the fitted panels players found easier. A large panel may pass 100.

    A row of the weights' `measures` has the least and the most that count, the sum's weight, and one for each step.
    """
    rows = [weights["biases"]]
    for name, (low, high, *own) in weights["measures"].items():
        rows.append([min(max(measures[name], low), high) * each for each in own])
    total, *inputs = map(math.fsum, zip(*rows, strict=True))
    total += math.fsum(height * math.tanh(each) for height, each in zip(weights["heights"], inputs, strict=True))
    fewest, most = map(math.log1p, FITTED_CELLS)
    return max(total + BEYOND * (min(measures["cells"] - fewest, 0) + max(measures["cells"] - most, 0)), 0)
