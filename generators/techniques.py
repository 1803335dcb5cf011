"""Making puzzles whose explanations use a given technique, or none that is harder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.registry import family_of
from puzzlesmith.solvers.tutor.technique_tutor import TechniqueTutor

from .item import Item, Maker
from .options import option
from .stream import Stream

ATTEMPTS = 2000
ALLOWANCE = 100_000_000  # of the solver's work, for one puzzle: about half a minute
WORK_PER_CLUE = 3000  # about what making a puzzle takes


def needs_option(techniques: Sequence[str]) -> Any:
    """Return the `needs` field of a family's options."""
    text = f"Its explanation uses this technique. Easiest first, they are: {', '.join(techniques)}."
    return option(text, metavar="TECHNIQUE", choices=techniques)


def up_to_option(techniques: Sequence[str]) -> Any:
    """Return the `up_to` field of a family's options."""
    return option("Its explanation uses no harder technique than this.", metavar="TECHNIQUE", choices=techniques)


@dataclass(frozen=True)
class ByTechnique:
    """A maker that tries others in turn, and keeps the first puzzle that uses `needs` and only what is `allowed`."""

    makers: Sequence[Maker]
    needs: str | None
    allowed: Sequence[str]

    def __call__(self, stream: Stream) -> Item:
        budget, hardest = Budget(propagations=ALLOWANCE), Counter[str]()
        with suppress(OutOfBudget):
            for make in islice(cycle(self.makers), ATTEMPTS):
                try:
                    item = make(stream)
                except RequestError:
                    if make is self.makers[0]:
                        raise
                    budget.spend(ALLOWANCE // 4)
                    continue
                budget.spend(WORK_PER_CLUE * item.puzzle.clue_count())
                tutor = family_of(item.puzzle).tutor(item.puzzle)
                assert isinstance(tutor, TechniqueTutor)
                used = tutor.techniques_used(item.puzzle, item.solution, budget, may_argue="cases" in self.allowed)
                if used.issubset(self.allowed) and self.needs in (None, *used):
                    return item
                hardest[max(used, key=tutor.techniques.index, default="none")] += 1
                stream.retries += 3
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


def by_technique(
    plan: Callable[[Any], Maker], options: Any, easiest_first: Sequence[str], suited: Mapping[str, Mapping[str, Any]]
) -> Maker:
    """Return `plan`'s maker, or one of only those puzzles that suit the options `needs` and `up_to`.

    `suited` has, by technique, the options that bring it about. Every other try has those that the user left out.
    Raises `RequestError` if no puzzle could suit.
    """
    makers, needs, up_to = [plan(options)], options.needs, options.up_to
    if not (needs or up_to):
        return makers[0]
    allowed = easiest_first[: easiest_first.index(up_to) + 1] if up_to else easiest_first
    if needs and needs not in allowed:
        raise RequestError(f"needs: {needs} is harder than {up_to}, which is the most that up_to allows")
    if more := {key: value for key, value in suited.get(needs or up_to, {}).items() if getattr(options, key) is None}:
        with suppress(RequestError):
            makers.append(plan(replace(options, **more)))
    return ByTechnique(makers, needs, allowed)
