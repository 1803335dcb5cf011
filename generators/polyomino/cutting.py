"""Cutting a board into pieces, at random."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.polyomino.pieces import MAX_PIECES, all_of_size
from puzzlesmith.puzzles.shapes import Square, area_of, orientations
from puzzlesmith.solvers.budget import PYTHON_STEP, Budget, OutOfBudget
from puzzlesmith.solvers.polyomino.placements import Game, kinds_of
from puzzlesmith.solvers.polyomino.tiler import BARE, Tiler

from ..stream import Stream
from .request import Request

TRIES = 60  # each may take longer than the last
TRIES_AT_A_CAP = 5  # before a shape may be repeated once more


def cut(request: Request, stream: Stream) -> list[list[Square]]:
    """Return where the pieces lie. They fill the board if their sizes can; no shape is repeated without need."""
    tiler = tiler_for(request)
    for attempt in range(TRIES):
        sizes = Counter(request.sizes or map(area_of, request.shapes) if not request.choices else mix(request, stream))
        sizes[0] = request.area - sum(sizes.elements())
        tiler.budget = Budget(propagations=PYTHON_STEP * 10 * (attempt + 2) * (attempt + len(tiler.squares)))
        try:
            tiling = next(tiler.depth_first(Cutter(tiler, request, sizes, attempt // TRIES_AT_A_CAP, stream)), None)
        except OutOfBudget:
            continue
        if tiling is not None:
            laid = (each for each in tiling if tiler.kind[each] != len(tiler.kinds) - 1)
            return [[tiler.squares[cell] for cell in tiler.table.patch(each)] for each in laid]
        if request.shapes:
            raise RequestError(f"pieces: they cannot all lie on a {request.width}x{request.height} board")
    raise RequestError(f"pieces: found no way to lay them all on a {request.width}x{request.height} board")


@lru_cache(maxsize=1)
def tiler_for(request: Request) -> Tiler:
    """Return a tiler for the request's pieces, whose last kind is a bare cell."""
    kinds = kinds_of(request.shapes, request.turn, request.flip)
    for size in sorted({*request.sizes, *request.choices}):
        ways = (way for shape in all_of_size(size) for way in orientations(shape, True, True))
        kinds += tuple((kind, MAX_PIECES) for kind, _ in kinds_of(ways, request.turn, request.flip))
    squares = [(x, y) for y in range(request.height) for x in range(request.width)]
    return Tiler(squares, (*kinds, (BARE, request.area)), Budget())


def mix(request: Request, stream: Stream) -> list[int]:
    """Return piece sizes from the choices, which fill as much of the board as any can."""
    fewest = {0: 0}  # pieces, for each area that they can fill
    for area in range(1, request.area + 1):
        if counts := [fewest[area - size] + 1 for size in request.choices if area - size in fewest]:
            fewest[area] = min(counts)
    left, sizes = max(area for area, count in fewest.items() if count <= MAX_PIECES), list[int]()
    while left:
        fitting = [size for size in request.choices if fewest.get(left - size, MAX_PIECES) + len(sizes) < MAX_PIECES]
        # Larger sizes have more shapes, and so can be drawn more often with no repeat.
        sizes.append(stream.choice([size for size in fitting for _ in range(size)]))
        left -= sizes[-1]
    return sizes


class Cutter:
    """Offers the tiler its next placements, in random order. A bare cell has size 0 here."""

    def __init__(self, tiler: Tiler, request: Request, sizes: Counter[int], repeats: int, stream: Stream) -> None:
        self.tiler, self.sizes, self.stream = tiler, sizes, stream
        self.size_of = [*tiler.table.areas[:-1], 0]
        shapes = Counter(self.size_of)
        self.caps = tiler.stock if request.shapes else [-(-sizes[s] // shapes[s]) + repeats for s in self.size_of]

    def __call__(self, cell: int, covered: int, laid: Game) -> Iterator[int]:
        tiler, size_of = self.tiler, self.size_of
        used = Counter(tiler.kind[each] for each in laid)
        left = self.sizes - Counter(size_of[kind] for kind in used.elements())
        *pieces, bare = tiler.anchored[cell]
        fitting = [(each, tiler.kind[each]) for each in pieces if not tiler.masks[each] & covered]
        offers = self.stream.shuffled(each for each, k in fitting if size_of[k] in left and used[k] < self.caps[k])
        if left[0]:
            offers.insert(0 if self.stream.chance(left[0] / left.total()) else len(offers), bare)
        fillable = 1  # a bit for each area that the pieces left can fill
        for size in left.elements():
            fillable |= fillable << (size or 1)
        return (each for each in offers if self.leaves_room(covered | tiler.masks[each], each, fillable))

    def leaves_room(self, covered: int, placement: int, fillable: int) -> bool:
        """Return whether each small pocket beside the placement has an area that can be filled."""
        around = self.tiler.around
        border = 0
        for cell in self.tiler.table.patch(placement):
            border |= around[cell] & ~covered
        while border:
            pocket = frontier = border & -border
            while frontier and pocket.bit_count() < 12:
                cell = frontier.bit_length() - 1
                frontier = frontier ^ 1 << cell | around[cell] & ~covered & ~pocket
                pocket |= frontier
            if not frontier and not fillable >> pocket.bit_count() & 1:
                return False
            border &= ~pocket
        return True
