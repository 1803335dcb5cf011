"""What an environment needs of a family: one puzzle in play, with its moves and its observation."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from numpy.typing import NDArray

from puzzlesmith.puzzles.puzzle import Answer, Puzzle
from puzzlesmith.solvers.budget import Budget

# The sizes to which observations and actions are padded, by name.
Limits: TypeAlias = Mapping[str, int]
Observation: TypeAlias = dict[str, NDArray[Any]]
Played = TypeVar("Played", bound=Puzzle)


class Array(NamedTuple):
    """One key of an observation. `blank` is what it holds where the puzzle has nothing."""

    shape: tuple[int, ...]
    low: float = 0
    high: float = 1
    dtype: str = "int32"
    blank: int = 0


class Game(ABC, Generic[Played]):
    """A players' copy of a puzzle that fits the limits, and the moves made so far. No move is ever taken back."""

    plays: ClassVar[type[Puzzle]]

    def __init__(self, puzzle: Played, limits: Limits) -> None:
        self.puzzle, self.limits = puzzle, limits
        self.is_handed_in = False  # whether the answer is final

    @staticmethod
    @abstractmethod
    def sizes(puzzle: Played) -> Limits:
        """Return the least limits that hold the puzzle. Raises `PuzzleError` if no observation can show it."""

    @classmethod
    @abstractmethod
    def generated_sizes(cls, sample: Played, options: Mapping[str, Any]) -> Limits:
        """Return limits for all that the generator makes with these options, given one such puzzle."""

    @staticmethod
    @abstractmethod
    def action_count(limits: Limits) -> int:
        """Return the number of actions, legal or not."""

    @staticmethod
    @abstractmethod
    def arrays(limits: Limits) -> dict[str, Array]:
        """Return the form of an observation."""

    @abstractmethod
    def show_puzzle(self, into: Observation) -> None:
        """Write what no move changes into a blank observation."""

    @abstractmethod
    def show_moves(self, into: Observation) -> None:
        """Write the moves so far into an observation that has none."""

    @abstractmethod
    def legal_actions(self) -> list[int]:
        """Return the actions that may come next, if the answer is not yet handed in."""

    @abstractmethod
    def play(self, action: int) -> None:
        """Make a legal move."""

    @abstractmethod
    def action_text(self, action: int) -> str:
        """Return a legal action in words."""

    @abstractmethod
    def actions_for(self, answer: Answer) -> list[int]:
        """Return the actions that play this answer from the beginning. Raises `PuzzleError` if it has no such form."""

    @abstractmethod
    def is_right(self) -> bool:
        """Return whether the answer that was handed in wins, by the plain checker."""

    @abstractmethod
    def can_be_won(self, budget: Budget) -> bool:
        """Return whether further moves can win. Raises `OutOfBudget` or `TimeoutError` if the budget is spent."""

    @abstractmethod
    def text(self) -> str:
        """Return the puzzle and the moves so far, for a terminal."""

    def close(self) -> None:
        """Free any solver."""
