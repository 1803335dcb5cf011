"""A sentence as a row of pieces, whose kinds the scanner's passes settle."""

from __future__ import annotations

from itertools import takewhile

from .mentions import Names
from .pieces import NOUNS, Piece

END = Piece("END", ())  # what lies beyond either end
TERMS = ("ENTRY", "RANK")
ABOUT_AN_ORDER = ("COMPARATIVE", "DIRECTION", "NEXT", "BETWEEN", "AT_END", "PARITY", "AMOUNT", "RANK", "AS_MUCH")
SEPARATORS = ("END", "COMMA", "SEMICOLON", "AND", "OR", "NOR", "EITHER", "NEITHER", "OF", "BUT")


class Sentence:
    def __init__(self, pieces: list[Piece], names: Names) -> None:
        self.pieces, self.names, self.grid = pieces, names, names.grid

    def __getitem__(self, at: int) -> Piece:
        return self.pieces[at] if 0 <= at < len(self.pieces) else END

    def merge(self, first: int, last: int, kind: str) -> Piece:
        """Make these pieces one of this kind, and return it."""
        words = [word for piece in self.pieces[first : last + 1] for word in piece.words]
        self.pieces[first : last + 1] = [merged := Piece(kind, words)]
        return merged

    def filler_after(self, at: int) -> list[Piece]:
        return list(takewhile(lambda piece: piece.is_filler, self.pieces[at + 1 :]))

    def filler_before(self, at: int) -> list[Piece]:
        return list(takewhile(lambda piece: piece.is_filler, reversed(self.pieces[:at])))[::-1]

    def token_after(self, at: int) -> Piece:
        return self[at + 1 + len(self.filler_after(at))]

    def token_before(self, at: int) -> Piece:
        return self[at - 1 - len(self.filler_before(at))]

    def has_before(self, at: int, *kinds: str) -> bool:
        return any(piece.kind in kinds for piece in self.pieces[:at])

    def categories_of(self, piece: Piece) -> list[int]:
        return [self.grid.set_index[entry] for entry in piece.entries if entry in self.grid.set_index]

    def is_a_person(self, piece: Piece) -> bool:
        return any(map(self.names.is_people, self.categories_of(piece)))

    def is_own_cue(self, piece: Piece, entry: Piece) -> bool:
        """Return whether the filler is a noun for that entry's category, as "door" is in "the red door"."""
        if piece.kind not in NOUNS or (piece.key.endswith("ed") and piece.category is None):
            return False
        return any(self.names.is_cue(word.key, own) for word in piece.words for own in self.categories_of(entry))

    def own_nouns(self, entry: Piece, filler: list[Piece]) -> int:
        """Return how many pieces at the start of the filler after an entry are such nouns."""
        return len(list(takewhile(lambda each: self.is_own_cue(each, entry), filler)))
