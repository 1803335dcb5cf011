"""Choosing an irredundant set of clues that fixes a grid's answer."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.riddle.grid.encoding import GridEncoding
from puzzlesmith.solvers.riddle.rivals import RiddleRivals

from ...item import Item
from ...pruning import Pruning
from .true_clues import TrueClues

DRAWS = 1500  # for one clue against a rival, after which the kinds are taken to be too weak


def choose_clues(source: TrueClues, weights: Mapping[str, float], budget: Budget) -> Item:
    """Draw true clues until no rival is left, prune them, and return the certified item."""
    grid, answer = source.grid, source.grid.answer_for(source.pad_of)
    free_lists = len(grid.axes) - 1
    drawn = (source.draw(source.stream.weighted(weights)) for _ in range(free_lists * (source.size - 1) * 3 // 4))
    clues = list(dict.fromkeys(filter(None, drawn)))
    with closing(RiddleRivals(grid.with_labels(clues=tuple(clues)), answer, budget, GridEncoding)) as search:
        while rival := search.rival(range(len(clues)), ()):
            clues.append(clue_against(source, weights, rival))
            search.add(clues[-1])
        pruning = Pruning(replace(grid, clues=tuple(clues)), answer, search, range(len(clues)), ())
        pruning.prune()
        return pruning.certify()


def clue_against(source: TrueClues, weights: Mapping[str, float], rival: Answer) -> Clue:
    """Return a true clue that rules out the rival. Raises `RequestError` if these kinds seem to have none."""
    grid, pad_of = source.grid, source.grid.pads_in(rival)
    moved = [entry for entry in grid.set_index if pad_of[entry] != source.pad_of[entry]]
    for attempt in range(DRAWS):
        if not attempt % 6:  # a kind has several tries, or those that say most would crowd out the others
            kind = source.stream.weighted(weights)
        clue = source.draw(kind, moved if attempt < DRAWS // 2 else ())
        if clue and not grid.holds(clue, pad_of):
            return clue
    raise RequestError(
        f"kinds: found no clues of {', '.join(weights)} that fix an answer to such a grid. Add a kind such as same_pad"
    )
