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
    """Whether it names a compass point, or tells apart two turns of the layout, as "row" does on a square."""
    rows = set(table(layout, kind))
    turned = ({tuple(image[pad] for pad in row) for row in rows} for image in layout.symmetries)
    return bool(KINDS[kind].heading) or any(image != rows for image in turned)


def is_directional(layout: Layout, clue: Clue) -> bool:
    return (clue.of[-1].startswith("#") and clue.of[-1][1:].isdecimal()) or has_direction(layout, clue.kind)


@lru_cache(maxsize=256)
def telling_rows(layout: Layout, kind: str, sets: int) -> tuple[tuple[int, ...], ...]:
    """The pads of which a clue between blocks may be made; none if it would be true of any blocks."""
    rows = [row for row in table(layout, kind) if len(set(row)) == len(row) or (kind == "same_pad" and sets > 1)]
    everything = len(layout) if KINDS[kind].arity == 1 else len(layout) * (len(layout) - (sets == 1))
    return () if KINDS[kind].arity < 3 and len(rows) >= everything else tuple(rows)


class Vocabulary:
    """A pad is an operand only in "same_pad" and "different_pad", and there always comes last."""

    def __init__(self, layout: Layout, answer: Answer, kinds: Sequence[str]) -> None:
        self.layout, self.answer, self.kinds = layout, answer, kinds
        self.pad_of = {name: pad for names in answer for pad, name in enumerate(names)}
        self.pad_of |= {pad_name(pad): pad for pad in range(len(layout))}

    def rows(self, kind: str) -> tuple[tuple[int, ...], ...]:
        return telling_rows(self.layout, kind, len(self.answer))

    def every(self) -> list[Clue]:
        return list(dict.fromkeys(clue for kind in self.kinds for clue in self.of_kind(kind)))

    def of_kind(self, kind: str) -> Iterator[Clue]:
        answer = self.answer
        for row in table(self.layout, kind):
            if kind in SAYS_OF_PAD:
                yield from (Clue(kind, (names[row[0]], pad_name(row[1]))) for names in answer)
            for sets in product(answer, repeat=len(row)):
                names = tuple(own[pad] for own, pad in zip(sets, row, strict=True))
                if len(set(names)) == len(names) and not (kind == "different_pad" and sets[0] is sets[1]):
                    yield in_order(Clue(kind, names))

    def draw(self, kind: str, stream: Stream, near: Sequence[int] = (), *, of_pad: bool = False) -> Clue | None:
        """A random true clue, about one of the `near` pads if it can be."""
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
        points = self.layout.points
        return KINDS[clue.kind].holds(self.layout, *(points[pad_of[operand]] for operand in clue.of))

    def positions_in(self, rival: Answer) -> dict[str, int]:
        return self.pad_of | {name: pad for names in rival for pad, name in enumerate(names)}

    def images(self) -> list[dict[str, int]]:
        """Each operand's pad once the answer is turned or reflected."""
        placed = [(name, pad) for names in self.answer for pad, name in enumerate(names)]
        return [self.pad_of | {name: image[pad] for name, pad in placed} for image in self.layout.symmetries[1:]]

    def ruled_out(self, clue: Clue, images: Sequence[dict[str, int]]) -> int:
        """Those of the images in which the clue is false, as a bit mask."""
        return sum(1 << index for index, image in enumerate(images) if not self.holds(clue, image))

    def bearings(self, near: Sequence[int], stream: Stream) -> list[Clue]:
        """As few directional clues as tell the answer from all its turns and reflections."""
        images = self.images()
        ways = [(kind, True) for kind in self.kinds if kind in SAYS_OF_PAD]
        ways += [(kind, False) for kind in self.kinds if has_direction(self.layout, kind)]
        by_effect: dict[int, Clue] = {}
        for attempt in range(400 if ways and images else 0):
            kind, of_pad = stream.choice(ways)
            if clue := self.draw(kind, stream, near if attempt < 8 else (), of_pad=of_pad):
                by_effect.setdefault(self.ruled_out(clue, images), clue)
                for some in combinations(by_effect, fewest_bearings(self.layout, tuple(self.kinds))):
                    if union(some) == (1 << len(images)) - 1:
                        return [by_effect[effect] for effect in some]
        return []


def union(masks: Sequence[int]) -> int:
    return reduce(or_, masks, 0)


@lru_cache(maxsize=64)
def fewest_bearings(layout: Layout, kinds: tuple[str, ...]) -> int:
    """How many directional clues the layout needs: two on a square, one on a row or an oblong."""
    names = tuple(f"block {pad}" for pad in range(len(layout)))
    words = Vocabulary(layout, (names,), kinds)
    images = words.images()
    clues = [clue for clue in words.every() if is_directional(layout, clue)]
    effects = {words.ruled_out(clue, images) for clue in clues}
    whole = (1 << len(images)) - 1
    return next((n for n in range(len(images) + 1) if whole in map(union, combinations(effects, n))), 0)
