"""The scanner's passes that settle what each number is: a place, a difference, a rank or a count of those named."""

from __future__ import annotations

from ..clues import pad_name
from ..english.lexicon import SENSES, UNITS
from ..english.quantities import Quantity
from ..english.words import singular
from .pieces import NOUNS, leading_nouns
from .sentence import END, Sentence

COMPARISONS = ("COMPARATIVE", "DIRECTION")
TAKE_AMOUNTS = (*COMPARISONS, "APART", "BETWEEN", "BETWEEN_THEM")
NAME_SOMEONE = ("ENTRY", "NUMBER", "SUPERLATIVE", "MIDDLE")  # before ranks are settled


def one(sentence: Sentence, at: int) -> None:
    """Tell the number in "one house" from "the one who" and from "of Ana and Bo, one paid"."""
    before, piece, after = sentence[at - 1], sentence[at], sentence[at + 1]
    if piece.key not in ("one", "one of") or piece.words[0].is_quoted:
        return
    begins_a_clause = before.kind == "COMMA" or (before.kind != "determiner" and after.kind in ("be", "auxiliary"))
    if sentence[0].kind in ("OF", "BETWEEN") and begins_a_clause and not sentence.has_before(at, "ONE"):
        sentence[0].kind, piece.kind = "OF", "ONE"
    elif piece.kind != "ONE_OF":
        has_a_noun = after.kind == "place" or after.key in UNITS or sentence.names.is_cue(after.key)
        is_taken = after.kind in TAKE_AMOUNTS or sentence.token_after(at).kind == "BETWEEN"
        if before.key == "the" or not (has_a_noun or is_taken or before.kind == "place"):
            piece.kind = "person"


def places(sentence: Sentence, at: int) -> None:
    """Settle "house 3", "position #3", "number 3" and "houses 1 or 2"."""
    row, noun = sentence.grid.row, sentence[at]
    if not (noun.kind == "place" or noun.key in ("#", "number", row and singular(row.name))):
        return
    first = at + 1 + (sentence[at + 1].key in ("#", "number", "no"))
    number = sentence[first]
    if not number.is_a_count or sentence[first + 1].kind in ("place", "COMPARATIVE"):
        return
    measures = [
        sentence.grid.axes[sentence.grid.categories[own].name].scale.measure for own in sentence.categories_of(number)
    ]
    if number.entries and (noun.kind != "place" or "row" in measures or sentence.is_own_cue(noun, number)):
        for piece in sentence.pieces[at:first]:  # a list has that number
            piece.kind = "word"
    elif as_place(sentence, at, first):
        while continues_places(sentence, at + 1) and as_place(sentence, at + 2, at + 2):
            at += 2


def continues_places(sentence: Sentence, at: int) -> bool:
    """Return whether what follows a place is "or 2" or ", 2", with no noun of its own."""
    is_bare = sentence[at + 1].key.isdecimal() and not sentence[at + 2].is_filler
    return sentence[at].kind in ("OR", "NOR", "COMMA") and is_bare


def as_place(sentence: Sentence, first: int, last: int) -> bool:
    """Make these pieces the place whose number is the last of them, and return whether there is such a place."""
    quantity = sentence[last].quantity
    if not (quantity and sentence[last].is_a_count and quantity.value in range(1, len(sentence.grid.layout) + 1)):
        return False
    sentence.merge(first, last, "ENTRY").entries = (pad_name(int(quantity.value) - 1),)
    return True


def unspoken_numbers(sentence: Sentence, at: int) -> None:
    """Settle "a year older", "the day before", "a house away" and "no house between"."""
    piece, noun, taker = sentence[at], sentence[at + 1], sentence[at + 2]
    if piece.key in ("a", "an", "the") and noun.key in UNITS and taker.kind in (*COMPARISONS, "APART"):
        if piece.key != "the" or taker.kind == "DIRECTION":
            sentence.merge(at, at + 1, "NUMBER").quantity = Quantity(1, "number", 0, UNITS[noun.key])
    elif piece.key in ("a", "an") and noun.kind == "place" and sentence.token_after(at).kind in ("APART", "BETWEEN"):
        piece.kind, piece.quantity = "NUMBER", Quantity(1, "number", 0)
    elif piece.key == "no" and noun.kind in ("place", "person") and sentence.token_after(at).kind.startswith("BETWEEN"):
        piece.kind, piece.quantity = "NUMBER", Quantity(0, "number", 0)


def amounts(sentence: Sentence, at: int) -> None:
    """Settle which numbers are differences: "$2 less", "two houses between", "older than Bo by 2"."""
    piece, before = sentence[at], sentence[at - 1]
    if not piece.is_a_number:
        return
    if sentence[at + 1].kind == "place" and sentence[at + 2].key == "from":
        sentence[at + 2].kind = "APART"
    is_after_by = before.key == "by" and sentence.has_before(at, *COMPARISONS)
    is_the_difference = before.kind == "be" and sentence.has_before(at, "DIFFERENCE")
    if (
        is_after_by
        or is_the_difference
        or before.kind in ("DIFFER_BY", "SEPARATED_BY")
        or leads_to_a_taker(sentence, at)
    ):
        piece.kind = "AMOUNT"


def leads_to_a_taker(sentence: Sentence, at: int) -> bool:
    """Return whether the number is the amount of a comparison that follows it.

    A number that is also an entry, as in "whoever paid $4 arrived before Bo", must have no more than its unit between.
    """
    piece, taker = sentence[at], sentence.token_after(at)
    between = [
        each for each in sentence.filler_after(at) if each.key not in ("to", "on", "the") and each.kind != "idle"
    ]
    if taker.kind not in TAKE_AMOUNTS or len(between) > 3:
        return False
    if piece.kind == "NUMBER":
        return True
    noun = between[0] if between else END
    is_plural = piece.is_a_count and (
        sentence.is_own_cue(noun, piece) or noun.key.endswith("s") or noun.key == "people"
    )
    has_a_unit = noun.kind == "place" or is_plural
    if taker.kind == "BETWEEN":  # but not in "the ship with 32 sailors sailed between"
        return has_a_unit and (not at or sentence[0].key == "there" or noun.kind == "place")
    units = max(has_a_unit, sentence.own_nouns(piece, between))
    return sentence.has_before(at, *NAME_SOMEONE) and (len(between) == units or noun.key == "per")


def ranks(sentence: Sentence, at: int) -> None:
    """Settle "third", "the oldest", "second from the left", "next to last" and "the middle"."""
    piece, after = sentence[at], sentence[at + 1]
    if piece.key in ("first", "last") and after.kind == "word" and after.key.endswith(("ed", "en")):
        piece.kind = "idle"  # "first seen by"
    elif piece.key == "next to" and after.key == "last":
        rank = sentence.merge(at, at + 1, "RANK")
        rank.nth, rank.sense = 2, after.sense
    elif piece.quantity and piece.quantity.form == "ordinal":
        ordinal(sentence, at, int(piece.quantity.value))
    elif piece.kind in ("SUPERLATIVE", "MIDDLE"):
        side = sentence[at + 1 + (after.kind in NOUNS)]
        if piece.key == "last" and side.key in ("on the left", "on the right"):
            side.kind, piece.sense = "idle", side.sense
        piece.kind, piece.nth = "RANK", int(piece.kind == "SUPERLATIVE")


def ordinal(sentence: Sentence, at: int, nth: int) -> None:
    piece, after, row = sentence[at], sentence[at + 1], sentence.grid.row
    end = at + 1 + (after.kind in NOUNS and sentence[at + 2].kind == "FROM_END")
    names_the_row = row is not None and after.key == singular(row.name) and not sentence.is_own_cue(after, piece)
    if sentence[end].kind in ("SUPERLATIVE", "FROM_END"):
        sense, noun = sentence[end].sense, sentence.pieces[at + 1 : end]
        rank = sentence.merge(at, end, "RANK")
        rank.nth, rank.sense, rank.after = nth, sense, noun
    elif piece.kind == "NUMBER" or names_the_row:
        piece.kind, piece.nth, piece.sense = "RANK", nth, SENSES["first",]


def counts(sentence: Sentence, at: int) -> None:
    """Settle "are three different people", and "The four puppies are …", which says that those it names all differ."""
    piece = sentence[at]
    if not piece.is_a_count:
        return
    if sentence[at + 1].kind == "DIFFERENT":
        piece.kind, sentence[at + 1].quantity = "idle", piece.quantity
    elif piece.key.isalpha() and sentence[at - 1].key == "the" and any(each.kind == "AND" for each in sentence.pieces):
        nouns = leading_nouns(sentence.filler_after(at))
        is_first = at == 1 and sentence[at + 1 + len(nouns)].kind == "be"
        is_last = sentence[at - 2].kind == "be" and sentence.token_after(at) is END
        if is_first or is_last:
            piece.kind = "THE_WHOLE"
