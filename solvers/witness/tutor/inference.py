"""One use of a technique."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from puzzlesmith.puzzles.bits import members

from .board import Board
from .words import Words


@dataclass(eq=False)
class Inference(ABC):
    """On this board, these links must be drawn and those crossed. If there are none, the board is contradictory.

    Most are never told, so their premises and words are worked out only when asked for.
    """

    board: Board
    drawn: int
    crossed: int

    principle = ""  # what a newcomer must be told before the first step that uses it

    @property
    @abstractmethod
    def technique(self) -> str: ...

    @property
    def fails(self) -> bool:
        return not self.drawn | self.crossed

    @abstractmethod
    def premises(self) -> int:
        """Return the links that it looks at. Those that are open on its board do not count."""

    def clues(self) -> Iterable[int]:
        """Return the positions of the clues that it uses."""
        return ()

    @abstractmethod
    def where(self, say: Words) -> str:
        """Return what to look at, as a noun phrase."""

    @abstractmethod
    def why(self, say: Words) -> str:
        """Return the reason in sentences, which do not give the move away."""

    def conclusion(self, say: Words) -> str:
        return f"So {say.links(self.drawn, self.crossed)}."

    def focus(self) -> Iterable[int]:
        """Return the spots to point at in its picture, if its clues do not show where to look."""
        return ()

    def merged(self, later: Inference) -> Inference | None:
        """Return this and the next inference as one step, if they are better told so."""
        return None

    def cut_down(self, needed: int) -> Inference:
        """Return it with only those of its links that an argument needs."""
        return replace(self, drawn=self.drawn & needed, crossed=self.crossed & needed)

    def areas(self) -> Sequence[int]:
        """Return up to two sets of cells to tint in its picture."""
        return ()

    def symbols_in(self, cells: int) -> list[int]:
        """Return the positions of the clues in these cells."""
        return [self.board.track.position[cell, "cell"] for cell in members(cells)]


# Yields what follows on the board, looking only near these links.
Finder: TypeAlias = Callable[[Board, int], Iterator[Inference]]
