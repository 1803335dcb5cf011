"""Judging a free-text reply to a dataset's question."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from puzzlesmith.puzzles import Fault, Puzzle, PuzzleError, from_record
from puzzlesmith.puzzles.errors import OutOfTime
from puzzlesmith.puzzles.puzzle import Answer, PuzzleLike, as_puzzle
from puzzlesmith.puzzles.replies import answers_in, strict_answers_in

from .budget import DEFAULT_TIMEOUT, Budget, checked_timeout, in_time
from .datasets import asking_of, quiz_for
from .enumeration import some_solutions
from .explaining import decided
from .registry import family_of

STATUSES = ("right", "wrong", "no-answer", "ambiguous")
MAX_COMPARED = 20  # of a puzzle's solutions, for partial credit


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """`status` is "right", "wrong", "no-answer" or "ambiguous".

    `answer` is the one that was read, as text, and `faults` the rules that it breaks. `credit` is from 0 to 1, and is 1
    only if it is right.
    """

    id: str
    family: str
    status: str
    answer: str | None = None
    faults: tuple[Fault, ...] = ()
    credit: float = 0.0

    @property
    def score(self) -> float:
        return float(self.status == "right")

    def to_json(self) -> dict[str, Any]:
        """Return the object that `score --json` prints."""
        plain = {key: getattr(self, key) for key in ("id", "family", "score", "status", "credit", "answer")}
        return plain | {"faults": [fault.to_json() for fault in self.faults]}


def judge_reply(
    reply: str | None,
    entry: Mapping[str, Any] | PuzzleLike,
    *,
    strict: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Judgement:
    """Return what the reply answers, and how good that is. `entry` is a dataset's, or a puzzle.

    With `strict`, only a last line in the form that the question asks for is an answer. Raises `TimeoutError` if the
    time runs out before the status is known.
    """
    puzzle = from_record(dict(entry)) if isinstance(entry, Mapping) else as_puzzle(entry)
    quiz, text, budget = quiz_for(puzzle), reply or "", Budget(seconds=checked_timeout(timeout))
    found = strict_answers_in(puzzle, quiz, asking_of(puzzle), text) if strict else answers_in(puzzle, quiz, text)
    result = Judgement(
        id=puzzle.id or puzzle.source, family=puzzle.family, status="ambiguous" if found else "no-answer"
    )
    if len(found) != 1:
        return result
    with in_time("the reply was judged"):
        faults = puzzle.find_faults(answer := found[0], tick=budget.check)
    if faults:
        credit = 0.0 if puzzle.is_scored else overlap(puzzle, answer, timeout)
    elif (total := puzzle.total_score(answer)) is not None and total < (best := best_score(puzzle, timeout)):
        faults = [Fault("not-best", (), f"it scores {total:,}, and {best:,} is possible")]
        credit = max(total, 0) / max(best, 1)
    else:
        return replace(result, status="right", answer=puzzle.answer_text(answer), credit=1.0)
    credit = min(round(credit, 4), 0.9999)
    return replace(result, status="wrong", answer=puzzle.answer_text(answer), faults=tuple(faults), credit=credit)


def score_reply(
    reply: str | None,
    entry: Mapping[str, Any] | PuzzleLike,
    *,
    strict: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> float:
    """Return 1 if `judge_reply` finds the reply right, and otherwise 0."""
    return judge_reply(reply, entry, strict=strict, timeout=timeout).score


@lru_cache(maxsize=256)  # a question may have many replies
def best_score(puzzle: Puzzle, timeout: float | None) -> int:
    """Return a number puzzle's best score, which is proved afresh: the solution that its record states may not be."""
    if (best := decided(puzzle.with_labels(solution=None, extras={}), timeout)[0].best) is None:
        raise OutOfTime("the time ran out before the best score was known")
    return best


@lru_cache(maxsize=256)
def solutions_to_compare(puzzle: Puzzle, timeout: float | None) -> list[Answer]:
    return some_solutions(puzzle, MAX_COMPARED, timeout)[0]


def overlap(puzzle: Puzzle, answer: Answer, timeout: float | None) -> float:
    """Return the share, of the parts that this answer or the nearest solution has, that both have."""
    family = family_of(puzzle)

    def parts(own: Answer) -> set[object]:
        return {family.fact_key(fact) for fact in family.facts(puzzle, own) if fact.what != "tip"}

    with suppress(PuzzleError):  # it may be too broken to have parts, as a line that jumps is
        given = parts(answer)
        theirs = map(parts, solutions_to_compare(puzzle, timeout))
        return max((len(given & own) / max(len(given | own), 1) for own in theirs), default=0.0)
    return 0.0
