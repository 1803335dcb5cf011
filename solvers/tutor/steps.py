"""A step of an explanation, and what a family gives the common code that explains and grades."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.facts import Fact, Overlay
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import family_of

from ..budget import Budget


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of an explanation.

    Its `facts` follow from the `clues` at these positions and from the earlier steps. Its `consequences` follow from
    those facts with no clue. `rival` is a move that the step shows to be wrong. `technique` names its reasoning.
    """

    text: str
    technique: str = "search"
    clues: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()
    consequences: tuple[Fact, ...] = ()
    rival: tuple[Fact, ...] = ()
    _puzzle: Puzzle = field(repr=False, compare=False)
    _known: tuple[Fact, ...] = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        lists = {key: [fact._asdict() for fact in getattr(self, key)] for key in ("facts", "consequences", "rival")}
        return {"text": self.text, "technique": self.technique, "clues": list(self.clues), **lists}

    def svg(self) -> str:
        """Return the puzzle as it stands after this step, with what is new and the clues marked."""
        return family_of(self._puzzle).overlay_svg(self._puzzle, self.overlay())

    def overlay(self) -> Overlay:
        return Overlay(self.clues, self._known, self.facts + self.consequences, self.rival)

    def _repr_svg_(self) -> str:
        return self.svg()


def step_of(puzzle: Puzzle, known: Sequence[Fact], **fields: Any) -> Step:
    """Return a step that can draw itself on this puzzle, after the facts that are known."""
    return Step(_puzzle=puzzle, _known=tuple(known), **fields)


P = TypeVar("P", bound=Puzzle, contravariant=True)


class Tutor(Protocol[P]):
    """What explains and grades a family's puzzles."""

    def steps(self, puzzle: P, solution: Answer, budget: Budget) -> Iterator[Step]:
        """Yield the steps to this solution, or as far as it is forced."""

    def hint(self, puzzle: P, moves: Sequence[Fact], budget: Budget) -> tuple[Fact | None, list[Step]]:
        """Return the first of the moves that is wrong, if any; and the steps that show it, or else lead to the next."""

    def effort(self, puzzle: P, solution: Answer, budget: Budget) -> float:
        """Return the work of finding this, its only solution. Turning, renaming or reordering does not change it."""


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
