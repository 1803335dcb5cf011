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


def irredundant(
    bare: Riddle, words: Vocabulary, sparing: bool, near: Sequence[int], stream: Stream, budget: Budget
) -> Item:
    """Draw true clues until no rival is left, then prune. Those about the `near` pads are the way in."""
    layout, sets = bare.layout, len(bare.blocks)
    ways = [(kind, False) for kind in words.kinds if words.rows(kind) and (sets > 1 or kind not in SAYS_OF_PAD)]
    if layout.is_line and "at_end" in words.kinds:  # there a corner is an end, which is the better word
        ways = [way for way in ways if way[0] != "corner"]
    if len(words.kinds) == len(KINDS):  # on an irregular layout these take many words, so they must be asked for
        ways = [way for way in ways if way[0] not in ABOUT_THE_BOX or not KINDS[way[0]].misleading(layout)]
    if sparing:
        ways = [way for way in ways if not has_direction(layout, way[0])]
    ways = [way for way in ways for _ in range(WEIGHTS.get(way[0], USUAL_WEIGHT))]
    ways += [
        (kind, True)
        for kind in words.kinds
        if kind in SAYS_OF_PAD and not sparing
        for _ in range(1 + (kind == "same_pad"))
    ]

    def draw(pads: Sequence[int] = ()) -> Clue | None:
        kind, of_pad = stream.choice(ways)
        return words.draw(kind, stream, pads, of_pad=of_pad)

    drawn = [draw(near if index < 2 else ()) for index in range(2 * sets * len(layout) if ways else 0)]
    clues = list(dict.fromkeys(filter(None, [*(words.bearings(near, stream) if sparing else ()), *drawn])))
    with closing(RiddleRivals(replace(bare, clues=tuple(clues)), words.answer, budget)) as search:
        while rival := search.rival(range(len(clues)), ()):
            pad_of = words.positions_in(rival)
            moved = [pad for name, pad in words.pad_of.items() if pad_of[name] != pad]
            tries = (draw(moved if len(moved) < 5 else ()) for _ in range(40 if ways else 0))
            clue = next((clue for clue in tries if clue and not words.holds(clue, pad_of)), None)
            clues.append(clue or any_against(words, rival, stream))
            search.add(clues[-1])
        pruning = Pruning(replace(bare, clues=tuple(clues)), words.answer, search, range(len(clues)), ())
        pruning.prune()
        return pruning.certify()


def any_against(words: Vocabulary, rival: Answer, stream: Stream) -> Clue:
    """From the whole vocabulary, and without a direction if there is such a one."""
    pad_of = words.positions_in(rival)
    against = [clue for clue in words.every() if not words.holds(clue, pad_of)]
    if not against:
        raise cannot_fix(words, rival)
    # "Not next door to" is true of the same house, but misleads.
    against = [c for c in against if c.kind != "not_adjacent" or len({words.pad_of[o] for o in c.of}) > 1] or against
    return stream.choice([clue for clue in against if not is_directional(words.layout, clue)] or against)


def cannot_fix(words: Vocabulary, rival: Answer) -> RequestError:
    is_image = words.positions_in(rival) in words.images()
    why = "it from the same placement turned or reflected" if is_image else "some of its blocks apart"
    return RequestError(
        f"kinds: {', '.join(words.kinds)} cannot fix an answer on {words.layout.name or 'that layout'}:"
        f" even every true clue does not tell {why}. Add a kind such as same_pad"
    )


def fewest(bare: Riddle, words: Vocabulary, stream: Stream) -> Item:
    """Of the smallest sets, a random one of those with the fewest directional clues."""
    layout, sets = bare.layout, len(bare.blocks)
    size, directional, known = bounds(layout, sets, tuple(words.kinds))
    numbered = Vocabulary(layout, numbered_blocks(layout, sets), words.kinds)
    clues = stream.shuffled(numbered.every())
    try:
        with closing(hitting_sets(layout, numbered.answer, clues, known)) as search:
            found = search.find(size, directional)
    except OutOfBudget:
        raise too_large(layout, sets) from None
    assert found is not None
    name = {
        number: own
        for pair in zip(numbered.answer, words.answer, strict=True)
        for number, own in zip(*pair, strict=True)
    }
    chosen = tuple(Clue(clues[i].kind, tuple(name.get(each, each) for each in clues[i].of)) for i in found)
    riddle = replace(bare, clues=chosen)
    with closing(RiddleRivals(riddle, words.answer, Budget())) as rivals:
        pruning = Pruning(riddle, words.answer, rivals, range(len(chosen)), ())
        unique = pruning.prune()
        assert unique and len(pruning.kept) == size
        item = pruning.certify()
    vocabulary = {"kinds": list(words.kinds), "pads_in": [kind for kind in words.kinds if kind in SAYS_OF_PAD]}
    return replace(item, certificate=item.certificate | {"minimal": "fewest", "vocabulary": vocabulary})


@lru_cache(maxsize=64)
def has_no_rival(layout: Layout, sets: int, kinds: tuple[str, ...]) -> bool:
    """Whether every true clue of these kinds, all together, fixes an answer."""
    words = Vocabulary(layout, numbered_blocks(layout, sets), kinds)
    clues = words.every()
    with closing(RiddleRivals(Riddle(layout, words.answer, tuple(clues)), words.answer, Budget())) as search:
        return search.rival(range(len(clues)), ()) is None


def numbered_blocks(layout: Layout, sets: int) -> Answer:
    return tuple(tuple(f"{own}.{pad}" for pad in range(len(layout))) for own in range(sets))


def hitting_sets(layout: Layout, answer: Answer, clues: list[Clue], known: Sequence[Answer]) -> Fewest:
    limited = [position for position, clue in enumerate(clues) if is_directional(layout, clue)]
    return Fewest(Riddle(layout, answer, tuple(clues)), limited, known, Budget(propagations=FEWEST_BUDGET))


@lru_cache(maxsize=32)
def bounds(layout: Layout, sets: int, kinds: tuple[str, ...]) -> tuple[int, int, tuple[Answer, ...]]:
    """The fewest clues, the fewest directional ones among so many, and the rivals met on the way.

    Any answer is any other with its blocks renamed, so one proof serves every riddle of a layout.
    """
    words = Vocabulary(layout, numbered_blocks(layout, sets), kinds)
    if len(layout) * sets > 16:
        raise too_large(layout, sets)
    try:
        with closing(
            hitting_sets(layout, words.answer, words.every(), [*near_rivals(words.answer, layout.symmetries)])
        ) as search:
            if rival := search.search.rival(range(len(search.riddle.clues)), ()):
                raise cannot_fix(words, rival)
            size = next(size for size in count(1) if search.find(size, size) is not None)
            directional = next(most for most in count() if search.find(size, most) is not None)
            return size, directional, tuple(search.rivals)
    except OutOfBudget:
        raise too_large(layout, sets) from None


def too_large(layout: Layout, sets: int) -> RequestError:
    return RequestError(
        f"fewest: no proof is within reach for {len(layout) * sets} blocks;"
        " use about nine blocks or fewer, or leave --fewest out"
    )
