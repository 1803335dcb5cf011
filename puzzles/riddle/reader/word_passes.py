"""The scanner's passes that settle words whose part depends on their neighbors, and refuse those that stay in doubt."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ...errors import quote
from ..english.lexicon import SENSES, WORDS
from ..english.words import is_one_slip, keys_of, singular
from ..grid.plain_words import named
from .pieces import NOUNS, Piece, keys_in, leading_nouns
from .refusals import Unreadable
from .sentence import ABOUT_AN_ORDER, END, SEPARATORS, Sentence

GUARDED = [meant for (meant,) in sorted(WORDS["guarded"])]


def small_words(sentence: Sentence, at: int) -> None:
    """Settle "of", "no" and "left"."""
    before, piece, after = sentence[at - 1], sentence[at], sentence[at + 1]
    if piece.key == "of" and not at:
        piece.kind = "OF"
    elif piece.key == "no" and after.kind == "COMPARATIVE":
        piece.kind = "NOT"
    elif piece.key == "no" and after.key[:1].isdecimal():
        piece.kind = "idle"  # "No. 3"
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


def asides(sentence: Sentence, at: int) -> None:
    """Drop the commas around "however" and its like."""
    before, after = sentence[at - 1], sentence[at + 1]
    if {before.kind, after.kind} <= {"COMMA", "END"}:
        for comma in before, after:
            if comma is not END:
                comma.kind = "idle"


def doubles(sentence: Sentence, at: int) -> None:
    """Settle which list is meant by a name that is in several, by the words around it."""
    piece, grid = sentence[at], sentence.grid
    if len(piece.entries) == 1:
        return
    before, after = sentence.filler_before(at), leading_nouns(sentence.filler_after(at))[:3]
    if (earlier := sentence.token_before(at)).kind == "ENTRY":  # the first of those words are about that entry
        verbs = (index for index, (a, b) in enumerate(pairwise(before)) if a.kind == "be" and b.key == "the")
        before = before[max(sentence.own_nouns(earlier, before), *verbs, 0) :]

    def evidence(entry: str) -> tuple[bool, int, int]:
        """Return whether the category's whole name is beside it, how many of that name's words, and how many cues."""
        category = grid.set_index[entry]
        name = grid.categories[category].name
        cues = [singular(key) for key in keys_in((*before, *after)) if sentence.names.points_to(key, category)]
        is_titled = any(each.category == name for each in (*before[-2:], *after[:1]))
        return is_titled, sum(map(set(map(singular, keys_of(name))).__contains__, cues)), len(cues)

    strongest = max(map(evidence, piece.entries))
    best = [entry for entry in piece.entries if evidence(entry) == strongest]
    if not any(strongest) and sentence[at - 1].kind != "determiner":  # a name that stands alone is a person's
        best = [entry for entry in best if sentence.names.is_people(grid.set_index[entry])] or best
    if at:  # "the cat" is not Cat
        best = [entry for entry in best if grid.listed_as[entry] == piece.text] or best
    if len(best) > 1:
        lists = " and in ".join(grid.categories[grid.set_index[entry]].name for entry in best)
        reason = f"{quote(piece.text)} is in {lists}, and nothing says which is meant"
        raise Unreadable(reason, f"Write it as {' or '.join(named(grid, entry) for entry in best)}.")
    piece.entries = (best[0],)


def refusals(sentence: Sentence, at: int) -> None:
    """Refuse a word that may change what the sentence says, in a way that no pass has settled."""
    piece = sentence[at]
    if piece.key == "!" and sentence[at + 1] is END:
        piece.kind = "idle"
    elif piece.kind in ("REFUSED", "FROM_END", "MARK"):
        raise Unreadable(f"{quote(piece.text)} changes what it says, in a way that we do not read")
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


def strangers(sentence: Sentence, at: int) -> None:
    """Refuse a part of a list that names no entry, such as "Zed" in "Ana, Zed and Bo"."""
    if sentence[at - 1].kind not in SEPARATORS:
        return
    stretch, following = [sentence[at], *sentence.filler_after(at)], sentence.token_after(at)
    is_a_part = following.kind in SEPARATORS and following.kind not in ("EITHER", "NEITHER")
    if is_a_part and len(stretch) < len(sentence.pieces) and any(each.kind in NOUNS for each in stretch):
        raise Unreadable(f"{quote(' '.join(each.text for each in stretch))} names nothing in the lists")
