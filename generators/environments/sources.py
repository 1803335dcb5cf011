"""Where an environment's puzzles come from: the generator, or the user."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any, TypeAlias

import numpy as np

from puzzlesmith.puzzles import Puzzle, PuzzleError, load, strip
from puzzlesmith.puzzles.errors import OutOfTime, RequestError
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import TARGET, PuzzleLike, as_puzzle
from puzzlesmith.puzzles.registry import require_true_words
from puzzlesmith.puzzles.splits import SPLITS, split_of
from puzzlesmith.solvers.explaining import decided

from ..packs.generation import MAX_MISSES, generate
from .game import Game, Limits

OwnPuzzles: TypeAlias = str | os.PathLike[str] | PuzzleLike | Iterable[PuzzleLike]

# Keywords of `generate` that are about a whole pack.
FOR_PACKS = ("count", "seed", "start", "jobs", "cluster", "allow_repeats", "ramp", "spread", "bins", "series", "teach")


class Generated:
    """A fresh puzzle for each episode."""

    def __init__(self, family: str, kind: type[Game[Any]], split: str | None, options: Mapping[str, Any]) -> None:
        for name in FOR_PACKS:
            if name in options:
                advice = "give it to reset()" if name == "seed" else "generate the pack, and give it as puzzles="
                raise RequestError(f"{name}: an environment makes one puzzle at a time; {advice}")
        self.family, self.split, self.options = family, split, options
        # The sample is of no split, so that the spaces for training and for testing are the same.
        self.sizes = kind.generated_sizes(self.make(0, None), options)

    def make(self, seed: int, split: str | None) -> Puzzle:
        """Return a players' copy of the seed's first puzzle. One unlucky search must not end a long run."""
        for start in range(MAX_MISSES):
            items = generate(self.family, seed=seed, start=start, split=split, **self.options)
            try:
                with closing(items):
                    return strip(next(items))
            except RequestError as error:
                failure = error
        raise failure

    def draw(self, random: np.random.Generator) -> Puzzle:
        """Return a players' copy of a puzzle that depends only on the next random number."""
        return self.make(int(random.integers(2**63)), self.split)


class Listed:
    """One of the user's puzzles for each episode."""

    def __init__(self, kind: type[Game[Any]], given: OwnPuzzles, split: str | None, timeout: float | None) -> None:
        if isinstance(given, str | os.PathLike):
            given = load(given)
        puzzles = [as_puzzle(each) for each in (given if isinstance(given, Iterable) else [given])]
        sizes = [sizes_of(kind, puzzle) for puzzle in puzzles]
        self.puzzles = [puzzle for puzzle in puzzles if split is None or split_of(puzzle.fingerprint) == split]
        if not self.puzzles:
            raise RequestError("puzzles: there is none" + f" of the {split} split" * bool(puzzles))
        self.sizes: Limits = {name: max(own[name] for own in sizes) for name in sizes[0]}
        self.timeout, self.copies = timeout, dict[int, Puzzle]()

    def draw(self, random: np.random.Generator) -> Puzzle:
        """Return a players' copy of any one of them, each with the same chance."""
        index = int(random.integers(len(self.puzzles)))
        if index not in self.copies:
            self.copies[index] = checked_copy(self.puzzles[index], self.timeout)
        return self.copies[index]


def read_split(split: str | None) -> str | None:
    """Return the split in its one spelling. Raises `RequestError` if there is no such split."""
    try:
        return None if split is None else Field(split, "split").word(SPLITS)
    except PuzzleError as error:
        raise RequestError(str(error)) from None


def sizes_of(kind: type[Game[Any]], puzzle: Puzzle) -> Limits:
    """Return the least limits that hold the puzzle. Raises `PuzzleError` if such a game cannot play it."""
    if not isinstance(puzzle, kind.plays):
        raise puzzle.input_error(f"this environment plays the {kind.plays.family} family, not {puzzle.family}")
    return kind.sizes(puzzle)


def checked_copy(puzzle: Puzzle, timeout: float | None) -> Puzzle:
    """Return a players' copy of a user's puzzle. Its best score is proved afresh, whatever its record states."""
    require_true_words(puzzle)
    copy = strip(puzzle)
    if not puzzle.is_scored:
        return copy
    if (best := decided(copy, timeout)[0].best) is None:
        raise OutOfTime("the time ran out before the best score was proved; raise the timeout")
    return copy.with_labels(extras={**copy.extras, TARGET: best})
