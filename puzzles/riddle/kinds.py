"""Every kind of clue, defined once: a predicate on pads, and its sentences.

The checker, both engines, the generator, the writer of sentences and their parser all work from this table.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

from .layouts import Layout, Point

VOICES = ("cryptic", "plain", "everyday")
GAPS = ", gap or no gap"
BOX = "the smallest rectangle that holds every"


@dataclass(frozen=True)
class Kind:
    """A kind of clue. `holds` takes the layout and each operand's point.

    A phrase is what follows its subject, which is the operand that it does not mention. `says` has phrases
    by voice, parted by "|". `says_of_line` replaces them on one unbroken row, where fewer words are exact.
    `says_exactly` replaces them on a layout where they are `misleading`: where a player could fairly take them to
    mean other pads.
    `said_before` are phrases for one row that we no longer write, and still read.
    `unordered` are two operands that may swap, and `heading` is the way from the first to the second.
    """

    name: str
    arity: int
    holds: Callable[..., bool]
    says: Mapping[str, str]
    says_of_line: Mapping[str, str] = field(default_factory=dict)
    unordered: tuple[int, int] | None = None
    heading: Point | None = None
    misleading: Callable[[Layout], bool] = lambda layout: False
    says_exactly: Mapping[str, str] = field(default_factory=dict)
    said_before: Mapping[str, str] = field(default_factory=dict)


def apart(a: Point, b: Point) -> tuple[int, int]:
    return abs(a[0] - b[0]), abs(a[1] - b[1])


def beside(a: Point, b: Point) -> bool:
    return sum(apart(a, b)) == 1


def half_turned(layout: Layout, a: Point) -> Point:
    return layout.width - 1 - a[0], layout.height - 1 - a[1]


def between(_: Layout, a: Point, b: Point, c: Point) -> bool:
    in_line = a[0] == b[0] == c[0] or a[1] == b[1] == c[1]
    return in_line and (a < b < c or c < b < a)


def has_gap_in_a_row(layout: Layout) -> bool:
    return any("." in row.strip(".") for row in layout.rows)


def has_gap_in_a_column(layout: Layout) -> bool:
    return any("." in "".join(column).strip(".") for column in zip(*layout.rows, strict=True))


def is_lopsided(layout: Layout) -> bool:
    """Return whether a half turn changes the pattern, so that it has no one center."""
    return {half_turned(layout, point) for point in layout.points} != set(layout.points)


def has_other_corners(layout: Layout) -> bool:
    """Return whether its own corners, the pads with two neighboring sides bare, are not its bounding box's."""
    pads = set(layout.points)
    bare = {(x, y) for x, y in pads if not {(x - 1, y), (x + 1, y)} <= pads and not {(x, y - 1), (x, y + 1)} <= pads}
    return bare != {(x, y) for x in (0, layout.width - 1) for y in (0, layout.height - 1)}


def ending(says: Mapping[str, str], words: str) -> dict[str, str]:
    """Return the phrases, each with these words after it."""
    return {voice: "|".join(phrase + words for phrase in phrases.split("|")) for voice, phrases in says.items()}


def compass(name: str, heading: Point, toward: str, back: str, line: str, *, direct: bool) -> Kind:
    """Return a kind that has a direction. It may be said of either operand."""

    def holds(_: Layout, a: Point, b: Point) -> bool:
        steps = sum(apart(a, b))
        return b == (a[0] + steps * heading[0], a[1] + steps * heading[1]) and (steps == 1 if direct else steps > 0)

    def both(phrase: str, one: str = toward, other: str = back) -> str:
        return f"{phrase.format(way=one, it='{1}')}|{phrase.format(way=other, it='{0}')}"

    if direct:
        says = {
            "cryptic": both("waits a single step {way} of {it}"),
            "plain": both("is exactly one step {way} of {it}"),
            "everyday": both("lives exactly one house {way} of {it}"),
        }
        of_line = {"everyday": both("lives immediately to the {way} of {it}", "left", "right")}
    else:
        says = {
            "cryptic": both("lies somewhere due {way} of {it}"),
            "plain": both(f"is in the same {line} as {{it}}, but further {{way}}"),
            "everyday": both(f"lives in the same {line} as {{it}}, but further {{way}}"),
        }
        of_line = {
            "cryptic": both("lies somewhere to the {way} of {it}"),
            "plain": both("is somewhere {way} of {it}"),
            "everyday": both("lives somewhere to the {way} of {it}", "left", "right"),
        }
    return Kind(
        name,
        2,
        holds,
        says,
        of_line if line == "row" else {},
        heading=heading,
        misleading=has_gap_in_a_row if line == "row" else has_gap_in_a_column,
        says_exactly=ending(says, ", with no gap between" if direct else GAPS),
    )


def voices(cryptic: str, plain: str, everyday: str) -> dict[str, str]:
    return dict(zip(VOICES, (cryptic, plain, everyday), strict=True))


def in_line(name: str, line: str, has_gap: Callable[[Layout], bool], holds: Callable[..., bool]) -> Kind:
    says = voices(
        f"stands elsewhere in the same {line} as {{1}}",
        f"is elsewhere in the same {line} as {{1}}",
        f"lives in another house in the same {line} as {{1}}",
    )
    of_line = voices(
        "keeps to a different pad from {1}", "is on a different pad from {1}", "does not live in the same house as {1}"
    )
    return Kind(
        name,
        2,
        holds,
        says,
        of_line if name == "same_row" else {},
        PAIR,
        misleading=has_gap,
        says_exactly=ending(says, GAPS),
    )


PAIR = (0, 1)
BETWEEN = voices(
    "comes somewhere between {0} and {2} along one row or column",
    "is somewhere between {0} and {2} in one row or column",
    "lives somewhere between {0} and {2} in one row or column",
)
ALL = (
    Kind(
        "same_pad",
        2,
        lambda _, a, b: a == b,
        voices("shares a pad with {1}", "is on the same pad as {1}", "lives in the same house as {1}"),
        unordered=PAIR,
    ),
    Kind(
        "different_pad",
        2,
        lambda _, a, b: a != b,
        voices("will not share a pad with {1}", "is not on the same pad as {1}", "lives in a different house from {1}"),
        unordered=PAIR,
    ),
    compass("directly_west_of", (1, 0), "west", "east", "row", direct=True),
    compass("directly_north_of", (0, 1), "north", "south", "column", direct=True),
    compass("west_of", (1, 0), "west", "east", "row", direct=False),
    compass("north_of", (0, 1), "north", "south", "column", direct=False),
    Kind(
        "adjacent",
        2,
        lambda _, a, b: beside(a, b),
        voices(
            "lies edge to edge with {1}|shares an edge with {1}",
            "shares a side with {1}",
            "lives in a house that shares a wall with the house of {1}",
        ),
        voices(
            "stands shoulder to shoulder with {1}|stands right beside {1}, on one side or the other",
            "is next to {1} on one side or the other",
            "lives next door, on one side or the other, to {1}",
        ),
        PAIR,
    ),
    Kind(
        "not_adjacent",
        2,
        lambda _, a, b: not beside(a, b),
        voices(
            "will share no edge with {1}",
            "does not share a side with {1}",
            "lives in a house that shares no wall with the house of {1}",
        ),
        voices(
            "will not stand shoulder to shoulder with {1}",
            "is not next to {1} on either side",
            "does not live next door to {1}",
        ),
        PAIR,
    ),
    Kind(
        "diagonal",
        2,
        lambda _, a, b: apart(a, b) == (1, 1),
        voices(
            "has only a corner in common with {1}",
            "touches {1} only at a corner",
            "lives in a house that touches the house of {1} only at a corner",
        ),
        unordered=PAIR,
    ),
    Kind(
        "opposite",
        2,
        lambda layout, a, b: a != b == half_turned(layout, a),
        voices(
            "would trade places with {1} if the floor turned half round",
            "is exactly opposite {1} through the center of the pattern",
            "lives exactly opposite {1} through the center of the map",
        ),
        voices(
            "would trade places with {1} if the row were reversed",
            "would swap places with {1} if the row were reversed",
            "lives as far from one end of the street as {1} does from the other",
        ),
        PAIR,
        said_before={"everyday": "would swap houses with {1} if the street were reversed"},
        misleading=is_lopsided,
        says_exactly=voices(
            f"lies exactly opposite {{1}} through the center of {BOX} pad",
            f"is exactly opposite {{1}} through the center of {BOX} pad",
            f"lives exactly opposite {{1}} through the center of {BOX} house",
        ),
    ),
    in_line("same_row", "east-west row", has_gap_in_a_row, lambda _, a, b: a != b and a[1] == b[1]),
    in_line("same_column", "north-south column", has_gap_in_a_column, lambda _, a, b: a != b and a[0] == b[0]),
    Kind(
        "between",
        3,
        between,
        BETWEEN,
        voices(
            "comes somewhere between {0} and {2}, in one order or the other",
            "is somewhere between {0} and {2}, in either order",
            "lives somewhere between {0} and {2}, in either order",
        ),
        (0, 2),
        misleading=lambda layout: has_gap_in_a_row(layout) or has_gap_in_a_column(layout),
        says_exactly=ending(BETWEEN, GAPS),
    ),
    Kind(
        "at_end",
        1,
        lambda layout, a: sum(beside(a, other) for other in layout.points) == 1,
        voices(
            "rests on a pad that shares an edge with just one other",
            "is on a pad that shares a side with only one other",
            "lives in a house that shares a wall with only one other",
        ),
        voices(
            "guards one of the two ends", "is at one end or the other", "lives at one end of the street or the other"
        ),
    ),
    Kind(
        "corner",
        1,
        lambda layout, a: a[0] in (0, layout.width - 1) and a[1] in (0, layout.height - 1),
        voices("keeps to a corner of the pattern", "is in a corner of the pattern", "lives in a corner of the map"),
        voices("keeps to an outermost pad", "is on an outermost pad", "lives in an outermost house"),
        misleading=has_other_corners,
        says_exactly=voices(
            f"keeps to a corner of {BOX} pad", f"is in a corner of {BOX} pad", f"lives in a corner of {BOX} house"
        ),
    ),
    Kind(
        "center",
        1,
        lambda layout, a: a == half_turned(layout, a),
        voices("holds the very center", "is at the exact center", "lives in the middle house"),
        misleading=is_lopsided,
        says_exactly=voices(
            f"holds the very center of {BOX} pad",
            f"is at the exact center of {BOX} pad",
            f"lives at the exact center of {BOX} house",
        ),
    ),
)
KINDS = {kind.name: kind for kind in ALL}

# How the two kinds that can compare a block with a pad are said when they do.
SAYS_OF_PAD = {
    "same_pad": voices("rests on {1}", "is on {1}", "lives in {1}"),
    "different_pad": voices("will not rest on {1}", "is not on {1}", "does not live in {1}"),
}


@lru_cache(maxsize=256)
def table(layout: Layout, kind: str) -> tuple[tuple[int, ...], ...]:
    """Return every tuple of pads of which the kind holds."""
    holds, points = KINDS[kind].holds, layout.points
    every = product(range(len(points)), repeat=KINDS[kind].arity)
    return tuple(pads for pads in every if holds(layout, *(points[pad] for pad in pads)))
