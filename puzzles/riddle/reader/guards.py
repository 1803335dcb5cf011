"""The scanner's passes that refuse a sentence, where dropping a word as filler could change what it says."""

from __future__ import annotations

import re
from functools import lru_cache

from ...errors import quote
from ..english.lexicon import WORDS
from ..english.scales import COUNTED
from ..english.words import is_one_slip, singular
from .pieces import NOUNS, Piece
from .refusals import Unreadable
from .sentence import ABOUT_AN_ORDER, END, SEPARATORS, TERMS, Sentence

GUARDED = [meant for (meant,) in sorted(WORDS["guarded"])]
# What comes before a number that is an entry, and no count of what follows: "who is 30 drinks tea", "the 1988 costs".
BEFORE_AN_ENTRY = ("be", "NOT", "determiner", "preposition", "OR", "NOR", "EITHER")
OUTDOING = re.compile(r"out(?!fit|lin|doors|lets|ings|posts|laws)[a-z]{2,}(?:ed|s|an)")  # "outbid", "outwitted"


def unread(piece: Piece) -> Unreadable:
    return Unreadable(f"{quote(piece.text)} changes what it says, in a way that we do not read")


def loose_numbers(sentence: Sentence, at: int) -> None:
    """Refuse a number that only happens to be an entry: "two runners", "ate 7 cookies", "the 1990s", "by Monday"."""
    before, piece, after = sentence[at - 1], sentence[at], sentence[at + 1]
    if piece.quantity is None or not (categories := sentence.categories_of(piece)):
        return
    if before.key == "by" or after.key in ("s", "extra", "off") or (before.kind == "RANK" and piece.is_a_count):
        raise Unreadable(f"{quote(piece.text)} is in a list, but here it seems to be a limit or an amount")
    if piece.is_a_count and not sentence.is_own_cue(after, piece):
        is_spelled = piece.key.isalpha()
        is_plural = after.kind in NOUNS and (singular(after.key) != after.key or after.key == "people")
        is_a_total = sentence.grid.axes[sentence.grid.categories[categories[0]].name].scale.measure in COUNTED
        is_introduced = before.kind in BEFORE_AN_ENTRY or sentence.is_own_cue(before, piece)
        if (is_spelled and after.key == "of") or (is_plural and not is_introduced and (is_spelled or not is_a_total)):
            raise Unreadable(f"{quote(f'{piece.text} {after.text}')} is a count, and we do not read those")


def limiting_words(sentence: Sentence, at: int) -> None:
    """Refuse the "only" of "only Ana is older than Bo", and the "too" of "too poor for the orchid"."""
    piece, following = sentence[at], sentence.token_after(at)
    if piece.key == "only" and any(each.kind in ABOUT_AN_ORDER for each in sentence.pieces):
        if sentence[at - 1].kind != "relative" and following.kind != "AMOUNT":
            raise unread(piece)
    elif piece.key == "too" and sentence[at + 1].kind == "word":
        raise unread(piece)


def elided_relations(sentence: Sentence, at: int) -> None:
    """Refuse "next to Bea but not the pilot", whose "not" may or may not be about being next to."""
    has_no_verb = sentence[at].key == "not" and sentence[at - 1].kind in ("BUT", "AND", "COMMA")
    if has_no_verb and sentence.token_after(at).kind in TERMS and sentence.has_before(at, *ABOUT_AN_ORDER[:4]):
        raise Unreadable('it is not clear what its "not" denies', "Write it as two clues.")


def telling_filler(sentence: Sentence, at: int) -> None:
    """Refuse "outbid", "Ana's friend", and "in the morning" where a list has times."""
    piece = sentence[at]
    has_times = any(axis.scale.measure == "time" for axis in sentence.grid.axes.values())
    is_a_friend = singular(piece.key) == "friend" and sentence[at - 1].kind == "possessive"
    is_a_period = has_times and (piece.key,) in WORDS["periods"]
    if (is_a_friend or is_a_period or OUTDOING.fullmatch(piece.key)) and not sentence.names.is_cue(piece.key):
        raise unread(piece)


def refusals(sentence: Sentence, at: int) -> None:
    """Refuse a word that may change what the sentence says, in a way that no pass has settled."""
    piece = sentence[at]
    if piece.key == "!" and sentence[at + 1] is END:
        piece.kind = "idle"
    elif piece.key == "?":
        raise Unreadable("it is a question that supposes something", "Make that a clue, or leave the question out.")
    elif piece.kind in ("REFUSED", "FROM_END", "MARK"):
        raise unread(piece)
    elif piece.kind == "NUMBER":
        raise Unreadable(f"{quote(piece.text)} is in no list, and is no difference between two entries")
    elif piece.kind == "THAN" and not sentence.has_before(at, "COMPARATIVE"):
        word = next(
            (each.key for each in reversed(sentence.pieces[:at]) if each.key.endswith("er")), sentence[at - 1].key
        )
        ordered = next((axis.name for axis in sentence.grid.axes.values() if axis.scale.values), "ages")
        advice = f'Add a line such as: "{word}" means higher in {ordered}.'
        raise Unreadable(f"we do not know which way {quote(word)} points", advice)
    elif piece.kind == "word" and (meant := slip_for(piece.key)):
        is_a_name = at > 0 and piece.words[0].is_capitalized
        if not (is_a_name or sentence.names.is_cue(piece.key)):
            raise Unreadable(f"{quote(piece.text)} may be a slip for {quote(meant)}")


@lru_cache(maxsize=4096)
def slip_for(typed: str) -> str:
    """Return the word that matters from which this one is one slip away, or "". Only a swap counts in the shortest."""
    if (typed,) in WORDS["innocent"]:
        return ""
    near = (meant for meant in GUARDED if typed[0] == meant[0] and (len(meant) > 3 or sorted(typed) == sorted(meant)))
    return next((meant for meant in near if is_one_slip(typed, meant, may_differ_in_a_letter=len(meant) > 5)), "")


def unnamed_subjects(sentence: Sentence, at: int) -> None:
    """Refuse "Ana has the fern and the girl paid $4", or "… and Zed paid $4", whose second subject is no entry."""
    earlier, later = (
        [each.kind for each in half if not each.is_filler and each.kind != "COMMA"]
        for half in (sentence.pieces[:at], sentence.pieces[at + 1 :])
    )
    if sum(kind in TERMS for kind in earlier) < 2 or set(earlier) - {*TERMS, "NOT"} or set(later) - {*TERMS, "NOT"}:
        return
    has_article = sentence[at + 1].kind == "determiner" and sentence[at + 1].key in ("the", "a", "an")
    noun, following = sentence[at + 1 + has_article], sentence[at + 2 + has_article]
    is_anyone = noun.kind == "person" or noun.key in ("someone", "somebody")
    is_a_subject = is_anyone or (noun.kind == "word" and (has_article or noun.words[0].is_capitalized))
    is_its_own = any(sentence.is_own_cue(noun, each) for each in sentence.pieces[at:])  # "and the pot is red"
    if is_a_subject and not is_its_own and following.kind in ("word", "be", "auxiliary", "NOT"):
        raise Unreadable(f"{quote(noun.text)} names nothing in the lists")


def unknown_owners(sentence: Sentence, at: int) -> None:
    """Refuse "Zed's fern", where no list has a Zed and the story names none."""
    owner = sentence[at - 1]
    is_a_name = owner.kind == "word" and owner.words[0].is_capitalized and owner.category is None
    is_known = owner.key in sentence.names.story_words or sentence.names.is_cue(owner.key)
    if is_a_name and not is_known and sentence[at - 2].kind != "ENTRY" and sentence[at + 1].kind == "ENTRY":
        raise Unreadable(f"{quote(owner.text)} names nothing in the lists")


def strangers(sentence: Sentence, at: int) -> None:
    """Refuse a part of a list that names no entry, such as "Zed" in "Ana, Zed and Bo"."""
    if sentence[at - 1].kind not in SEPARATORS:
        return
    stretch, following = [sentence[at], *sentence.filler_after(at)], sentence.token_after(at)
    is_a_part = following.kind in SEPARATORS and following.kind not in ("EITHER", "NEITHER")
    if is_a_part and len(stretch) < len(sentence.pieces) and any(each.kind in NOUNS for each in stretch):
        raise Unreadable(f"{quote(' '.join(each.text for each in stretch))} names nothing in the lists")
