"""What every puzzle is and can do, whatever its family."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Self, TypeAlias

from .errors import PuzzleError
from .fields import Field

# An answer has the shape of its family's JSON `solution`, with tuples for lists.
Answer: TypeAlias = tuple[Any, ...]

# Called now and then during a long check, so that the caller can end it by raising.
Tick: TypeAlias = Callable[[], None]


def no_limit() -> None:
    """The tick of a check that may take as long as it needs."""


@dataclass(frozen=True, slots=True)
class Fault:
    """One broken rule: a stable code, the places to blame, and a sentence for a person."""

    code: str
    places: tuple[str, ...]
    message: str

    def __str__(self) -> str:
        return f"{self.code} at {' '.join(self.places)}: {self.message}" if self.places else self.message

    def _to_json(self) -> dict[str, Any]:
        return {"code": self.code, "places": list(self.places), "message": self.message}


class Unchecked(Fault):
    """Something that an audit took on trust. It is reported as a fault is, but fails nothing."""

    __slots__ = ()


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """An immutable puzzle. The fields here only label it, and take no part in `==`.

    `solution` is the answer that its record brought, unchecked. `extras` holds the record's other
    keys, such as `certificate`, and `source` is the `FILE:LINE` that it was read from.
    """

    family: ClassVar[str]
    _independent: ClassVar[bool] = False  # whether each clue holds or fails whatever the others are
    _is_scored: ClassVar[bool] = False  # whether `_score` gives a number

    id: str = field(default="", compare=False, repr=False)
    notes: str = field(default="", compare=False, repr=False)
    solution: Answer | None = field(default=None, compare=False, repr=False)
    extras: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    source: str = field(default="", compare=False, repr=False)
    _entry: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)  # of a dataset, that held it

    def __post_init__(self) -> None:
        if self.solution is not None:
            object.__setattr__(self, "solution", self._read_answer(self.solution))

    def check(self, answer: Any) -> list[Fault]:
        """Every rule that the answer breaks. No solver is involved."""
        return self._faults(self._read_answer(answer))

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A versioned hash, the same for puzzles that are equal up to rotation, reflection and renaming."""

    @abstractmethod
    def svg(self, answer: Answer | None = None) -> str:
        """A picture, with the answer drawn in if one is given. Its root has a viewBox, width and height."""

    @abstractmethod
    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        """A picture for a terminal, in ANSI colors if asked."""

    # The rest is the family protocol: for the common code to call, and not for users.

    @abstractmethod
    def _fields(self) -> dict[str, Any]:
        """The family's own keys of the record."""

    @abstractmethod
    def _read_answer(self, value: Any) -> Answer:
        """An answer from JSON, or from text as a person types it. Checks its form, not the rules."""

    @abstractmethod
    def _faults(self, answer: Answer, without: Collection[int] = (), tick: Tick = no_limit) -> list[Fault]:
        """As `check`, on the puzzle that is left when the clues at these positions are taken away."""

    def _faults_heeding(self, answer: Answer, clues: Collection[int], tick: Tick = no_limit) -> list[Fault]:
        """As `check`, with the rules of all other clues switched off. The fewer are heeded, the more passes."""
        return self._faults(answer, set(range(len(self._clue_texts()))).difference(clues), tick)

    def _own_faults(self, tick: Tick = no_limit) -> list[Fault] | None:
        """What is wrong with the solution that the record brought; None if it brought none."""
        return None if self.solution is None else self._faults(self.solution, tick=tick)

    def _score(self, answer: Answer) -> int | None:
        """In a family that scores answers, a solution is one that keeps the rules and that no other beats."""
        return None

    def _answer_text(self, answer: Answer) -> str:
        """On one line, as `_read_answer` takes it."""
        return " ".join(map(str, answer))

    def _clue_texts(self) -> list[str]:
        """Each clue in words."""
        return []

    def _has_words(self) -> bool:
        """Return whether players read words of the record's own, which could differ from its clues."""
        return False

    def _equal_answers(self, solution: Answer) -> set[Answer]:
        """Every answer that an engine might give for this same solution."""
        return {solution}

    def _groups(self, solution: Answer, without: Collection[int] = ()) -> list[tuple[int, ...]]:
        """The positions of clues that stand or fall together in this solution."""
        return []

    def _keeping(self, positions: Sequence[int]) -> Self:
        """The puzzle with only the clues at these positions. A family without clues is never asked."""
        raise NotImplementedError

    def _adding(self, clues: Sequence[Any]) -> Self:
        """The puzzle with these clues after its own."""
        raise NotImplementedError

    def _blamed(self, answer: Answer, without: Collection[int], tick: Tick) -> list[int]:
        """The positions of the clues that `_faults` points at."""
        raise NotImplementedError

    def _clues_named(self, name: Field) -> list[int]:
        """The positions of the clues that a user means."""
        if not 0 <= (position := name.whole()) < (count := len(self._clue_texts())):
            raise name.expected(f"the position of a clue, below {count}")
        return [position]

    def _stated_answer(self) -> Answer | None:
        """The answer that its record gives, in whatever way."""
        return self.solution

    def _unspoiled(self) -> Self:
        """The same puzzle, with nothing in its own fields, or their order, that gives the answer away."""
        return self

    def _by_end(self) -> dict[str, Self]:
        """Return, for each place at which an answer may end, the puzzle with that end alone."""
        return {}

    def _up_to_symmetry(self, on: bool = True) -> Self:
        """Return the puzzle in which symmetric solutions count as one, or as several. Only tilings have the choice."""
        return self

    def _bare_conflict(self) -> str:
        """Return why there is no answer, where no clue is to blame."""
        return "there is no answer even without the clues"

    def _with_rules(self, name: str) -> Self:
        """The puzzle under the named rule set. A family with one set of rules ignores this."""
        return self

    def _labeled(self, **labels: Any) -> Self:
        """`dataclasses.replace` for labels, which spares checking the puzzle again."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, **labels)
        return copy

    def _changed(self, **changes: Any) -> Self:
        """Another puzzle, to which this one's certificate and the like no longer apply."""
        extras = {key: value for key, value in self.extras.items() if key not in DERIVED_KEYS}
        return replace(self, extras=extras, **changes)

    def _error(self, cause: str) -> PuzzleError:
        return PuzzleError(cause, source=self.source, id=self.id, family=self.family)

    def __getstate__(self) -> dict[str, Any]:
        # Cached tables are quicker to make again than to send to a worker.
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


def require_puzzle(value: object) -> None:
    if not isinstance(value, Puzzle):
        hint = "pass item.puzzle" if hasattr(value, "puzzle") else "get one from load(), loads() or from_record()"
        raise TypeError(f"expected a puzzle, not a {type(value).__name__}; {hint}")


# Keys of a record that were computed from its puzzle.
TARGET = "target_score"  # the best score, which a players' copy tells
DERIVED_KEYS = ("fingerprint", "difficulty", "certificate", "origin", TARGET)
