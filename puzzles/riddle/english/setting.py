"""What a puzzle's story settles for its clues: whether there is a row, and what a doubtful word means."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from .lexicon import PLACES, ROW_MEASURES, phrase_in
from .quantities import bare_number_at
from .words import PLAINER, keys_of

# Such as: "older" means lower in years.
WORD_MEANS = r"""(?:here,? |in this puzzle,? |note: )?(?:the word )?["']?(?P<word>[a-z][a-z ]{1,30}?)["']? means """
MEANING = re.compile(
    WORD_MEANS + r"(?:an? )?(?:(?P<down>lower|less|smaller|earlier)|higher|more|greater|larger|later)"
    r"""(?: number| value)?(?: in| of)? (?:the )?["']?(?P<category>[^."]+?)["']?\.?""",
    re.IGNORECASE,
)
# Such as: "to the left of" means immediately to the left.
DIRECTNESS = re.compile(WORD_MEANS + r"""["']?(?:immediately|directly)\b[a-z "']*\.?""", re.IGNORECASE)
FIRST_PLACE = re.compile(rf"\b1 (?:for|is|being) the ({'|'.join(ROW_MEASURES)})\b", re.IGNORECASE)


class Row(NamedTuple):
    """Numbered places that no list names, such as houses. `first` is what place 1 is: "leftmost", "oldest"."""

    name: str = "positions"
    first: str = "leftmost"

    def sentence(self, size: int) -> str:
        """Return the sentence of a story that sets this row up."""
        if self.first == "leftmost":
            return f"There are {size} {self.name} in a row, numbered 1 to {size} from left to right."
        return f"There are {size} {self.name}, numbered from 1 for the {self.first}."


class Meaning(NamedTuple):
    """A setter's ruling: this word points to higher values of this category (1), or to lower ones (-1)."""

    word: tuple[str, ...]
    category: str
    sign: int


def lines_like(pattern: re.Pattern[str], story: str) -> list[re.Match[str]]:
    sentences = re.split(r"(?<=[.!?])\s+|\n", story.translate(PLAINER)) if " means " in story else ()
    return list(filter(None, map(pattern.fullmatch, sentences)))


def meanings_in(story: str) -> list[Meaning]:
    found = lines_like(MEANING, story)
    return [Meaning(keys_of(each["word"]), each["category"], -1 if each["down"] else 1) for each in found]


def direct_words_in(story: str) -> list[tuple[str, ...]]:
    """Return each phrase that the story says is to mean the very next place."""
    return [keys_of(each["word"]) for each in lines_like(DIRECTNESS, story)]


def counted_nouns(story: str, size: int) -> list[str]:
    """Return each word that follows the number `size`, as "houses" does in "five houses"."""
    keys = keys_of(story)
    counts = (found for at in range(len(keys)) if (found := bare_number_at(keys, at)) and found[0] == size)
    return [key for _, end in counts for key in keys[end : end + 2] if key.endswith("s")]


def row_name(story: str, size: int) -> str:
    """Return what the story calls its places."""
    return next((noun for noun in counted_nouns(story, size) if noun in PLACES), Row().name)


@lru_cache(maxsize=256)
def row_in(story: str, size: int) -> Row | None:
    """Return the row that the story sets up, if it does."""
    if found := FIRST_PLACE.search(story):
        return Row(row_name(story, size), found[1].lower())
    for sentence in re.split(r"(?<=[.!?])\s+", story):
        keys = keys_of(sentence)
        is_counted = any((found_at := bare_number_at(keys, at)) and found_at[0] == size for at in range(len(keys)))
        is_a_run = re.search(r"(?i)\b(?:year|day|week|month|time|night|game)s in a row", sentence)
        if is_counted and phrase_in(keys, "in_a_row") and not is_a_run:
            return Row(row_name(story, size), "rightmost" if runs_leftward(story) else "leftmost")
    return None


def runs_leftward(story: str) -> bool:
    """Return whether the story numbers its places from the right."""
    return bool(
        re.search(
            r"(?i)\b(?:right to left|east to west|from the right|1 (?:is )?(?:on|at) the (?:far )?right)\b", story
        )
    )
