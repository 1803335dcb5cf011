"""The first of a family's three layers: reading, writing and describing its puzzles."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from .facts import Fact, Overlay, joined
from .file_formats import JsonFormat, TextForm, TextFormat, Writer
from .parsing.fields import Field
from .puzzle import Answer, Fault, Puzzle

if TYPE_CHECKING:
    from .quiz import Quiz
    from .render.printouts import Printer

P = TypeVar("P", bound=Puzzle)


class ReadableFamily(ABC, Generic[P]):
    """A family must give `keys` and `read`. Everything else has a default."""

    keys: Sequence[str]  # its own keys of a record
    misplaced: Mapping[str, str] = MappingProxyType({})  # keys put at the top by mistake, each with where it belongs
    rule_sets: Sequence[str] = ()
    text_form: TextForm | None = None
    prose_form: TextForm | None = None  # for a file in no other format. Its `shown_by` gets the file's first lines
    json_formats: Sequence[JsonFormat] = ()
    text_formats: Sequence[TextFormat] = ()
    writers: Mapping[str, Writer] = MappingProxyType({})
    on_paper: Sequence[tuple[str, str]] = ()  # substitutions in its SVG that save ink, if it has no `printer`

    @abstractmethod
    def read(self, record: Field, /) -> Puzzle:
        """Return the puzzle in a record, without its labels."""

    def for_puzzle(self, puzzle: Puzzle, /) -> Self:
        """Return the object that handles this puzzle: itself, unless some of its puzzles have one of their own."""
        return self

    def word_faults(self, puzzle: P, /) -> Iterator[Fault]:
        """Yield each way in which the words that players read differ from the puzzle's clues."""
        return iter(())

    def facts(self, puzzle: P, answer: Answer, /) -> list[Fact]:
        """Return the facts that hold in an answer. By default, each of its items is at its position."""
        return [Fact(str(item), str(position)) for position, item in enumerate(answer)]

    def fact_key(self, fact: Fact, /) -> Hashable:
        """Return a value that is equal for two facts that say the same of two answers."""
        return fact

    def moves(self, puzzle: P, partial: Any, /) -> list[Fact]:
        """Return the facts of a user's part-done answer, in the order of play."""
        return self.facts(puzzle, puzzle.read_answer(partial))

    def checked_facts(self, puzzle: P, facts: list[Fact], /) -> list[Fact]:
        """Return a user's facts as we spell them. Raises `PuzzleError` if one is not about this puzzle."""
        return facts

    def describe(self, puzzle: P, facts: Sequence[Fact], known: Sequence[Fact], /) -> str:
        """Return the facts as part of a sentence, without those that the known ones make obvious."""
        filled = {fact.at for fact in (*known, *facts) if fact.holds}
        places: dict[str, list[str]] = {}
        for what, at, holds in facts:
            if holds or at not in filled:
                places.setdefault(f"{what} is {'at' if holds else 'not at'}", []).append(at)
        return "; ".join(f"{start} {joined(at, 'or' if 'not at' in start else 'and')}" for start, at in places.items())

    def overlay_svg(self, puzzle: P, overlay: Overlay, /) -> str:
        """Return its picture with clues and facts marked. By default nothing is marked."""
        return puzzle.svg()

    def overlay_text(self, puzzle: P, overlay: Overlay, color: bool, /) -> str:
        """Return its picture for a terminal, with clues and facts marked."""
        return puzzle.text(color=color)

    def rule_texts(self, puzzle: P, /) -> list[tuple[str, str]]:
        """Return the name and the sentence of each rule that a player of this puzzle must know."""
        return []

    def printer(self) -> Printer | None:
        """Return how its puzzles are drawn for paper. Without one, a book shows their `svg` and the `rule_texts`."""
        return None

    def quiz(self) -> Quiz | None:
        """Return how its puzzles are put as questions, if they can be in a dataset."""
        return None
