"""Cutting a sentence into pieces: entries, numbers, the lexicon's phrases, and words that we do not know."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ..english.lexicon import KINDS, SENSES, Phrase, Sense, phrase_at
from ..english.quantities import Quantity, quantity_at
from ..english.words import Word, keys_of, singular
from .mentions import Fit, Names

NOUNS = ("word", "person", "place")  # the kinds of filler that may be a noun


@dataclass(slots=True)
class Piece:
    """Some words of a sentence. A `kind` in capitals means something to the grammar, and any other is filler.

    `before` and `after` are the filler on either side, which says what a comparison or a rank is about. `category` is
    the one that the piece names or, for a comparison, the one that "in prices" gives it.
    """

    kind: str
    words: Sequence[Word]
    entries: tuple[str, ...] = ()
    fit: Fit = Fit.EXACT
    quantity: Quantity | None = None
    sense: Sense | None = None
    category: str | None = None
    nth: int = 0  # of a rank, or 0 for the middle
    before: list[Piece] = field(default_factory=list)
    after: list[Piece] = field(default_factory=list)
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = " ".join([word.key for word in self.words])

    @property
    def text(self) -> str:
        """Its words as they were typed."""
        gaps = [" " * (after.start > word.end) for word, after in zip(self.words, self.words[1:], strict=False)]
        return "".join(word.text + gap for word, gap in zip(self.words, [*gaps, ""], strict=False))

    @property
    def is_filler(self) -> bool:
        return self.kind.islower()

    @property
    def is_a_number(self) -> bool:
        """Whether it is a plain number or an amount, and no ordinal, time or date."""
        return self.quantity is not None and self.quantity.form == "number"

    @property
    def is_a_count(self) -> bool:
        """Whether it is a number with no unit."""
        return self.quantity is not None and self.is_a_number and self.quantity.unit is None


def leading_nouns(filler: Iterable[Piece]) -> list[Piece]:
    """Return the pieces at the start of the filler that may be a noun."""
    return list(takewhile(lambda each: each.kind in NOUNS, (each for each in filler if each.kind != "idle")))


def keys_in(pieces: Iterable[Piece]) -> list[str]:
    return [word.key for piece in pieces for word in piece.words]


class Cutter:
    """Cuts the sentences of one puzzle. `rulings` are the senses that its story gives to words."""

    def __init__(self, names: Names, rulings: Mapping[Phrase, Sense]) -> None:
        self.names = names
        self.senses = SENSES | dict(rulings) if rulings else SENSES
        self.kinds = dict.fromkeys(rulings, "COMPARATIVE") | KINDS if rulings else KINDS
        self.categories: dict[Phrase, str] = {}
        for category in names.grid.categories:
            if keys := keys_of(category.name):
                self.categories |= {(*keys[:-1], singular(keys[-1])): category.name, keys: category.name}

    def pieces(self, words: Sequence[Word], loose: Collection[int] = ()) -> tuple[list[Piece], dict[int, Fit]]:
        """Return the pieces, and where a loose mention was passed over. Those that begin in `loose` are taken."""
        keys, at = [word.key for word in words], 0
        pieces, passed = list[Piece](), dict[int, Fit]()
        while at < len(words):
            quantity = quantity_at(keys, at)
            piece = self.unnamed_piece(words, keys, at, quantity)
            mention = self.names.mention_at(words, keys, at, quantity)
            if mention and mention.end >= at + len(piece.words):
                if mention.fit < Fit.PART or at in loose:
                    value = piece.quantity if mention.end == at + len(piece.words) else None
                    piece = Piece("ENTRY", words[at : mention.end], mention.entries, mention.fit, value)
                else:
                    passed[at] = mention.fit
            pieces.append(piece)
            at += len(piece.words)
        return pieces, passed

    def is_scenery(self, words: Sequence[Word], at: int, quantity: Quantity) -> bool:
        """Return whether what could be a quantity is not meant as one: "sat", or the 9 of the story's "K-9"."""
        if quantity.form in ("month", "weekday"):
            return not words[at].is_capitalized
        joined = (words[first : first + 2] for first in (at - 1, at) if 0 <= first < len(words) - 1)
        names = (f"{a.text}-{b.text}" for a, b in joined if b.start == a.end + 1 and (a.text + b.text).isupper())
        return any(name in self.names.grid.story for name in names)

    def unnamed_piece(self, words: Sequence[Word], keys: Sequence[str], at: int, quantity: Quantity | None) -> Piece:
        """Return the piece that begins there, if it names no entry."""
        phrase, title = phrase_at(keys, at, self.kinds), phrase_at(keys, at, self.categories)
        if (
            quantity
            and quantity.end - at >= max(len(phrase), len(title) + 1)
            and not self.is_scenery(words, at, quantity)
        ):
            return Piece("NUMBER", words[at : quantity.end], quantity=quantity)
        if len(title) > len(phrase):
            return Piece("word", words[at : at + len(title)], category=self.categories[title])
        if not phrase:
            return Piece("word" if quantity or keys[at].replace("'", "").isalpha() else "MARK", words[at : at + 1])
        kind = self.kinds[phrase]
        if kind == "REFUSED" and len(phrase) == 1 and phrase[0] not in ("no", "left") and self.names.is_cue(phrase[0]):
            kind = "word"  # "mother", where there is a list of mothers
        category = self.categories[title] if title == phrase else None
        return Piece(kind, words[at : at + len(phrase)], sense=self.senses.get(phrase), category=category)
