"""What a set of judged replies adds up to."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import Any, TypeAlias

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.riddle.clues import natural_key

from .datasets import counts_of
from .judging import STATUSES, Judgement

GROUPINGS = ("family", "size", "grade", "rule")
SAMPLE_SIZES = (1, 2, 4, 5, 8, 10, 16, 20, 32, 50, 64, 100)  # the values of k in pass@k, besides the most that can be

Replies: TypeAlias = Sequence[Judgement]  # to one question


def summary_of(questions: Sequence[tuple[Puzzle, Replies]]) -> dict[str, Any]:
    """Return the figures for all the questions; and under each of `GROUPINGS`, for each of its groups."""
    groups: dict[str, dict[str, list[Replies]]] = {grouping: {} for grouping in GROUPINGS}
    for puzzle, replies in questions:
        for grouping, names in zip(GROUPINGS, groups_of(puzzle), strict=True):
            for name in names:
                groups[grouping].setdefault(name, []).append(replies)
    grouped = {
        key: {name: figures_of(own[name]) for name in sorted(own, key=natural_key)} for key, own in groups.items()
    }
    return figures_of([replies for _, replies in questions]) | grouped


def groups_of(puzzle: Puzzle) -> list[list[str]]:
    """Return the names of the puzzle's groups, for each of `GROUPINGS`."""
    counts, family = counts_of(puzzle), puzzle.family
    stated = puzzle.dataset_entry["metadata"] if puzzle.dataset_entry else puzzle.extras.get("difficulty")
    grade = isinstance(stated, dict) and stated.get("grade")
    size = f"{family} {counts['width']}x{counts['height']}"
    return [[family], [size], [str(grade or "ungraded")], [f"{family} {rule}" for rule in counts["rules"]]]


def figures_of(questions: Sequence[Replies]) -> dict[str, Any]:
    """Return the accuracy and the rest. Each question counts once, however many replies it has."""
    tallies = [(len(replies), sum(each.status == "right" for each in replies)) for replies in questions]
    statuses = Counter(each.status for replies in questions for each in replies)
    accuracy, fewest = fmean(right / count for count, right in tallies), min(count for count, _ in tallies)
    sizes = sorted({fewest, *(k for k in SAMPLE_SIZES if k < fewest)})
    return {
        "questions": len(questions),
        "replies": statuses.total(),
        "right": statuses["right"],
        "accuracy": accuracy,
        "interval": wilson_interval(accuracy, len(questions)),
        "credit": fmean(fmean(each.credit for each in replies) for replies in questions),
        "statuses": {status: statuses[status] for status in STATUSES},
        "pass_at": {str(k): fmean(pass_at(k, count, right) for count, right in tallies) for k in sizes},
    }


def wilson_interval(share: float, count: int) -> list[float]:
    """Return Wilson's 95% interval for a share of so many trials."""
    spread = NormalDist().inv_cdf(0.975) ** 2 / count
    half = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    return [min(max((share + spread / 2 + sign * half) / (1 + spread), 0.0), 1.0) for sign in (-1, 1)]


def pass_at(k: int, count: int, right: int) -> float:
    """Return the chance that k of these replies, drawn without replacement, hold a right one."""
    return 1 - math.comb(count - right, k) / math.comb(count, k)
