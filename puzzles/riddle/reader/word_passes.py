"""The scanner's passes that settle words whose part depends on their neighbors."""

from __future__ import annotations

from ..english.lexicon import POINTERS, SENSES
from .pieces import Piece, keys_in, leading_nouns
from .sentence import ABOUT_AN_ORDER, END, SEPARATORS, Sentence


def small_words(sentence: Sentence, at: int) -> None:
    """Settle "of", "no", "left", and the "married" of a puzzle about couples."""
    before, piece, after = sentence[at - 1], sentence[at], sentence[at + 1]
    if piece.key == "of" and not at:
        piece.kind = "OF"
    elif piece.key == "no" and after.kind == "COMPARATIVE":
        piece.kind = "NOT"
    elif piece.key == "no" and after.key[:1].isdecimal():
        piece.kind = "idle"  # "No. 3"
    elif piece.kind == "REFUSED" and piece.key in POINTERS and POINTERS[piece.key] in sentence.names.every_cue:
        piece.kind = "word"
    elif piece.key == "left" and piece.kind == "REFUSED":
        is_a_side = before.kind in ("determiner", "possessive", "preposition", "be", "DIRECTLY")
        if not is_a_side and after.kind not in ("NEXT", "place", "OR", "END"):
            piece.kind = "word"


def own_sides(sentence: Sentence, at: int) -> None:
    """Turn "on Bo's left" into "left of Bo", and "Bo's right-hand neighbor" into "directly right of Bo"."""
    is_direct = sentence[at + 1].kind == "DIRECTLY" and sentence[at + 2].key in ("left", "right")
    side, owner = at + 1 + is_direct, at - 1 - len(sentence.filler_before(at))
    if sentence[side].key not in ("left", "right") or sentence[owner].kind != "ENTRY":
        return
    last = side + (sentence[side + 1].key == "hand")
    is_neighbor = sentence[last + 1].key in ("neighbor", "neighbour")
    if sentence[side].kind != "ENTRY" and (
        is_neighbor or sentence[last + 1].kind != "word" or sentence[last + 1].key == "side"
    ):
        sense = SENSES[sentence[side].key, "of"]
        direction = Piece("DIRECTION", sentence[side].words, sense=sense)
        del sentence.pieces[at : last + 1 + is_neighbor]
        sentence.pieces[owner:owner] = [Piece("DIRECTLY", ()), direction] if is_direct or is_neighbor else [direction]


def directness(sentence: Sentence, at: int) -> None:
    """Settle "directly", "exactly", "just", "right" and "next", which count only before a direction."""
    piece, after = sentence[at], sentence[at + 1]
    between = {each.key for each in sentence.filler_after(at)}
    if after.kind == "BETWEEN":
        piece.kind = "SQUARELY" if piece.key in ("directly", "immediately") else "REFUSED"
    elif sentence.token_after(at).kind != "DIRECTION" or not between <= {"to", "on", "at", "the"}:
        is_doubtful = piece.key == "next" or (piece.key == "right" and after.kind != "NEXT")
        piece.kind = "REFUSED" if is_doubtful else "idle"


def sameness(sentence: Sentence, at: int) -> None:
    """Settle "a different house from" and "the same house as". "The same side" is more than we read."""
    piece = sentence[at]
    nouns = leading_nouns(sentence.filler_after(at))
    is_known = not nouns or nouns[-1].kind != "word" or any(map(sentence.names.is_cue, keys_in(nouns[-1:])))
    if piece.kind == "DIFFERENT" and (word := sentence[at + 1 + len(nouns)]).key in ("from", "than", "to"):
        piece.kind, word.kind = "DIFFERENT_FROM", "idle"
    if not is_known and not (piece.kind == "DIFFERENT" and sentence.has_before(at, "be")):
        piece.kind = "REFUSED"


def named_categories(sentence: Sentence, at: int) -> None:
    """Settle "in prices", which says what the comparisons of its clause are about."""
    piece, after = sentence[at], sentence[at + 1]
    if piece.category is None or sentence[at - 1].key not in ("in", "by"):
        return
    if not sentence.grid.axes[piece.category].scale.values:
        return
    if at == 1 and after.kind == "COMMA":
        after.kind, clause = "idle", sentence.pieces
    elif sentence[at - 1].key == "in" and after.kind in (*SEPARATORS, "IFF"):
        starts = (index for index in range(at) if sentence[index].kind in ("OR", "THEN", "SEMICOLON", "IFF"))
        clause = sentence.pieces[max(starts, default=0) : at]
    else:
        return
    for each in clause:
        # In "the oldest is lower than Bo in prices", the rank is about something else.
        if each.kind in ABOUT_AN_ORDER and (each.kind != "RANK" or each is sentence.token_before(at)):
            each.category = piece.category


def bare_objects(sentence: Sentence, at: int) -> None:
    """Note that "more than $4" is about prices, if it can be, since $4 stands alone there."""
    word = sentence.token_before(at - 1) if sentence[at - 1].kind == "THAN" else sentence[at - 1]
    if word.kind in ("COMPARATIVE", "DIRECTION") and not sentence[at + 1].is_filler:
        word.entries = sentence[at].entries


def asides(sentence: Sentence, at: int) -> None:
    """Drop the commas around "however" and its like."""
    before, after = sentence[at - 1], sentence[at + 1]
    if {before.kind, after.kind} <= {"COMMA", "END"}:
        for comma in before, after:
            if comma is not END:
                comma.kind = "idle"
