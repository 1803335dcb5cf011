"""A step of an explanation, and what a family gives the common code that explains and grades."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Any, NamedTuple, Protocol, TypeVar

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.facts import Fact, Overlay
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.registry import family_of

from ..budget import Budget


class Nudges(NamedTuple):
    """A step's weaker hints: what to look at, as a noun phrase; and its reason, in sentences without the move."""

    where: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of an explanation.

    Its `facts` follow from the `clues` at these positions and from the earlier steps. Its `consequences` follow from
    those facts with no clue. `rival` is a move that the step shows to be wrong. `technique` names its reasoning.
    An argument by cases supposes the rival, and the steps of its `argument` then end in a contradiction.
    """

    text: str
    technique: str = "search"
    clues: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()
    consequences: tuple[Fact, ...] = ()
    rival: tuple[Fact, ...] = ()
    argument: tuple[Step, ...] = ()
    _puzzle: Puzzle = field(repr=False, compare=False)
    _marks: Overlay = field(repr=False, compare=False)  # what its picture shows besides
    _nudges: Nudges = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        lists = {key: [fact._asdict() for fact in getattr(self, key)] for key in ("facts", "consequences", "rival")}
        lists |= {"argument": [step.to_json() for step in self.argument]} if self.argument else {}
        return {"text": self.text, "technique": self.technique, "clues": list(self.clues), **lists}

    def svg(self) -> str:
        """Return the puzzle as it stands after this step, with what is new and the clues marked."""
        return family_of(self._puzzle).overlay_svg(self._puzzle, self.overlay())

    def overlay(self) -> Overlay:
        argument = [step.facts for step in self.argument]
        found = self.facts + self.consequences
        return self._marks._replace(clues=self.clues, found=found, rival=self.rival, argument=argument, is_refuted=True)

    def _repr_svg_(self) -> str:
        return self.svg()


def step_of(
    puzzle: Puzzle, known: Sequence[Fact], nudges: Nudges, *, marks: Overlay | None = None, **fields: Any
) -> Step:
    """Return a step that can draw itself on this puzzle, after the facts that are known."""
    return Step(_puzzle=puzzle, _marks=(marks or Overlay())._replace(known=tuple(known)), _nudges=nudges, **fields)


def where_to_look(step: Step, known: Sequence[Fact]) -> Step:
    """Return a step that only points at this one's place, when no more than these facts are known."""
    marks, text = Overlay(known=tuple(known), focus=step._marks.focus), sentence(f"look at {step._nudges.where}")
    return replace(reason_only(step), text=text, rival=(), _marks=marks)


def reason_only(step: Step) -> Step:
    """Return the step without what follows from it."""
    return replace(step, text=step._nudges.why, facts=(), consequences=(), argument=(), rival=())


P = TypeVar("P", bound=Puzzle, contravariant=True)


class Tutor(Protocol[P]):
    """What explains and grades a family's puzzles."""

    def steps(self, puzzle: P, solution: Answer, budget: Budget) -> Iterator[Step]:
        """Yield the steps to this solution, or as far as it is forced."""

    def hint(self, puzzle: P, moves: Sequence[Fact], budget: Budget) -> tuple[Fact | None, list[Step]]:
        """Return the first of the moves that is wrong, if any; and the steps that show it, or else lead to the next."""

    def score(self, puzzle: P, solution: Answer, budget: Budget) -> float:
        """Return the work of finding this, its only solution. Turning, renaming or reordering does not change it."""


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def by_cases(supposition: str, steps: Sequence[str], conclusion: str) -> str:
    """Return an argument by cases as one text, in which its steps are lettered."""
    lettered = (f"({letter}) {text}" for letter, text in zip(ascii_lowercase, steps, strict=False))
    return " ".join([supposition, *lettered, conclusion])
