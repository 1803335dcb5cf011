"""Fits the weights behind a panel's `effort` on The Windmill's players, and says how well they foretell those.

python3 run.py bench effort                          # only measures
python3 run.py python benchmarks/effort.py --write   # and then replaces the weights that are shipped
"""

from __future__ import annotations

import json
import sys
import time
import warnings
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from samples.corpus import player_cases
from scipy.stats import rankdata, spearmanr
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPRegressor

from puzzlesmith.puzzles import PuzzleError
from puzzlesmith.solvers import effort, solutions
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.effort.measures import measures
from puzzlesmith.solvers.witness.effort.model import FITTED_CELLS, effort_from, shipped_weights

SMALL = 36  # cells
STEPS = 6
SEARCH_SECONDS = 10  # for a first solution. A panel without one is left out


class Sample(NamedTuple):
    cells: int
    hardness: float
    measures: dict[str, float]


def samples() -> Iterator[Sample]:
    for panel, hardness in player_cases():
        try:
            solution = next(solutions(panel, timeout=SEARCH_SECONDS), None)
        except TimeoutError:
            continue
        if solution:
            yield Sample(len(panel.geometry.cells), hardness, measures(panel, solution, Budget()))


def fitted(some: list[Sample]) -> dict[str, Any]:
    """Return the weights that best give each sample's rank in hardness, as a percentage.

    Hardness is noisy, so the steps are fitted to a kernel regression's smoothing of what the sum leaves over.
    """
    names = list(some[0].measures)
    table = np.array([list(each.measures.values()) for each in some])
    ranks = rankdata([each.hardness for each in some]) / len(some)
    low, high = np.quantile(table, [0.02, 0.98], axis=0)
    low[names.index("cells")], high[names.index("cells")] = np.log1p(FITTED_CELLS)
    table = table.clip(low, high)
    mean, spread = table.mean(axis=0), table.std(axis=0)
    scaled = (table - mean) / spread
    linear = Ridge(30).fit(scaled, ranks)
    smoothed = KernelRidge(0.5, kernel="rbf", gamma=0.02).fit(scaled, ranks - linear.predict(scaled)).predict(scaled)
    how = {"activation": "tanh", "solver": "lbfgs", "alpha": 0.1, "max_iter": 1500, "tol": 1e-7, "random_state": 0}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        steps = MLPRegressor(hidden_layer_sizes=(STEPS,), **how).fit(scaled, smoothed)
    rows = np.c_[100 * linear.coef_, steps.coefs_[0]] / spread[:, None]
    biases = np.r_[100 * (linear.intercept_ + steps.intercepts_[1]), steps.intercepts_[0]] - mean @ rows
    return {
        "biases": biases.round(3).tolist(),
        "heights": (100 * steps.coefs_[1][:, 0]).round(3).tolist(),
        "measures": {name: row.round(3).tolist() for name, row in zip(names, np.c_[low, high, rows], strict=True)},
    }


def correlation(efforts: list[tuple[Sample, float]], *, small: bool = True) -> str:
    pairs = [(sample.hardness, value) for sample, value in efforts if (sample.cells <= SMALL) == small]
    return f"{spearmanr(pairs).statistic:.3f} on {len(pairs):,}"


def foretold(known: list[Sample], unseen: list[Sample]) -> list[tuple[Sample, float]]:
    weights = fitted(known)
    return [(each, effort_from(each.measures, weights)) for each in unseen]


def correlations(every: list[Sample]) -> None:
    print(f"Spearman's correlation with hardness, on panels of up to {SMALL} cells")
    for label, shuffle in ("five random folds", True), ("five folds in the corpus's order", False):
        folds = KFold(5, shuffle=shuffle, random_state=0 if shuffle else None).split(every)
        efforts = [pair for fold in folds for pair in foretold(*([every[i] for i in part] for part in fold))]
        print(f"  {label}: {correlation(efforts)}; on the larger ones, {correlation(efforts, small=False)}")
    print(f"  fitted on one half, tried on the other: {correlation(foretold(every[::2], every[1::2]))}")
    print(f"  board size alone: {correlation([(each, each.cells) for each in every])}")
    shipped = [(each, effort_from(each.measures, shipped_weights())) for each in every]
    print(f"  the shipped weights, which have seen them all: {correlation(shipped)}", flush=True)


def speed_and_scores() -> None:
    seconds, scores = [], []
    for panel, hardness in (each for each in player_cases() if len(each[0].geometry.cells) <= SMALL):
        begun = time.perf_counter()
        try:
            found = effort(panel, timeout=2)
        except (TimeoutError, PuzzleError):
            seconds.append(np.inf)
            continue
        seconds.append(time.perf_counter() - begun)
        scores += [(found.difficulty.score, hardness)] if found.difficulty else []
    print(f"  the score behind a grade, where there is one: {spearmanr(scores).statistic:.3f} on {len(scores):,}")
    share = np.mean(np.array(seconds) <= 2)
    print(f"{share:.1%} of {len(seconds):,} get an effort within 2 s; median {np.median(seconds) * 1000:.0f} ms")


def write(weights: dict[str, Any]) -> None:
    rows = ",\n".join(f"  {json.dumps(name)}: {row}" for name, row in weights["measures"].items())
    text = f'{{"biases": {weights["biases"]},\n "heights": {weights["heights"]},\n "measures": {{\n{rows}\n}}}}\n'
    Path(str(files("puzzlesmith.solvers.witness.effort") / "weights.json")).write_text(text)


if __name__ == "__main__":
    every = list(samples())
    if "--write" in sys.argv:
        write(fitted(every))
    correlations(every)
    speed_and_scores()
