"""A step of an explanation, and what a family gives the common code that explains and grades."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.facts import Fact, Overlay
from puzzlesmith.puzzles.family import teller_for
from puzzlesmith.puzzles.puzzle import Answer

from .budget import Budget
from .family import FAMILIES


@dataclass(frozen=True, kw_only=True)
class Step:
    """From the `clues` at these positions and the steps before it come some `facts`; and from those, with no
    clue, their `consequences`. `rival` is a move that the step shows to be wrong.
    """

    text: str
    clues: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()
    consequences: tuple[Fact, ...] = ()
    rival: tuple[Fact, ...] = ()
    _puzzle: Puzzle = field(repr=False, compare=False)
    _known: tuple[Fact, ...] = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        lists = {key: [fact._asdict() for fact in getattr(self, key)] for key in ("facts", "consequences", "rival")}
        return {"text": self.text, "clues": list(self.clues), **lists}

    def svg(self) -> str:
        """The puzzle as it stands after this step, with what is new and the clues marked."""
        return teller_for(self._puzzle).svg(self._puzzle, self._overlay())

    def _overlay(self) -> Overlay:
        return Overlay(self.clues, self._known, self.facts + self.consequences, self.rival)

    def _repr_svg_(self) -> str:
        return self.svg()


@dataclass(frozen=True)
class Tutor:
    """Each takes the puzzle first, and the budget last."""

    # The way to this solution, or as far as it is forced.
    steps: Callable[[Any, Answer, Budget], Iterator[Step]]
    # After these moves: the first that is wrong, if any; and the steps that show it, or else lead to the next.
    hint: Callable[[Any, Sequence[Fact], Budget], tuple[Fact | None, list[Step]]]
    # The work of finding this, its only solution. It is the same however the puzzle is turned, named or ordered.
    effort: Callable[[Any, Answer, Budget], float]


def tutor_for(puzzle: Puzzle) -> Tutor:
    tutor: Tutor = resolve_name(FAMILIES[puzzle.family].tutor)
    return tutor


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
