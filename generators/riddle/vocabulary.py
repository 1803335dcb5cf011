"""The clues that are true of an answer, and which of them have a direction."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import combinations, product
from operator import or_

from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.riddle import Clue, Layout
from puzzlesmith.puzzles.riddle.clues import in_order, pad_name
from puzzlesmith.puzzles.riddle.kinds import KINDS, SAYS_OF_PAD, table

from ..stream import Stream


@lru_cache(maxsize=256)
def has_direction(layout: Layout, kind: str) -> bool:
    """Return whether the kind names a compass point, or tells two turns of the layout apart.

    On a square, "row" does the latter.
    """
    rows = set(table(layout, kind))
    turned = ({tuple(image[pad] for pad in row) for row in rows} for image in layout.symmetries)
    return bool(KINDS[kind].heading) or any(image != rows for image in turned)


def is_directional(layout: Layout, clue: Clue) -> bool:
    """Return whether the clue names a pad, or is of a kind that has a direction."""
    if clue.needs_grid:
        return clue.kind in ("less_than", "less_by", "just_before") or any(map(is_pad_name, clue.operands))
    return is_pad_name(clue.of[-1]) or has_direction(layout, clue.kind)


def is_pad_name(operand: str) -> bool:
    return operand.startswith("#") and operand[1:].isdecimal()


@lru_cache(maxsize=256)
def informative_rows(layout: Layout, kind: str, sets: int) -> tuple[tuple[int, ...], ...]:
    """Return the tuples of pads for which a clue between blocks holds; none if it would hold for any blocks."""
    rows = [row for row in table(layout, kind) if len(set(row)) == len(row) or (kind == "same_pad" and sets > 1)]
    everything = len(layout) if KINDS[kind].arity == 1 else len(layout) * (len(layout) - (sets == 1))
    return () if KINDS[kind].arity < 3 and len(rows) >= everything else tuple(rows)


class Vocabulary:
    """The clues of some kinds that are true of one answer.

    A pad is an operand only in "same_pad" and "different_pad", and there always comes last.
    """

    def __init__(self, layout: Layout, answer: Answer, kinds: Sequence[str]) -> None:
        self.layout, self.answer, self.kinds = layout, answer, kinds
        self.pad_of = {name: pad for names in answer for pad, name in enumerate(names)}
        self.pad_of |= {pad_name(pad): pad for pad in range(len(layout))}

    def rows(self, kind: str) -> tuple[tuple[int, ...], ...]:
        """Return the tuples of pads from which a clue of this kind between blocks can be made."""
        return informative_rows(self.layout, kind, len(self.answer))

    def all_clues(self) -> list[Clue]:
        """Return every true clue, once each."""
        return list(dict.fromkeys(clue for kind in self.kinds for clue in self.of_kind(kind)))

    def of_kind(self, kind: str) -> Iterator[Clue]:
        """Yield the true clues of one kind, possibly with repeats."""
        answer = self.answer
        for row in table(self.layout, kind):
            if kind in SAYS_OF_PAD:
                yield from (Clue(kind, (names[row[0]], pad_name(row[1]))) for names in answer)
            for sets in product(answer, repeat=len(row)):
                names = tuple(block_set[pad] for block_set, pad in zip(sets, row, strict=True))
                if len(set(names)) == len(names) and not (kind == "different_pad" and sets[0] is sets[1]):
                    yield in_order(Clue(kind, names))

    def draw(self, kind: str, stream: Stream, near: Sequence[int] = (), *, of_pad: bool = False) -> Clue | None:
        """Return a random true clue, about one of the `near` pads if possible; or None if the kind has none.

        With `of_pad`, the clue relates a block to a pad.
        """
        rows = table(self.layout, kind) if of_pad else self.rows(kind)
        rows = tuple(row for row in rows if any(pad in near for pad in row)) or rows if near else rows
        if not rows:
            return None
        row = stream.choice(rows)
        if of_pad:
            return Clue(kind, (stream.choice(self.answer)[row[0]], pad_name(row[1])))
        sets = stream.shuffled(self.answer)[:2] if kind in SAYS_OF_PAD else [stream.choice(self.answer) for _ in row]
        return in_order(Clue(kind, tuple(names[pad] for names, pad in zip(sets, row, strict=True))))

    def holds(self, clue: Clue, pad_of: dict[str, int]) -> bool:
        """Return whether the clue is true when each operand is on the pad that `pad_of` gives."""
        points = self.layout.points
        return KINDS[clue.kind].holds(self.layout, *(points[pad_of[operand]] for operand in clue.of))

    def positions_in(self, rival: Answer) -> dict[str, int]:
        """Return each operand's pad in the rival."""
        return self.pad_of | {name: pad for names in rival for pad, name in enumerate(names)}

    def images(self) -> list[dict[str, int]]:
        """Return each operand's pad in each turn or reflection of the answer."""
        placed = [(name, pad) for names in self.answer for pad, name in enumerate(names)]
        return [self.pad_of | {name: image[pad] for name, pad in placed} for image in self.layout.symmetries[1:]]

    def ruled_out(self, clue: Clue, images: Sequence[dict[str, int]]) -> int:
        """Return a bit mask of the images in which the clue is false."""
        return sum(1 << index for index, image in enumerate(images) if not self.holds(clue, image))

    def symmetry_breakers(self, near: Sequence[int], stream: Stream) -> list[Clue]:
        """Return the fewest directional clues that tell the answer from its turns and reflections, or []."""
        images = self.images()
        choices = [(kind, True) for kind in self.kinds if kind in SAYS_OF_PAD]
        choices += [(kind, False) for kind in self.kinds if has_direction(self.layout, kind)]
        by_effect: dict[int, Clue] = {}
        for attempt in range(400 if choices and images else 0):
            kind, of_pad = stream.choice(choices)
            if clue := self.draw(kind, stream, near if attempt < 8 else (), of_pad=of_pad):
                by_effect.setdefault(self.ruled_out(clue, images), clue)
                for effects in combinations(by_effect, fewest_symmetry_breakers(self.layout, tuple(self.kinds))):
                    if union(effects) == (1 << len(images)) - 1:
                        return [by_effect[effect] for effect in effects]
        return []


def union(masks: Sequence[int]) -> int:
    return reduce(or_, masks, 0)


@lru_cache(maxsize=64)
def fewest_symmetry_breakers(layout: Layout, kinds: tuple[str, ...]) -> int:
    """Return how many directional clues the layout needs: two on a square, one on a row or an oblong."""
    names = tuple(f"block {pad}" for pad in range(len(layout)))
    vocabulary = Vocabulary(layout, (names,), kinds)
    images = vocabulary.images()
    clues = [clue for clue in vocabulary.all_clues() if is_directional(layout, clue)]
    effects = {vocabulary.ruled_out(clue, images) for clue in clues}
    all_images = (1 << len(images)) - 1
    return next((n for n in range(len(images) + 1) if all_images in map(union, combinations(effects, n))), 0)
