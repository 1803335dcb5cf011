"""Choosing clues that fix an answer: an irredundant set, or the fewest."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import count

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Layout, Riddle
from puzzlesmith.puzzles.riddle.kinds import KINDS, SAYS_OF_PAD
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.riddle.fewest import Fewest, near_rivals
from puzzlesmith.solvers.riddle.rivals import RiddleRivals

from ..item import Item
from ..pruning import Pruning
from ..stream import Stream
from .vocabulary import Vocabulary, has_direction, is_directional

# How often each kind is drawn. Denials say little, so a riddle of them is long, dull and slow to prove.
WEIGHTS = {"same_pad": 8, "adjacent": 8, "different_pad": 1, "not_adjacent": 1, "center": 1, "at_end": 2, "corner": 2}
USUAL_WEIGHT = 4
ABOUT_THE_BOX = ("corner", "center", "opposite")
FEWEST_BUDGET = 150_000_000


def choose_irredundant(
    bare: Riddle, vocabulary: Vocabulary, few_directions: bool, near: Sequence[int], stream: Stream, budget: Budget
) -> Item:
    """Draw true clues until no rival is left, prune them, and return the certified item.

    The first clues drawn are about the `near` pads, to give the player a place to start.
    """
    layout, sets = bare.layout, len(bare.blocks)
    weighted_kinds = [
        (kind, False) for kind in vocabulary.kinds if vocabulary.rows(kind) and (sets > 1 or kind not in SAYS_OF_PAD)
    ]
    if layout.is_line and "at_end" in vocabulary.kinds:  # there a corner is an end, which is the better word
        weighted_kinds = [entry for entry in weighted_kinds if entry[0] != "corner"]
    if layout.is_line and "different_pad" in vocabulary.kinds:  # and the same row is only another pad
        weighted_kinds = [entry for entry in weighted_kinds if entry[0] != "same_row"]
    if len(vocabulary.kinds) == len(KINDS):  # on an irregular layout these take many words, so they must be asked for
        weighted_kinds = [
            entry for entry in weighted_kinds if entry[0] not in ABOUT_THE_BOX or not KINDS[entry[0]].misleading(layout)
        ]
    if few_directions:
        weighted_kinds = [entry for entry in weighted_kinds if not has_direction(layout, entry[0])]
    weighted_kinds = [entry for entry in weighted_kinds for _ in range(WEIGHTS.get(entry[0], USUAL_WEIGHT))]
    weighted_kinds += [
        (kind, True)
        for kind in vocabulary.kinds
        if kind in SAYS_OF_PAD and not few_directions
        for _ in range(1 + (kind == "same_pad"))
    ]

    def draw(pads: Sequence[int] = ()) -> Clue | None:
        kind, of_pad = stream.choice(weighted_kinds)
        return vocabulary.draw(kind, stream, pads, of_pad=of_pad)

    drawn = [draw(near if index < 2 else ()) for index in range(2 * sets * len(layout) if weighted_kinds else 0)]
    clues = list(
        dict.fromkeys(filter(None, [*(vocabulary.symmetry_breakers(near, stream) if few_directions else ()), *drawn]))
    )
    with closing(RiddleRivals(replace(bare, clues=tuple(clues)), vocabulary.answer, budget)) as search:
        while rival := search.rival(range(len(clues)), ()):
            pad_of = vocabulary.positions_in(rival)
            moved = [pad for name, pad in vocabulary.pad_of.items() if pad_of[name] != pad]
            tries = (draw(moved if len(moved) < 5 else ()) for _ in range(40 if weighted_kinds else 0))
            clue = next((clue for clue in tries if clue and not vocabulary.holds(clue, pad_of)), None)
            clues.append(clue or clue_against(vocabulary, rival, stream))
            search.add(clues[-1])
        pruning = Pruning(replace(bare, clues=tuple(clues)), vocabulary.answer, search, range(len(clues)), ())
        pruning.prune()
        return pruning.certify()


def clue_against(vocabulary: Vocabulary, rival: Answer, stream: Stream) -> Clue:
    """Return a random clue of the vocabulary that rules out the rival, without a direction if possible."""
    pad_of = vocabulary.positions_in(rival)
    against = [clue for clue in vocabulary.all_clues() if not vocabulary.holds(clue, pad_of)]
    if not against:
        raise cannot_fix_error(vocabulary, rival)
    # "Not next door to" is true of the same house, but misleads.
    against = [
        c for c in against if c.kind != "not_adjacent" or len({vocabulary.pad_of[o] for o in c.of}) > 1
    ] or against
    return stream.choice([clue for clue in against if not is_directional(vocabulary.layout, clue)] or against)


def cannot_fix_error(vocabulary: Vocabulary, rival: Answer) -> RequestError:
    """Return the error for a vocabulary in which no true clue rules out this rival."""
    is_image = vocabulary.positions_in(rival) in vocabulary.images()
    why = "it from the same placement turned or reflected" if is_image else "some of its blocks apart"
    return RequestError(
        f"kinds: {', '.join(vocabulary.kinds)} cannot fix an answer on {vocabulary.layout.name or 'that layout'}:"
        f" even every true clue does not tell {why}. Add a kind such as same_pad"
    )


def choose_fewest(bare: Riddle, vocabulary: Vocabulary, stream: Stream) -> Item:
    """Return a certified item with the fewest clues: a random such set, of those with fewest directional clues."""
    layout, sets = bare.layout, len(bare.blocks)
    size, directional, known = fewest_counts(layout, sets, tuple(vocabulary.kinds))
    numbered = Vocabulary(layout, numbered_blocks(layout, sets), vocabulary.kinds)
    clues = stream.shuffled(numbered.all_clues())
    try:
        with closing(fewest_search(layout, numbered.answer, clues, known)) as search:
            found = search.find(size, directional)
    except OutOfBudget:
        raise too_large_error(layout, sets) from None
    assert found is not None
    name = {
        number: block
        for pair in zip(numbered.answer, vocabulary.answer, strict=True)
        for number, block in zip(*pair, strict=True)
    }
    chosen = tuple(Clue(clues[i].kind, tuple(name.get(each, each) for each in clues[i].of)) for i in found)
    riddle = replace(bare, clues=chosen)
    with closing(RiddleRivals(riddle, vocabulary.answer, Budget())) as rivals:
        pruning = Pruning(riddle, vocabulary.answer, rivals, range(len(chosen)), ())
        unique = pruning.prune()
        assert unique and len(pruning.kept) == size
        item = pruning.certify()
    stated = {"kinds": list(vocabulary.kinds), "pads_in": [kind for kind in vocabulary.kinds if kind in SAYS_OF_PAD]}
    return replace(item, certificate=item.certificate | {"minimal": "fewest", "vocabulary": stated})


@lru_cache(maxsize=64)
def has_no_rival(layout: Layout, sets: int, kinds: tuple[str, ...]) -> bool:
    """Return whether all the true clues of these kinds together fix an answer."""
    vocabulary = Vocabulary(layout, numbered_blocks(layout, sets), kinds)
    clues = vocabulary.all_clues()
    with closing(RiddleRivals(Riddle(layout, vocabulary.answer, tuple(clues)), vocabulary.answer, Budget())) as search:
        return search.rival(range(len(clues)), ()) is None


def numbered_blocks(layout: Layout, sets: int) -> Answer:
    """Return an answer whose blocks are named by their set and pad, such as "0.2"."""
    return tuple(tuple(f"{set_index}.{pad}" for pad in range(len(layout))) for set_index in range(sets))


def fewest_search(layout: Layout, answer: Answer, clues: list[Clue], known: Sequence[Answer]) -> Fewest:
    """Return a search for the smallest subsets of the clues that fix the answer, starting from `known` rivals."""
    limited = [position for position, clue in enumerate(clues) if is_directional(layout, clue)]
    return Fewest(Riddle(layout, answer, tuple(clues)), limited, known, Budget(propagations=FEWEST_BUDGET))


@lru_cache(maxsize=32)
def fewest_counts(layout: Layout, sets: int, kinds: tuple[str, ...]) -> tuple[int, int, tuple[Answer, ...]]:
    """Return the fewest clues that fix an answer, the fewest directional ones among so many, and the rivals found.

    Any answer is any other with its blocks renamed, so one proof serves every riddle of a layout.
    """
    vocabulary = Vocabulary(layout, numbered_blocks(layout, sets), kinds)
    if len(layout) * sets > 16:
        raise too_large_error(layout, sets)
    try:
        with closing(
            fewest_search(
                layout, vocabulary.answer, vocabulary.all_clues(), [*near_rivals(vocabulary.answer, layout.symmetries)]
            )
        ) as search:
            if rival := search.search.rival(range(len(search.riddle.clues)), ()):
                raise cannot_fix_error(vocabulary, rival)
            size = next(size for size in count(1) if search.find(size, size) is not None)
            directional = next(most for most in count() if search.find(size, most) is not None)
            return size, directional, tuple(search.rivals)
    except OutOfBudget:
        raise too_large_error(layout, sets) from None


def too_large_error(layout: Layout, sets: int) -> RequestError:
    """Return the error for a riddle that is too large to prove its clues the fewest."""
    return RequestError(
        f"fewest: no proof is within reach for {len(layout) * sets} blocks;"
        " use about nine blocks or fewer, or leave --fewest out"
    )
