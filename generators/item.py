"""A generated puzzle, with its solution and its certificate."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from puzzlesmith.puzzles.puzzle import Answer, Puzzle

from .stream import Stream


@dataclass(frozen=True)
class Item:
    """A puzzle that is proved to have this one solution. `certificate` is as in a pack's record."""

    puzzle: Puzzle
    solution: Answer
    certificate: dict[str, Any]
    cost: float = field(default=0, compare=False, repr=False, kw_only=True)  # of making it: see `Family.cost`


# Makes one puzzle from nothing but the stream, or raises RequestError. It is pickled for workers.
Maker: TypeAlias = Callable[[Stream], Item]


class Unworded(NamedTuple):
    """A certified item that lacks only its words, which its fingerprint ignores, and what adds them."""

    item: Item
    worded: Callable[[Item], Item]


@dataclass(frozen=True)
class WordingMaker:
    """A maker whose last step is to put the puzzle into words, which a caller who will discard it can leave out."""

    unworded: Callable[[Stream], Unworded]

    def __call__(self, stream: Stream) -> Item:
        item, worded = self.unworded(stream)
        return worded(item)


class Series(NamedTuple):
    """Makes puzzles that belong together, up to `length` at a time. It is pickled for workers too."""

    length: int
    make: Callable[[Stream], list[Item]]
