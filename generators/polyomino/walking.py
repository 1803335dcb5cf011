"""Walking off the bound, by changes that keep the planted answer the only best one, until greedy play loses."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlesmith.puzzles.polyomino.scoring import best_split, score_of

from ..stream import Stream
from .draft import Draft
from .request import Request

STEPS = 24
PROPOSALS = 24  # at each step; the most tempting that leaves no rival is taken
CHECKED = 6  # of those, at most
PATIENCE = 30_000_000  # of the search's work, a few seconds, after which a better trap is not waited for
SHARE_OF_SWAPS = 0.8


def walk(request: Request, grade: str | None, draft: Draft, numbers: list[int], stream: Stream) -> list[int] | None:
    """Return numbers with a trap and no rival, found by hill climbing from these, which have no rival; or None.

    It aims for the grade if there is one. Otherwise it aims for a trap at the first move and a random number of traps
    in all, so that a pack is not all of one grade.
    """
    wanted, found = stream.between(1, min(len(draft.planted) // 2 + 1, 5)), None
    funds = draft.budget.propagations
    for _ in range(STEPS):
        if found and funds - draft.budget.propagations > PATIENCE:
            break
        proposals = [changed(request, draft, numbers, stream) for _ in range(PROPOSALS)]
        scored = [
            (draft.lures(scores := draft.table.scores(each)), scores, each) for each in proposals if each != numbers
        ]
        for lures, scores, each in sorted(scored, key=lambda entry: -temptation(entry[0]))[:CHECKED]:
            if draft.rival(scores) is None:
                numbers, traps = each, sum(lure > 1 for lure in lures)
                if traps and is_off_bound(draft, numbers):
                    if draft.grade(scores) == grade if grade else lures[0] > 1 and traps >= wanted:
                        return numbers
                    found = max(found or (0.0, numbers), (temptation(lures), numbers))
                break
    return found and found[1]


def temptation(lures: Sequence[float]) -> float:
    """Return the walk's objective.

    A near trap counts a little, which gives it a slope, and an early one counts more.
    """
    return sum((min(lure, 1) + (lure > 1) / 2) / (turn + 1) for turn, lure in enumerate(lures))


def changed(request: Request, draft: Draft, numbers: list[int], stream: Stream) -> list[int]:
    """Return the numbers with one change. Half are under the two best pieces, since those decide the first move."""
    ranked = sorted(draft.patches, key=lambda patch: -score_of([numbers[cell] for cell in patch]))
    cell = stream.choice(stream.choice(ranked[:2])) if stream.chance(0.5) else stream.below(len(numbers))
    after = list(numbers)
    if stream.chance(SHARE_OF_SWAPS):
        other = stream.below(len(numbers))
        after[cell], after[other] = numbers[other], numbers[cell]
    else:
        after[cell] = stream.between(request.low, request.high)
    return after


def is_off_bound(draft: Draft, numbers: list[int]) -> bool:
    groups = best_split(numbers, list(map(len, draft.patches))) or []
    return sum(score_of([numbers[cell] for cell in patch]) for patch in draft.patches) < sum(map(score_of, groups))
