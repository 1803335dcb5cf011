"""The shapes from which a panel's pieces are drawn, and cutting a region into them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from puzzlesmith.puzzles.bits import mask_of
from puzzlesmith.puzzles.shapes import Shape, area_of, orientations, shape_of, squares_of
from puzzlesmith.puzzles.witness import Grid

from ..stream import Stream

MAX_SPAN = 4  # the most that witnesspuzzles.com can hold
MAX_SIZE = 9
USUAL_SIZES, USUAL_TILT = (1, 4), 0.15
# How often each size is tried first. In the game, 93% of pieces have four squares or fewer.
WEIGHTS = {1: 0.3, 2: 1.5, 3: 3.0, 4: 6.0}
MAX_SHAPES_TRIED = 40  # of one size, at one cell
MAX_PLACINGS = 60  # in one search for a cut


@dataclass(frozen=True)
class PieceSet:
    """`shapes` has each shape in each way that it may lie, by size. `tilted` is the share of pieces that may turn."""

    shapes: tuple[tuple[Shape, ...], ...]
    tilted: float

    @property
    def largest(self) -> int:
        return area_of(self.shapes[-1][0])

    def shown(self, shape: Shape, stream: Stream) -> tuple[Shape, bool]:
        """Return how to show a piece that can lie as this shape, and whether it may turn."""
        turns = orientations(shape, True)
        may_turn = self.tilted == 1 or (len(turns) > 1 and stream.chance(self.tilted))
        return stream.choice(turns) if may_turn else shape, may_turn

    def random_shape(self, stream: Stream) -> Shape:
        return stream.choice(self.shapes[stream.weighted(self.weights)])

    @cached_property
    def weights(self) -> dict[int, float]:
        """How often each size is drawn, by its position in `shapes`."""
        return {index: WEIGHTS.get(area_of(own[0]), 1.0) for index, own in enumerate(self.shapes)}

    def cut(self, grid: Grid, cells: Collection[int], most: int, stream: Stream) -> list[Shape] | None:
        """Return up to `most` shapes that tile these cells, drawn at random; or None if a short search finds none."""
        tries, largest = iter(range(MAX_PLACINGS)), self.largest

        def fill(bare: int, most: int) -> list[Shape] | None:
            if not bare or bare.bit_count() > most * largest:
                return None if bare else []
            first = (bare & -bare).bit_length() - 1
            for shape, mask in self.in_random_order(grid, stream):
                fits = (laid := mask << first) & bare == laid and next(tries, None) is not None
                if fits and (rest := fill(bare ^ laid, most - 1)) is not None:
                    return [shape, *rest]
            return None

        return fill(mask_of(cells), most)

    def in_random_order(self, grid: Grid, stream: Stream) -> Iterator[tuple[Shape, int]]:
        """Yield shapes with their masks, a size at a time."""
        sizes = [masks for own in self.shapes if (masks := masks_on(own, grid.width, grid.columns))]
        for masks in sorted(sizes, key=lambda masks: stream.fraction() / WEIGHTS.get(masks[0][1].bit_count(), 1.0)):
            first, stride = stream.below(len(masks)), stream.choice((1, 23, 37, 53))
            yield from (masks[(first + n * stride) % len(masks)] for n in range(min(len(masks), MAX_SHAPES_TRIED)))


@lru_cache(maxsize=64)
def masks_on(shapes: tuple[Shape, ...], width: int, columns: int) -> list[tuple[Shape, int]]:
    """Return each shape that is narrow enough, with its spots as a mask in which its first square is bit 0.

    Shifted past the side of the board, a square lands between two rows of cells, and so in no region.
    """
    spots = (
        (shape, [2 * (y * columns + x) for x, y in squares_of(shape)]) for shape in shapes if len(shape[0]) <= width
    )
    return [(shape, mask_of(own) >> own[0]) for shape, own in spots]


@cache
def shapes_of_size(size: int) -> tuple[Shape, ...]:
    """Return every shape of so many squares that fits within `MAX_SPAN`, in every orientation."""
    if size == 1:
        return (("X",),)
    grown = {
        shape_of((*squares, (x + dx, y + dy)))
        for squares in map(squares_of, shapes_of_size(size - 1))
        for x, y in squares
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if (x + dx, y + dy) not in squares
    }
    return tuple(sorted(shape for shape in grown if max(len(shape), len(shape[0])) <= MAX_SPAN))


@cache
def of_sizes(low: int, high: int, tilted: float) -> PieceSet:
    return PieceSet(tuple(map(shapes_of_size, range(low, high + 1))), tilted)


def of_shapes(shapes: Iterable[Shape], tilted: float) -> PieceSet:
    """Return the set of these shapes, each in any of its four turns."""
    turned = sorted({each for shape in shapes for each in orientations(shape, True)})
    sizes = sorted(set(map(area_of, turned)))
    return PieceSet(tuple(tuple(shape for shape in turned if area_of(shape) == size) for size in sizes), tilted)
