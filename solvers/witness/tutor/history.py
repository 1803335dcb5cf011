"""The inferences that were made in turn, and which of them a conclusion rests on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from .board import Board, causes, completed
from .inference import Inference


class Entry(NamedTuple):
    """An inference, those of its `own` links that were new, and the new links that then went without saying."""

    inference: Inference
    own: int
    unsaid: int


class History:
    def __init__(self, board: Board) -> None:
        self.board, self.entries = board, list[Entry]()

    def make(self, inferences: Iterable[Inference]) -> bool:
        """Move on to the board that has these inferences. Return whether any was new.

        One that contradicts an earlier one is passed over: its technique will then find the board contradictory.
        """
        board, before = self.board, len(self.entries)
        drawn, crossed = board.drawn, board.crossed
        for inference in inferences:
            known = drawn | crossed
            own = (inference.drawn | inference.crossed) & ~known
            if own and not (inference.drawn & crossed or inference.crossed & drawn):
                drawn, crossed = completed(board.track, drawn | inference.drawn, crossed | inference.crossed, own)
                self.entries.append(Entry(inference, own, (drawn | crossed) & ~known & ~own))
        if len(self.entries) > before:
            self.board = Board(board.track, drawn, crossed, board)
        return len(self.entries) > before

    def leading_to(self, needed: int, *, briefly: bool = False) -> tuple[list[Inference], int]:
        """Return the inferences on which these links rest, and every link that those use.

        If `briefly`, each inference is cut down to what is used of it.
        """
        kept, track, drawn = [], self.board.track, self.board.drawn
        for inference, own, unsaid in reversed(self.entries):
            if needed & unsaid:
                needed |= causes(track, needed & unsaid, drawn)
            if needed & own:
                kept.append(inference.cut_down(needed & own) if briefly else inference)
                needed |= premises_of(kept[-1])
            drawn &= ~(own | unsaid)
        return kept[::-1], needed


def premises_of(inference: Inference) -> int:
    """Return the settled links on which an inference rests. They include the walls that keep eliminators away."""
    board = inference.board
    return (inference.premises() | board.excusable.fence) & ~board.open
