"""The scanner's pass that settles which list is meant by a name that is in several."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ...errors import quote
from ..english.words import keys_of, singular
from ..grid.plain_words import named
from .pieces import Piece, keys_in, leading_nouns
from .refusals import Unreadable
from .sentence import Sentence

# The words of a phrase reach past these: "Al's car is neither red nor white".
SEEN_THROUGH = ("NOT", "NEITHER", "EITHER")


def doubles(sentence: Sentence, at: int) -> None:
    piece, grid = sentence[at], sentence.grid
    if len(piece.entries) == 1:
        return
    before, after = lead_of(sentence, at), leading_nouns(sentence.filler_after(at))[:3]
    strengths = {entry: evidence(sentence, entry, before, after) for entry in piece.entries}
    best = [entry for entry, own in strengths.items() if own == max(strengths.values())]
    if not any(strengths[best[0]]):
        if sentence[at - 1].kind in ("OR", "NOR") and sentence[at - 2].kind == "ENTRY":  # "red or white"
            best = [
                entry for entry in best if grid.set_index[entry] in sentence.categories_of(sentence[at - 2])
            ] or best
        elif sentence[at - 1].kind != "determiner":  # a name that stands alone is a person's
            best = [entry for entry in best if sentence.names.is_people(grid.set_index[entry])] or best
    if at:  # "the cat" is not Cat
        best = [entry for entry in best if grid.listed_as[entry] == piece.text] or best
    if len(best) > 1:
        lists = " and in ".join(grid.categories[grid.set_index[entry]].name for entry in best)
        reason = f"{quote(piece.text)} is in {lists}, and nothing says which is meant"
        raise Unreadable(reason, f"Write it as {' or '.join(named(grid, entry) for entry in best)}.")
    piece.entries = (best[0],)


def lead_of(sentence: Sentence, at: int) -> list[Piece]:
    """Return the filler that leads up to the name, without the words that are about the entry before it."""
    before = sentence.filler_before(at)
    while (earlier := sentence[at - 1 - len(before)]).kind in SEEN_THROUGH:
        before = [*sentence.filler_before(at - 1 - len(before)), earlier, *before]
    if earlier.kind != "ENTRY":
        return before
    verbs = (index for index, (a, b) in enumerate(pairwise(before)) if a.kind == "be" and b.key == "the")
    return before[max(sentence.own_nouns(earlier, before), *verbs, 0) :]


def evidence(sentence: Sentence, entry: str, before: Sequence[Piece], after: Sequence[Piece]) -> tuple[bool, int, int]:
    """Return whether its category's name is beside the entry, how many of that name's words, and how many cues."""
    category = sentence.grid.set_index[entry]
    name = sentence.grid.categories[category].name
    cues = [singular(key) for key in keys_in((*before, *after)) if sentence.names.points_to(key, category)]
    is_titled = any(each.category == name for each in (*before[-2:], *after[:1]))
    return is_titled, sum(map(set(map(singular, keys_of(name))).__contains__, cues)), len(cues)
