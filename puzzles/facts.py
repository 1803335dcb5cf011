"""The parts of an answer, and how a family says and shows them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .puzzle import Answer


class Fact(NamedTuple):
    """That something is at a place or, unless `holds`, that it is not."""

    what: str
    at: str
    holds: bool = True

    def denied(self) -> Fact:
        return self._replace(holds=not self.holds)


class Overlay(NamedTuple):
    """What to mark in a picture. `found` stands out from `known`, and `rival` is drawn as something else or wrong."""

    clues: Sequence[int] = ()
    known: Sequence[Fact] = ()
    found: Sequence[Fact] = ()
    rival: Sequence[Fact] = ()


@dataclass(frozen=True)
class Teller:
    """Each of these takes the puzzle first."""

    facts: Callable[[Any, Answer], list[Fact]]  # all that holds of an answer
    moves: Callable[[Any, Any], list[Fact]]  # of a user's part-done answer, in the order of play
    checked: Callable[[Any, list[Fact]], list[Fact]]  # a user's facts, or an error if they are not about this puzzle
    say: Callable[[Any, Sequence[Fact], Sequence[Fact]], str]  # some facts, less what the known ones make obvious
    svg: Callable[[Any, Overlay], str]
    text: Callable[[Any, Overlay, bool], str]  # in color if asked
    rules: Callable[[Any], list[tuple[str, str]]]  # what a player must know: each rule's name and sentence
    scene: Callable[[Any], dict[str, Any]]  # for the studio's player of this family
    played: Callable[[Any, Answer], Answer] = lambda _, answer: answer  # as that player spells it
    on_paper: Sequence[tuple[str, str]] = ()  # substitutions in its SVG that spare ink
    gist: Callable[[Fact], object] = lambda fact: fact  # equal for two facts that say the same of two answers


def joined(phrases: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(phrases[:-1])} {last} {phrases[-1]}" if len(phrases) > 1 else "".join(phrases)
