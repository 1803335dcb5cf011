"""How a family's puzzles are put as questions, and what it finds in a reply."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from .puzzle import Answer

LAYOUTS = ("list", "ascii", "picture")
ANSWER_FORMS = ("places", "moves")


class Asking(NamedTuple):
    """How a question shows its puzzle, and wants a panel's line; and whether it says that there is just one answer."""

    layout: str = "list"
    answers: str = "places"
    unique: bool = True


class Mention(NamedTuple):
    """Something in a reply that is meant as an answer. Unless it is `whole`, it may be only a remark about one."""

    answer: Answer
    whole: bool
    may_be_part: bool = False  # whether it could just be going over some of an earlier answer


@dataclass(frozen=True, kw_only=True)
class Quiz:
    """Each function takes the puzzle as its first argument."""

    question: Callable[[Any, Asking], str]  # the rules, the puzzle and the form of the answer
    form: Callable[[Any, Asking], str]  # a pattern for answers in just that form
    mentions: Callable[[Any, str], Iterator[Mention]]  # in order
    size: Callable[[Any], tuple[int, int]]
    rules: Callable[[Any], set[str]]  # the kinds of clue, and the like, by which results are grouped
    names: Callable[[Any], list[str]] = lambda _: []  # of the things that an answer places
    picture: Callable[[Any], str] = lambda puzzle: puzzle.svg()  # with each place that an answer names labelled
    answer: Callable[[Any, Answer, Asking], str] = lambda puzzle, answer, _: puzzle.answer_text(answer)
