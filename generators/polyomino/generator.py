"""Making one certified number puzzle."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.polyomino.scoring import best_split
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.polyomino.search import best_games

from ..grading import graded, until_grade
from ..item import Item
from ..stream import Stream
from .certificates import certified
from .cutting import cut
from .draft import Draft
from .request import Request
from .walking import walk

ATTEMPTS = 100
GRADED_ATTEMPTS = 100
ALLOWANCE = 600_000_000  # of the search's work, for one puzzle: about a minute


def make_first_possible(requests: Sequence[Request], grade: str | None, stream: Stream) -> Item:
    """Return a puzzle for the first of these requests that can be met."""
    for request in requests[:-1]:
        with suppress(RequestError):
            return make_number_puzzle(request, grade, stream)
    return make_number_puzzle(requests[-1], grade, stream)


def make_number_puzzle(request: Request, grade: str | None, stream: Stream) -> Item:
    budget = Budget(propagations=ALLOWANCE)
    if grade is None:
        return make(request, grade, stream, budget)
    return until_grade(grade, lambda _: graded(make(request, grade, stream, budget), budget), GRADED_ATTEMPTS)


def make(request: Request, grade: str | None, stream: Stream, budget: Budget) -> Item:
    try:
        for _ in range(ATTEMPTS):
            if item := attempt(request, grade, Draft(request, cut(request, stream), budget), stream):
                return item
            stream.retries += 1
    except OutOfBudget:
        raise RequestError(
            f"a {request.width}x{request.height} number puzzle of this kind takes too long to prove;"
            " ask for a smaller board, a wider range of numbers, or --at-bound"
        ) from None
    goal = "one best placement" + " that greedy play misses" * (not request.at_bound and not request.naive)
    raise RequestError(f"found no board with {goal} in {ATTEMPTS} tries; ask for more numbers, or other pieces")


def attempt(request: Request, grade: str | None, draft: Draft, stream: Stream) -> Item | None:
    drawn = [stream.between(request.low, request.high) for _ in range(request.area)]
    if request.naive:
        games = list(islice(best_games(draft.table, draft.table.scores(drawn), draft.budget), 2))
        return certified(draft.blank.with_numbers(drawn), games[0]) if len(games) == 1 else None
    # The best split puts the zeros together, and a piece over nothing else could as well be left out.
    for cell in [cell for cell, number in enumerate(drawn) if not number][min(map(len, draft.patches)) - 1 :]:
        drawn[cell] = stream.between(min(1, request.high), request.high)
    numbers = at_the_bound(draft, drawn, stream)
    if numbers and not request.at_bound:
        numbers = walk(request, grade, draft, numbers, stream)
    return certified(draft.blank.with_numbers(numbers), draft.planted) if numbers else None


def at_the_bound(draft: Draft, drawn: list[int], stream: Stream) -> list[int] | None:
    """Return numbers that put the best split under the planted pieces, dealt again until no rival ties; or None."""
    patches, numbers = draft.patches, [0] * len(drawn)
    split = stream.shuffled(best_split(drawn, list(map(len, patches))) or ())
    by_size = sorted(range(len(patches)), key=lambda piece: len(patches[piece]))
    groups = dict(zip(by_size, sorted(split, key=len), strict=True))
    bare = sorted(set(range(len(drawn))).difference(*patches))
    for cell, number in zip(bare, stream.shuffled(sorted(drawn)[: len(bare)]), strict=True):
        numbers[cell] = number
    moved = list(groups)
    for _ in range(2 + len(patches) // 2):
        for piece in moved:
            for cell, number in zip(patches[piece], stream.shuffled(groups[piece]), strict=True):
                numbers[cell] = number
        if (rival := draft.rival(draft.table.scores(numbers))) is None:
            return numbers
        moved = []
        for piece in (piece for piece, placement in enumerate(draft.planted) if placement not in rival):
            other = stream.choice([each for each in groups if len(patches[each]) == len(patches[piece])])
            groups[piece], groups[other] = groups[other], groups[piece]
            moved += [piece, other]
    return None
