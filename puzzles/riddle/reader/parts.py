"""Telling a clue from the story and the question. Where a clue could stand, what is not plainly neither is one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum, auto

from ...errors import quote
from ..english.lexicon import WORDS, phrase_at, phrase_in
from ..english.quantities import bare_number_at
from ..english.setting import meanings_in, row_in
from ..english.words import words_of
from .clue_reader import ClueReader, refusal_error, rulings_of
from .mentions import Fit
from .orders import NeedsRow
from .refusals import Unreadable
from .sections import Sentence

ORDERLY = ("COMPARATIVE", "DIRECTION", "NEXT", "BETWEEN", "AT_END", "PARITY", "SUPERLATIVE")
QUOTED_WORDS = r'"[^"]+"|“[^”]+”'
SHORTEST_OPENING = 6  # in words


class Part(Enum):
    STORY = auto()
    CLUE = auto()
    QUESTION = auto()  # or whatever else follows the clues and is none


class Glimpse:
    """What a sentence names, and how it begins, before anything is parsed."""

    def __init__(self, sentence: Sentence, reader: ClueReader) -> None:
        words, grid = words_of(sentence.text), reader.grid
        pieces = reader.cutter.pieces(words)[0]
        entries = [piece for piece in pieces if piece.kind == "ENTRY"]
        self.text, self.keys, self.size = sentence.text, [word.key for word in words], len(grid.layout)
        # A story may well have a number, or a form of a word, that happens to be an entry's.
        self.spelled = {piece.entries[0] for piece in entries if piece.fit is Fit.EXACT and not piece.quantity}
        self.categories = {grid.set_index[entry] for entry in self.spelled}
        self.is_orderly = any(piece.kind in ORDERLY for piece in pieces)
        counts = Counter(grid.set_index[entry] for entry in {piece.entries[0] for piece in entries})
        self.names_whole_lists = bool(counts) and set(counts.values()) == {self.size} and not self.is_orderly
        self.names_anything = bool(entries)
        # Beginning with an entry is what clues do, and stories seldom.
        is_first = (piece.kind == "ENTRY" for piece in pieces if piece.kind != "determiner")
        self.begins_with_an_entry = bool(self.spelled) and next(is_first)

    def begins(self, words: str) -> bool:
        return bool(phrase_at(self.keys, 0, WORDS[words]))

    @property
    def is_a_question(self) -> bool:
        is_asked = self.text.endswith("?") or self.keys[:1] == ["question"]
        return is_asked and not (self.keys[0] in ("if", "given", "assuming") and self.names_anything)

    @property
    def defines_a_word(self) -> bool:
        is_about_a_word = self.is_orderly or re.search(QUOTED_WORDS, self.text) or {"left", "right"} & set(self.keys)
        return bool(is_about_a_word and not self.spelled and {"mean", "means"} & set(self.keys))

    @property
    def sets_the_scene(self) -> bool:
        """Whether it counts the places or sets up the row: "There are five houses"."""
        count = bare_number_at(self.keys, 2) if self.keys[:1] == ["there"] and "between" not in self.keys else None
        return not self.spelled and (
            (count is not None and count[0] == self.size) or bool(row_in(self.text, self.size))
        )

    @property
    def is_an_instruction(self) -> bool:
        """Whether it sets the task, or repeats the rule that each entry is used once."""
        if self.spelled:
            return False
        repeats_the_rule = (
            bool(phrase_in(self.keys, "rules_of_play")) and not self.is_orderly and not self.names_anything
        )
        return self.begins("tasks") or repeats_the_rule or (self.text.endswith(":") and not self.names_anything)


def parts_of(sentences: Sequence[Sentence], in_lists: Collection[int], reader: ClueReader) -> dict[int, Part]:
    """Return the part of each sentence, by its index. Those at `in_lists` hold the lists, and count as story."""
    parts: dict[int, Part] = {}
    first_after = max(in_lists, default=len(sentences)) + 1
    last_item = max((index for index, each in enumerate(sentences) if each.item and index not in in_lists), default=0)
    has_begun = in_options = False
    for index, sentence in enumerate(sentences):
        in_options |= sentence.text == "Options:"
        if in_options or index in in_lists:
            parts[index] = Part.QUESTION if in_options else Part.STORY
        else:
            may_be_a_clue = has_begun or bool(sentence.item) or index >= max(first_after, last_item)
            parts[index] = part_of(
                sentence, reader, may_be_a_clue=may_be_a_clue, has_begun=has_begun, is_first=not index
            )
            has_begun |= parts[index] is Part.CLUE
    return parts


def part_of(
    sentence: Sentence,
    reader: ClueReader,
    *,
    may_be_a_clue: bool = False,
    has_begun: bool = False,
    is_first: bool = False,
) -> Part:
    """Return what the sentence is. `may_be_a_clue` says that it stands among the clues, and not in the story."""
    seen = Glimpse(sentence, reader)
    if rule := phrase_in(seen.keys, "story_rules"):
        refusal = Unreadable(f"we do not read a rule about {quote(rule)}", "Put it as clues about the entries.")
        raise refusal_error(sentence.text, refusal, sentence.line)
    if seen.is_a_question:
        return Part.QUESTION
    if seen.defines_a_word:
        require_ruling(sentence, reader)
        return Part.STORY
    if meanings_in(sentence.text) or seen.sets_the_scene:
        return Part.STORY
    if seen.is_an_instruction:
        return Part.QUESTION if has_begun and not sentence.item else Part.STORY
    if may_be_a_clue or seen.begins("denials"):
        return Part.CLUE
    if seen.names_whole_lists or not (seen.spelled or seen.is_orderly):
        return Part.STORY
    # A story's first sentence may well begin with a name that a list has too.
    is_clue_like = len(seen.categories) > 1 or (len(seen.spelled) > 1 and seen.is_orderly)
    is_clue_like |= seen.begins_with_an_entry and (not is_first or len(seen.keys) <= SHORTEST_OPENING)
    return Part.CLUE if is_clue_like or reads_as_a_clue(sentence, reader, bool(seen.spelled)) else Part.STORY


def require_ruling(sentence: Sentence, reader: ClueReader) -> None:
    """Raise `PuzzleError` unless the sentence settles a word in a way that we follow."""
    if not rulings_of(reader.grid.with_labels(story=sentence.text)) and not meanings_in(sentence.text):
        advice = 'We read lines such as: "older" means lower in years. And: "left of" means immediately left of.'
        raise refusal_error(
            sentence.text, Unreadable("we do not follow what it says a word means", advice), sentence.line
        )


def reads_as_a_clue(sentence: Sentence, reader: ClueReader, may_set_up_a_row: bool) -> bool:
    try:
        reader.read(sentence.text)
    except Unreadable:
        return False
    except NeedsRow:
        return may_set_up_a_row
    return True
