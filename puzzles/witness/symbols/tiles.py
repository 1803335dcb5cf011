"""Pieces and negatives, which together are called tiles. They must fill their region, or cancel."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar, Self

from puzzlesmith.puzzles.bits import mask_of, members
from puzzlesmith.puzzles.parsing.fields import Field
from puzzlesmith.puzzles.puzzle import Fault, Tick
from puzzlesmith.puzzles.shapes import Shape, area_of, orientations, shape_of, squares_of, trimmed

from .. import tiling
from ..bit_grid import BitGrid
from ..boards import Grid
from ..clue import Clue, Frame, MaskTest, Region
from ..glyphs import number
from ..guess import Attempt, Guess, in_each_region, taking
from ..palette import rgb
from ..placements import cell_at, covering


class Tile(Clue):
    """`shape` is rows such as ("XX", "X."), and `turn` lets it rotate. One with no squares is only a colored symbol."""

    __slots__ = ()

    shape: Shape
    turn: bool

    is_negative: ClassVar[bool]
    needs_grid = True
    is_monotone = False

    def __post_init__(self) -> None:
        super().__post_init__()
        rows = self.shape.split("/") if isinstance(self.shape, str) else self.shape
        object.__setattr__(self, "shape", trimmed(tuple(row.text() for row in Field(rows).items())))
        object.__setattr__(self, "turn", Field(self.turn).flag())

    def details(self) -> dict[str, Any]:
        return {"shape": list(self.shape), "turn": self.turn}

    @classmethod
    def read_details(cls, record: Field) -> dict[str, Any]:
        return {"shape": [row.text() for row in record["shape"].items()], "turn": record["turn"].flag()}

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        """The pieces in a region, less its negatives, tile it exactly or cancel to nothing."""
        tiles = tiles_in(region)
        if not tiles:
            return
        area = sum(area_of(tile.shape) * (-1 if tile.is_negative else 1) for tile in tiles.values())
        cells = region.cells
        sorts = [(orientations(tile.shape, tile.turn), tile.is_negative) for tile in tiles.values()]
        if area not in (0, len(cells)):
            message = f"the pieces come to {area} squares, but their region has {len(cells)} cells"
            yield region.fault("pieces-area", tiles, message)
        elif area == 0 and not region.panel.rules.shapeless_zero and not tiling.fits(region, [], sorts):
            yield region.fault("pieces-misfit", tiles, "the pieces and negatives do not cancel by shape")
        elif area and not tiling.fits(region, cells, sorts):
            yield region.fault("pieces-misfit", tiles, "the pieces cannot be laid to fill their region")

    @property
    def can_be_eliminated(self) -> bool:
        return bool(self.shape)

    def likeness(self) -> Hashable:
        return self.kind, self.color, orientations(self.shape, self.turn)

    def turned_label(self, flip_x: bool, flip_y: bool, swap: bool) -> str:
        return orientations_seen(self.shape, self.turn, flip_x, flip_y, swap)

    def glyph(self) -> str:
        color = rgb(self.color)
        if not self.shape:
            return f'<circle r="6" fill="{color}"/>'
        wide, tall = len(self.shape[0]), len(self.shape)
        pitch = min(21, (60 if self.turn else 68) / max(wide, tall))
        side = pitch * (0.62 if self.is_negative else 0.84)
        hollow = f'fill="none" stroke="{color}" stroke-width="{number(pitch * 0.22)}"'
        paint = hollow if self.is_negative else f'fill="{color}"'
        squares = "".join(
            f"M{number(pitch * (x - (wide - 1) / 2) - side / 2)} {number(pitch * (y - (tall - 1) / 2) - side / 2)}"
            f"h{number(side)}v{number(side)}h-{number(side)}z"
            for x, y in squares_of(self.shape)
        )
        tilt = ' transform="rotate(-15)"' if self.turn else ""
        return f'<path d="{squares}" {paint}{tilt}/>'

    def legend_sign(self, letter: str) -> str:
        return f"{'-' * self.is_negative}[{letter}]"

    def legend(self, letter: str = "") -> tuple[str, ...]:
        rows = (row.replace("X", "□ " if self.is_negative else "■ ").replace(".", "  ") for row in self.shape)
        return self.legend_sign(letter) + " turns" * self.turn, *rows

    def word(self) -> str:
        return self.legend_sign("/".join(self.shape)) + "~" * self.turn

    @classmethod
    def read_word(cls, word: str) -> dict[str, Any]:
        return {"shape": tuple(word.strip("-[]~").split("/")), "turn": word.endswith("~")}

    def qualifier(self) -> str:
        return f" {'/'.join(self.shape)}" if self.shape else ""

    def question_phrase(self) -> str:
        shape = f"shape {'/'.join(self.shape)}{', which may turn' * self.turn}" if self.shape else "no squares"
        return f"{self.color} {self.kind} of {shape}"

    @classmethod
    def question_rules(cls, panel: Frame, clues: Sequence[Self]) -> list[str]:
        rules = panel.rules
        of_pieces = (
            'A shape is written in rows from the top, parted by "/", with X for a square. The pieces in a region must'
            " tile that region exactly. A piece need not cover its own cell, is turned only if it may turn, and is"
            " never flipped." + " The line may not run through a piece." * (not rules.line_through_pieces)
        )
        where = ", even partly off the board" if rules.negatives_overhang else " on the board"
        of_negatives = (
            f"A negative is laid anywhere{where},"
            " and each cell under it must be covered by one more piece than it otherwise would. If a region's pieces"
            " and negatives have equal areas, the region may be any shape"
            + ("." if rules.shapeless_zero else ", but they must cancel each other cell by cell.")
        )
        return [of_pieces, of_negatives] if cls.is_negative else [of_pieces]


@dataclass(frozen=True, slots=True)
class Piece(Tile):
    """The pieces in a region tile it. `shape` is rows such as ("XX", "X."); `turn` lets it rotate."""

    at: str
    shape: Shape
    turn: bool = False
    color: str = "yellow"

    kind = "piece"
    in_a_grid = "[XX/X.] is a piece of that shape, which may turn if a ~ follows it"
    in_a_picture = "small solid squares make a piece, which may turn if it is tilted"
    rule = "The pieces in a region must tile it exactly. Only a tilted piece may be turned, and none may be flipped."
    usual_color = "yellow"
    rank = 6
    is_negative = False
    word_pattern = r"\[[x./]*\]~?"

    @staticmethod
    def mask_test(
        own: Mapping[int, Piece], every_kind: Iterable[Mapping[int, Clue]], grid: BitGrid, panel: Frame
    ) -> MaskTest:
        pieces, known = mask_of(cell for cell, piece in own.items() if piece.shape), dict[tuple[int, int, int], bool]()
        rules, likely = panel.rules, panel.likely_placements

        def fit(region: int, here: int, barred: int, tick: Tick) -> bool:
            sorts = Counter(orientations(own[cell].shape, own[cell].turn) for cell in members(here))
            has_area = sum(area_of(shapes[0]) * count for shapes, count in sorts.items()) == region.bit_count()
            return has_area and any(
                tiling.fits_exactly(grid.board, [*members(region)], sorts, {*members(barred)}, tick, only)
                for only in tiling.likely_first(likely)
            )

        def test(covered: int, present: int, tick: Tick) -> bool:
            for region in grid.regions(pieces & present, covered):
                barred = 0 if rules.line_through_pieces else grid.edges_within(region) & covered
                question = region, region & pieces & present, barred
                if question not in known:
                    if len(known) >= tiling.MAX_REMEMBERED:
                        known.clear()
                    known[question] = fit(*question, tick)
                if not known[question]:
                    return False
            return True

        return test


@dataclass(frozen=True, slots=True)
class Negative(Tile):
    """Lies anywhere on the board, and each cell under it needs one more piece on it."""

    at: str
    shape: Shape
    turn: bool = False
    color: str = "blue"

    kind = "negative"
    in_a_grid = "-[X] is a negative"
    in_a_picture = "small hollow squares make a negative"
    rule = "A hollow piece takes its own shape away from the pieces in its region."
    usual_color = "blue"
    rank = 7
    is_negative = True
    word_pattern = r"-\[[x./]*\]~?"


def tiles_in(region: Region) -> dict[int, Tile]:
    """Return the region's pieces and then its negatives, by cell, without those that have no squares."""
    tiles: dict[int, Tile] = {**region.holding(Piece), **region.holding(Negative)}
    return {cell: tile for cell, tile in tiles.items() if tile.shape}


def cancelling_pairs(region: Region) -> Iterator[tuple[int, int]]:
    """Yield the cells of each piece and negative of the region."""
    return product(region.holding(Piece), region.holding(Negative))


@lru_cache(maxsize=4096)
def orientations_seen(shape: Shape, turn: bool, flip_x: bool, flip_y: bool, swap: bool) -> str:
    """Return, as text, the ways in which a tile may lie once its panel is reflected so."""
    squares = [(-x if flip_x else x, -y if flip_y else y) for x, y in squares_of(shape)]
    return str(orientations(shape_of((y, x) if swap else (x, y) for x, y in squares), turn))


class ShapelessPiece(Piece):
    """A misreading: it can take any shape of its area."""

    @staticmethod
    def check(region: Region) -> Iterator[Fault]:
        pieces = region.holding(ShapelessPiece)
        if sum(area_of(piece.shape) for piece in pieces.values()) != len(region.cells):
            yield region.fault("pieces-area", pieces, "the areas differ")


def with_turn(turn: bool) -> Callable[[Clue], Clue]:
    """Return a reading in which every piece may turn, or none may."""
    return lambda clue: replace(clue, turn=turn) if isinstance(clue, Piece) else clue


def pieces_cover_their_cells(attempt: Attempt) -> bool:
    def can_be_laid(region: Region, grid: Grid) -> bool:
        pieces, cells = region.holding(Piece).items(), sorted(region.cells)
        ways = (covering(grid, orientations(piece.shape, piece.turn), cell_at(grid, cell)) for cell, piece in pieces)
        inside = ([way.cells for way in own if not way.overhang and {*way.cells} <= {*cells}] for own in ways)
        return not pieces or any(sorted(sum(laid, ())) == cells for laid in product(*inside))

    board = attempt.panel.board
    return not isinstance(board, Grid) or all(can_be_laid(region, board) for region in attempt.regions)


def negatives_have_twins(attempt: Attempt) -> bool:
    return all(
        any(piece.shape == negative.shape for piece in region.holding(Piece).values())
        for region in attempt.regions
        for negative in region.holding(Negative).values()
    )


PIECE_GUESSES = (
    Guess("a piece must cover its own cell", demands=pieces_cover_their_cells),
    Guess("each piece needs a region of its own", demands=in_each_region(Piece, 0, 1)),
    Guess("pieces never turn", with_turn(False)),
    Guess("pieces may always turn", with_turn(True), is_lax=True),
    Guess("only a piece's area matters", taking(Piece, ShapelessPiece), is_lax=True),
)
NEGATIVE_GUESSES = (
    Guess("a negative is one more piece", taking(Negative, Piece), is_plausible=False),
    Guess("a negative cancels only its own shape", demands=negatives_have_twins, is_plausible=False),
)
