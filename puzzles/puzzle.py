"""What every puzzle is and can do, whatever its family."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias

from .errors import PuzzleError
from .parsing.fields import Field

# An answer has the shape of its family's JSON `solution`, with tuples for lists.
Answer: TypeAlias = tuple[Any, ...]

# Called now and then during a long check, so that the caller can end it by raising.
Tick: TypeAlias = Callable[[], None]


def no_limit() -> None:
    """Do nothing. This is the tick of a check that has no time limit."""


# The members that a subclass defined in version 0.1.0, each with its name now.
RELEASED_MEMBERS = {
    "_fields": "record_fields",
    "_read_answer": "read_answer",
    "_faults": "find_faults",
    "_clue_texts": "clue_texts",
    "_keeping": "keeping_clues",
}


@dataclass(frozen=True, slots=True)
class Fault:
    """One broken rule: a stable code, the places to blame, and a sentence for a person."""

    code: str
    places: tuple[str, ...]
    message: str

    def __str__(self) -> str:
        return f"{self.code} at {' '.join(self.places)}: {self.message}" if self.places else self.message

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "places": list(self.places), "message": self.message}


class Unchecked(Fault):
    """Something that an audit took on trust. It is reported as a fault is, but fails nothing."""

    __slots__ = ()


class Reading(NamedTuple):
    """A setter's own words, what we take them to say, and the positions of those clues. `text` is "" for a premise."""

    text: str
    read_as: str
    clues: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """An immutable puzzle. The fields here only label it, and take no part in `==`.

    `solution` is the answer that its record brought, unchecked. `extras` holds the record's other
    keys, such as `certificate`, and `source` is the `FILE:LINE` that it was read from.
    """

    family: ClassVar[str]
    has_independent_clues: ClassVar[bool] = False  # whether each clue holds or fails whatever the others are
    is_scored: ClassVar[bool] = False  # whether `total_score` gives a number

    id: str = field(default="", compare=False, repr=False)
    notes: str = field(default="", compare=False, repr=False)
    solution: Answer | None = field(default=None, compare=False, repr=False)
    extras: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    source: str = field(default="", compare=False, repr=False)
    # The dataset's entry that held the puzzle, if one did.
    dataset_entry: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for released, name in RELEASED_MEMBERS.items():
            if released in vars(cls) and name not in vars(cls):
                setattr(cls, name, vars(cls)[released])

    def __post_init__(self) -> None:
        if self.solution is not None:
            object.__setattr__(self, "solution", self.read_answer(self.solution))

    def check(self, answer: Any) -> list[Fault]:
        """Return every rule that the answer breaks. No solver is involved."""
        return self.find_faults(self.read_answer(answer))

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A versioned hash, the same for puzzles that are equal up to rotation, reflection and renaming."""

    @abstractmethod
    def svg(self, answer: Answer | None = None) -> str:
        """Return a picture, with the answer drawn in if one is given. Its root has a viewBox, width and height."""

    @abstractmethod
    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        """Return a picture for a terminal, in ANSI colors if asked."""

    # What a family defines. See docs/families.md.

    @abstractmethod
    def record_fields(self) -> dict[str, Any]:
        """Return the family's own keys of the record."""

    @abstractmethod
    def read_answer(self, value: Any) -> Answer:
        """Return an answer from JSON, or from text as a person types it. Checks its form, not the rules."""

    @abstractmethod
    def find_faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        """Return the answer's faults, once the clues at the positions in `without` are taken away."""

    def keeps_rules(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> bool:
        """Return whether `find_faults` would find none. A family may have a quicker way to tell."""
        return not self.find_faults(answer, without, tick)

    def faults_of_enabled(self, answer: Answer, clues: Collection[int], tick: Tick = no_limit) -> list[Fault]:
        """Return the answer's faults with all but these clues disabled. Disabling never adds a fault."""
        return self.find_faults(answer, set(range(self.clue_count())).difference(clues), tick)

    def solution_faults(self, tick: Tick = no_limit) -> list[Fault] | None:
        """Return what is wrong with the solution that the record brought; None if it brought none."""
        return None if self.solution is None else self.find_faults(self.solution, tick=tick)

    def total_score(self, answer: Answer) -> int | None:
        """Return the answer's score, or None if the family has none. A solution has the highest score."""
        return None

    def answer_text(self, answer: Answer) -> str:
        """Return the answer on one line, in a form that `read_answer` takes."""
        return " ".join(map(str, answer))

    def clue_texts(self) -> list[str]:
        """Return each clue in words."""
        return []

    def clue_count(self) -> int:
        return len(self.clue_texts())

    def clue_label(self, position: int) -> str:
        """Return how a message refers to the clue at this position."""
        return f"clues[{position}]"

    def reading(self) -> list[Reading]:
        """Return each of the setter's sentences beside our own plain wording of it. Only a logic grid has any."""
        return []

    def answer_lines(self, answer: Answer) -> list[str]:
        """Return the answer as a table for a terminal, or nothing if the family has no such form."""
        return []

    def has_own_words(self) -> bool:
        """Return whether players read words of the record's own, which could differ from its clues."""
        return False

    def equal_answers(self, solution: Answer) -> set[Answer]:
        """Return every answer that an engine might give for this same solution."""
        return {solution}

    def is_same_solution(self, solution: Answer, other: Answer, without: Collection[int] = ()) -> bool:
        """Return whether two answers count as one solution, once the clues in `without` are taken away."""
        return other in self.equal_answers(solution)

    @property
    def unique_up_to(self) -> str:
        """What alone tells two solutions apart, such as "regions"; or "" if any difference does."""
        return ""

    def with_unique(self, meaning: str) -> Self:
        """Return the puzzle whose solutions are told apart by "line" or by "regions". Only panels have the choice."""
        return self

    def clue_groups(self, solution: Answer, without: Collection[int] = ()) -> list[tuple[int, ...]]:
        """Return the positions of each group of clues that can only be taken away together."""
        return []

    def keeping_clues(self, positions: Sequence[int]) -> Self:
        """Return the puzzle with only the clues at these positions. A family without clues is never asked."""
        raise NotImplementedError

    def adding_clues(self, clues: Sequence[Any]) -> Self:
        """Return the puzzle with these clues after its own."""
        raise NotImplementedError

    def blamed_clues(self, answer: Answer, without: Collection[int], tick: Tick) -> list[int]:
        """Return the positions of the clues that the answer breaks, other than those in `without`."""
        others = (clue for clue in range(self.clue_count()) if clue not in without)
        return [clue for clue in others if self.faults_of_enabled(answer, [clue], tick)]

    def clues_named(self, name: Field) -> list[int]:
        """Return the positions of the clues that a user means."""
        position, count = name.whole(), self.clue_count()
        if not count:
            raise name.error("the puzzle has no clues")
        if not 0 <= position < count:
            raise name.expected(f"the position of a clue, from 0 to {count - 1}")
        return [position]

    def stated_answer(self) -> Answer | None:
        """Return the answer that its record gives, in whatever way."""
        return self.solution

    def without_spoilers(self) -> Self:
        """Return the same puzzle, with nothing in its own fields, or their order, that gives the answer away."""
        return self

    def split_by_end(self) -> dict[str, Self]:
        """Return, for each place at which an answer may end, the puzzle with that end alone."""
        return {}

    def counted_up_to_symmetry(self, on: bool = True) -> Self:
        """Return the puzzle in which symmetric solutions count as one, or as several. Only tilings have the choice."""
        return self

    def unsolvable_reason(self) -> str:
        """Return why there is no answer, where no clue is to blame."""
        return "there is no answer even without the clues"

    def with_rules(self, name: str) -> Self:
        """Return the puzzle under the named rule set. A family with one set of rules ignores this."""
        return self

    def with_labels(self, **labels: Any) -> Self:
        """Return a copy with these labels changed. Unlike `dataclasses.replace`, it does not check the puzzle again."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **labels)
        return copy

    def with_source(self, source: str) -> Self:
        return self.with_labels(source=source)

    def with_changes(self, **changes: Any) -> Self:
        """Return a copy with these fields changed, and without the certificate and other keys that were derived."""
        extras = {key: value for key, value in self.extras.items() if key not in DERIVED_KEYS}
        return replace(self, extras=extras, **changes)

    def input_error(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, source=self.source, id=self.id, family=self.family)

    def __getstate__(self) -> dict[str, Any]:
        # Cached tables are quicker to make again than to send to a worker.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


class HasPuzzle(Protocol):
    """A generator's `Item`, or a `Repair`."""

    @property
    def puzzle(self) -> Puzzle: ...


PuzzleLike: TypeAlias = Puzzle | HasPuzzle


def as_puzzle(value: PuzzleLike) -> Puzzle:
    """Return the puzzle, or the one that an item holds. Raises `TypeError` for anything else."""
    if isinstance(puzzle := value if isinstance(value, Puzzle) else getattr(value, "puzzle", None), Puzzle):
        return puzzle
    raise TypeError(f"expected a puzzle, not a {type(value).__name__}; get one from load(), loads() or from_record()")


def series_of(puzzle: Puzzle) -> tuple[str, int] | None:
    """Return the name and the position in the record's `series`, if it has just those."""
    match puzzle.extras.get("series"):
        case {"name": str(name), "position": int(position), **others} if not others:
            return name, position
    return None


UNIQUE_MEANINGS = ("line", "regions")

# Keys of a record that were computed from its puzzle.
TARGET = "target_score"  # the best score, which a players' copy tells
DERIVED_KEYS = ("fingerprint", "difficulty", "certificate", "origin", TARGET)
