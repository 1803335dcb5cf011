"""Where a panel's starts and ends go, from the words that name them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.boards import Board, geometry_of
from puzzlesmith.puzzles.witness.symmetry import mirror_table

from ..stream import Stream

# As shares of the board's width and height.
CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}
MIDDLES = {"top": (0.5, 0), "bottom": (0.5, 1), "left": (0, 0.5), "right": (1, 0.5)}
POINTS = CORNERS | MIDDLES | {"center": (0.5, 0.5)}
WORDS = (*POINTS, "corner", "middle", "border")
FARTHEST_SHARE = 0.6  # of ends that could go in several places


@lru_cache(maxsize=256)
def spots_named(board: Board, word: str) -> tuple[int, ...]:
    """Return the spots that a word or a place allows. Raises `RequestError` if the board has none."""
    geometry, is_pillar = geometry_of(board), isinstance(board, Grid) and board.pillar
    if word == "border":
        return geometry.border
    if word in ("corner", "middle"):
        names = CORNERS if word == "corner" else ("top", "bottom") if is_pillar else MIDDLES
        return tuple(sorted({spot for name in names for spot in spots_named(board, name)}))
    edges = [edge for edge in geometry.edges if edge not in geometry.missing]
    track = sorted({*edges, *(node for edge in edges for node in geometry.ends[edge])})
    if word in POINTS:
        on_border = {*geometry.border, *(edge for edge in edges if len(geometry.inner_flanks[edge]) < 2)}
        takes_edges = word not in CORNERS and isinstance(board, Grid)
        spots = [s for s in track if (s in on_border or word == "center") and (takes_edges or not geometry.is_edge(s))]
        return (nearest(board, spots, POINTS[word]),)
    if geometry.spot.get(word) not in track:
        raise RequestError(f"{word} is not a node or an edge of the board; an edge's place has one odd number")
    return (geometry.spot[word],)


def nearest(board: Board, spots: Sequence[int], shares: tuple[float, float]) -> int:
    """Return the spot that is nearest to a point, which is given as shares of the board's width and height."""
    points = geometry_of(board).points
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    if isinstance(board, Grid) and board.pillar:
        right, shares = board.columns, (shares[0] % 1, shares[1])
    target = left + shares[0] * (right - left), top + shares[1] * (bottom - top)
    return min(spots, key=lambda spot: math.dist(points[spot], target))


def placed(
    board: Board, symmetry: str | None, words: tuple[Sequence[str], Sequence[str]], given: Panel | None, stream: Stream
) -> tuple[list[int], list[int]] | None:
    """Return the starts and the ends, with any twins; or None if these words leave some tip no place of its own.

    The tips of a `given` panel stay, and each takes up a word that allows it.
    """
    mirror = mirror_table(board, symmetry) if symmetry else None
    starts, ends = (list(given.start_spots), list(given.end_spots)) if given else ([], [])
    wanted = [
        (spots, tips)
        for own, tips in zip(words, (starts, ends), strict=True)
        for spots in unmatched([spots_named(board, word) for word in own], tips)
    ]
    for spots, tips in sorted(wanted, key=lambda pair: len(pair[0])):
        free = [spot for spot in spots if spot not in starts + ends and not (mirror and mirror[spot] == spot)]
        if not free:
            return None
        spot = apart_from(board, free, starts if tips is ends else ends, stream)
        tips += [spot, mirror[spot]] if mirror else [spot]
    return starts, ends


def unmatched(choices: list[tuple[int, ...]], tips: Sequence[int]) -> list[tuple[int, ...]]:
    """Return the choices that are left once each tip has taken the narrowest that allows it."""
    left = sorted(choices, key=len)
    for tip in tips:
        if taken := next((spots for spots in left if tip in spots), None):
            left.remove(taken)
    return left


def apart_from(board: Board, spots: list[int], others: Sequence[int], stream: Stream) -> int:
    """Return one of the spots, often the farthest from the others, and beside one only if none is not."""
    if len(spots) == 1:
        return spots[0]
    geometry, shuffled = geometry_of(board), stream.shuffled(spots)
    if others and stream.chance(FARTHEST_SHARE) and len(spots) <= len(CORNERS):
        return max(shuffled, key=lambda spot: min(math.dist(geometry.points[spot], geometry.points[o]) for o in others))
    beside = {
        near for other in others for spot in geometry.touching[other] for near in (spot, *geometry.touching[spot])
    }
    return next((spot for spot in shuffled if spot not in beside), shuffled[0])


def could_cover_every_node(board: Board, starts: Sequence[int], ends: Sequence[int]) -> bool:
    """Return False if the numbers forbid it: a line's nodes alternate, as the squares of a chessboard do."""
    if not isinstance(board, Grid) or (board.pillar and board.width % 2):
        return True
    geometry = geometry_of(board)

    def shade(node: int) -> int:
        return 1 if sum(geometry.points[node]) % 4 else -1

    def shades(tips: Sequence[int]) -> set[int]:
        return {shade(node) for tip in tips for node in geometry.ends.get(tip, (tip,))}

    surplus = sum(map(shade, geometry.joined_nodes))
    return any(first + last == 2 * surplus for first in shades(starts) for last in shades(ends))
