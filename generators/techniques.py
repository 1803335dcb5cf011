"""Making puzzles whose explanations use a given technique, or none that is harder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.registry import family_of

from .item import Item, Maker
from .options import option
from .stream import Stream

ATTEMPTS = 1000
ALLOWANCE = 100_000_000  # of the solver's work in explaining, for one puzzle


def needs_option(techniques: Sequence[str]) -> Any:
    """Return the `needs` field of a family's options."""
    text = f"Its explanation uses this technique. Easiest first, they are: {', '.join(techniques)}."
    return option(text, metavar="TECHNIQUE", choices=techniques)


def up_to_option(techniques: Sequence[str]) -> Any:
    """Return the `up_to` field of a family's options."""
    return option("Its explanation uses no harder technique than this.", metavar="TECHNIQUE", choices=techniques)


@dataclass(frozen=True)
class ByTechnique:
    """A maker that keeps the first of another's puzzles that uses `needs`, and only `allowed` techniques."""

    make: Maker
    needs: str | None
    allowed: Sequence[str]

    def __call__(self, stream: Stream) -> Item:
        budget, hardest = Budget(propagations=ALLOWANCE), Counter[str]()
        try:
            while hardest.total() < ATTEMPTS:
                item = self.make(stream)
                tutor = family_of(item.puzzle).tutor(item.puzzle)
                used = {step.technique for step in tutor.steps(item.puzzle, item.solution, budget)} - {"choice"}
                if used.issubset(self.allowed) and self.needs in (None, *used):
                    return item
                hardest[max(used, key=tutor.techniques.index, default="none")] += 1
                stream.retries += 5
        except OutOfBudget:
            pass
        raise RequestError(self.failure(hardest))

    def failure(self, hardest: Counter[str]) -> str:
        wanted = [f"needs {self.needs}"] * bool(self.needs)
        wanted += [f"is solved with nothing harder than {self.allowed[-1]}"] * (self.allowed[-1] != "search")
        found = ", ".join(f"{name} in {count}" for name, count in hardest.most_common(3))
        return (
            f"{'needs' if self.needs else 'up_to'}: none of {hardest.total():,} such puzzles {' and '.join(wanted)}."
            + f" Their hardest technique was {found}." * bool(found)
            + " Try another size, or the kinds of clue that the technique is about"
        )


def by_technique(maker: Maker, needs: str | None, up_to: str | None, easiest_first: Sequence[str]) -> Maker:
    """Return a maker of only those puzzles that suit the two options. Raises `RequestError` if none could."""
    if not (needs or up_to):
        return maker
    allowed = easiest_first[: easiest_first.index(up_to) + 1] if up_to else easiest_first
    if needs and needs not in allowed:
        raise RequestError(f"needs: {needs} is harder than {up_to}, which is the most that up_to allows")
    return ByTechnique(maker, needs, allowed)
