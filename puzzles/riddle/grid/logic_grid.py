"""A logic grid."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ...facts import Overlay
from ...puzzle import Answer, Reading
from ..riddle import Riddle
from . import fingerprints, plain_words, staircase, svg, terminal
from .data import GridData


@dataclass(frozen=True)
class LogicGrid(GridData, Riddle):
    """A riddle whose sets are named categories. Each entry goes with one entry of every other category.

    With a `row`, the pads are places, such as houses. Without one they only hold each group together, and the first
    category stays on them in the order of its list.
    """

    @cached_property
    def fingerprint(self) -> str:
        return fingerprints.of(self)

    def svg(self, answer: Answer | None = None) -> str:
        return svg.picture(self, self.drawable(answer), Overlay())

    def text(self, answer: Answer | None = None, *, color: bool = False) -> str:
        return terminal.picture(self, self.drawable(answer), color)

    @cached_property
    def _sentences(self) -> list[str]:
        """Each clue in the words that players read, or else in our plain ones."""
        own = {each.clues[0]: each.text for each in self.inscriptions if len(each.clues) == 1}
        return [own.get(position) or plain_words.sentence(self, clue) for position, clue in enumerate(self.clues)]

    def clue_label(self, position: int) -> str:
        is_numbered_so = all(each.clues == (index,) for index, each in enumerate(self.inscriptions))
        return super().clue_label(position) + f" (clue {position + 1})" * is_numbered_so

    def reading(self) -> list[Reading]:
        scenery = (self.story, "The story. It has no clue."), (self.notes, "Notes. They are not read.")
        story = [Reading(text, meaning) for text, meaning in scenery if text]
        found = [Reading("", text) for text in plain_words.orders(self)]
        for each in self.inscriptions:
            plainly = " ".join(plain_words.sentence(self, self.clues[position]) for position in each.clues)
            found.append(Reading(each.text, plainly, each.clues))
        return story + found + [Reading(text, "The question. It is no clue.") for text in (self.question,) if text]

    def answer_lines(self, answer: Answer) -> list[str]:
        return terminal.table(list(staircase.table(self, answer)))
