"""Turning a sentence's pieces into the tokens of the grammar.

A word's part often depends on its neighbors: "one" is a number in "one house", and filler in "the one who". Each pass
settles a few such words. Then the filler is dropped, and the tokens that stand for its shape are added.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...errors import quote
from ..english.lexicon import is_a_doer, is_a_person
from . import guards, number_passes, word_passes
from .doubles import doubles
from .mentions import Names
from .pieces import NOUNS, Piece, leading_nouns
from .refusals import Unreadable
from .sentence import END, TERMS, Sentence

NUMBERS = ("NUMBER", "ENTRY")
# Each pass takes the sentence and the position of one piece. Beside it are the kinds of piece that it looks at.
PASSES = (
    (word_passes.small_words, ("preposition", "REFUSED")),
    (number_passes.one, (*NUMBERS, "ONE_OF")),
    (word_passes.own_sides, ("possessive",)),
    (word_passes.directness, ("DIRECTLY",)),
    (number_passes.places, ("place", "word", "idle", "MARK")),
    (number_passes.unspoken_numbers, ("determiner", "REFUSED")),
    (number_passes.amounts, NUMBERS),
    (number_passes.ranks, (*NUMBERS, "SUPERLATIVE", "MIDDLE", "NEXT")),
    (number_passes.counts, NUMBERS),
    (word_passes.sameness, ("SAME", "DIFFERENT")),
    (word_passes.named_categories, NOUNS),
    (word_passes.asides, ("idle",)),
    (doubles, ("ENTRY",)),
    (word_passes.bare_objects, ("ENTRY",)),
    (guards.refusals, ("REFUSED", "FROM_END", "MARK", "NUMBER", "THAN", "word")),
    (guards.loose_numbers, ("ENTRY",)),
    (guards.limiting_words, ("idle",)),
    (guards.elided_relations, ("NOT",)),
    (guards.telling_filler, NOUNS),
    (guards.unnamed_subjects, ("AND", "BUT")),
    (guards.unknown_owners, ("possessive",)),
    (guards.strangers, (*NOUNS, "determiner", "preposition", "be", "auxiliary", "pronoun", "idle")),
)
ATTACHING = ("determiner", "preposition", "possessive")
BEGIN_A_PREDICATE = ("be", "auxiliary", "NOT", "COMPARATIVE", "DIRECTION", "DIRECTLY", "NEXT", "AMOUNT")


def tokens_of(pieces: list[Piece], names: Names) -> list[Piece]:
    """Return the sentence's tokens. Raises `Unreadable` at a word that may change its sense in a way we do not know."""
    sentence = Sentence(pieces, names)
    for settle, kinds in PASSES:
        for at, piece in enumerate(pieces):  # a pass may merge this piece with those that follow
            if piece.kind in kinds:
                settle(sentence, at)
    return list(tokens_in(sentence))


def tokens_in(sentence: Sentence) -> Iterator[Piece]:
    for at, piece in enumerate(sentence.pieces):
        if not piece.is_filler:
            earlier, between = sentence.token_before(at), sentence.filler_before(at)
            piece.before = between[sentence.own_nouns(earlier, between) :]
            piece.after += sentence.filler_after(at)
            if earlier.key == "no":  # the verb of "paid no less"
                piece.before = earlier.before
            if link := link_between(sentence, earlier, between, piece):
                yield Piece(link, ())
            if piece.kind in ("AND", "COMMA") and is_before_a_verb(sentence, at):
                piece.kind += "_VERB"
            yield piece


def link_between(sentence: Sentence, earlier: Piece, between: Sequence[Piece], piece: Piece) -> str:
    """Return the token that the filler between two others stands for: "WHO", "WITH" or "AS_ONE"; or "", for a verb."""
    kinds = [each.kind for each in between]
    heads = min(len(leading_nouns(between)), 2) if earlier.kind in TERMS else 0
    if earlier.kind in (*TERMS, "COMMA") and kinds[heads : heads + 1] == ["relative"]:
        return "WHO"
    if earlier.kind not in TERMS or piece.kind not in TERMS:
        return ""
    if not between:
        return "AS_ONE"
    if all(is_attaching(sentence, before, each, piece) for before, each in pairwise([END, *piece.before])):
        return "WITH"
    has_a_verb = not any(each.kind == "be" for each in between)
    if has_a_verb and (joins_two_people(sentence, earlier, piece) or describes_another(sentence, earlier, piece)):
        verbs = " ".join(each.text for each in piece.before)
        raise Unreadable(f"we do not know what {quote(verbs)} says of two people")
    return ""


def joins_two_people(sentence: Sentence, subject: Piece, term: Piece) -> bool:
    """Return whether the verb is between two people, as in "Ana led the runner in red" but not "Ana wore red"."""
    lead = term.before
    if lead[0].kind == "possessive":  # "the fern's buyer gave Ana a ride"
        return sentence.is_a_person(term) and sentence.is_own_cue(lead[1], term)
    nouns = [noun for article, noun in pairwise(lead) if article.key == "the"]
    nouns += [noun for mark, noun in pairwise(term.after[:2]) if mark.kind == "possessive"]
    rest = lead[1:] if is_a_person(lead[0].key) else lead  # after the "drinker" of "the tea drinker"
    is_direct_object = any(verb.kind == "word" and article.key == "the" for verb, article in pairwise(rest[:2]))
    return (sentence.is_a_person(subject) or is_direct_object) and any(
        is_someone(sentence, each, subject) for each in nouns
    )


def describes_another(sentence: Sentence, subject: Piece, term: Piece) -> bool:
    """Return whether both are people, and one is only described: "the cat owner", or "the friend who has the cat"."""
    lead, trail = term.before, term.after[:1]
    is_first_described = is_a_doer(lead[0].key) and len(lead) > 1
    is_second_described = any(is_a_doer(noun.key) for noun in trail if not sentence.is_own_cue(noun, term)) or any(
        (article.key, noun.kind, relative.key) == ("the", "person", "who")
        for article, noun, relative in zip(lead[1:], lead[2:], lead[3:], strict=False)
    )
    if is_first_described:
        return is_second_described or sentence.is_a_person(term)
    return is_second_described and sentence.is_a_person(subject)


def is_someone(sentence: Sentence, noun: Piece, name: Piece) -> bool:
    """Return whether the noun is one for any person, or for those in the name's list."""
    if noun.kind == "person":
        return noun.key != "one" and not sentence.names.is_cue(noun.key)
    return sentence.is_own_cue(noun, name) and sentence.is_a_person(name)


def is_attaching(sentence: Sentence, before: Piece, filler: Piece, term: Piece) -> bool:
    """Return whether the filler can lead up to the term in one phrase: "in the room" can, and "drinks" cannot."""
    return filler.kind in (*ATTACHING, "person", "place") or (
        before.kind in ATTACHING and sentence.is_own_cue(filler, term)
    )


def is_before_a_verb(sentence: Sentence, at: int) -> bool:
    following = [piece for piece in sentence.pieces[at + 1 :] if piece.kind != "idle"]
    first, second = [*following, END, END][:2]
    if first.kind == "word":
        is_a_title = first.category is not None and second.kind == "ENTRY" and second.is_a_count  # "and room 12"
        return not (first.words[0].is_capitalized or is_a_title)
    return first.kind in BEGIN_A_PREDICATE and (first.kind, sentence[at].kind) != ("NOT", "COMMA")
