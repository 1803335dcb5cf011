"""A request for panels, checked as a whole."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from puzzlesmith.puzzles import Fault, PuzzleError, from_record
from puzzlesmith.puzzles.witness import Grid, Panel, Rules
from puzzlesmith.puzzles.witness.boards import Board, geometry_of, lattice_point, with_runs_filled
from puzzlesmith.puzzles.witness.line import Path, path_of
from puzzlesmith.puzzles.witness.switches import RULE_SETS
from puzzlesmith.puzzles.witness.symmetry import mirror_table

from ..options import RequestError, require_whole
from ..stream import Stream

KINDS = ("dots", "breaks", "squares", "stars", "triangles", "pieces", "eliminators", "negatives")
MAX_COLORS = 8
MAX_STREET_CELLS = 200
# Kinds of which there can be enough to force any line.
PINNING = frozenset({"dots", "breaks", "triangles"})


@dataclass(frozen=True)
class Request:
    """`frame` is the setter's part of the panel, and `line` the setter's line, where they gave them."""

    board: Board
    symmetry: str | None
    kinds: tuple[str, ...]  # empty for a mix of the generator's choosing
    colors: int | None
    rules: Rules
    frame: Panel | None = None
    line: Path | None = None
    length: float | None = None
    turns: float | None = None
    streets: int = 0  # if its board is to be drawn anew, a Voronoi map of so many cells

    def __str__(self) -> str:
        size = f"{self.board.width}x{self.board.height} " if isinstance(self.board, Grid) else ""
        size = f"{self.streets}-cell " if self.streets else size
        needs = ", ".join(self.kinds) or "two kinds of clue (--symbols can ask for just one)"
        return f"{size}panel with one solution that needs {needs}" + f" in {self.colors} colors" * bool(self.colors)


def request_for(
    size: list[int] | None = None,
    symbols: list[str] | None = None,
    colors: int | None = None,
    symmetry: str | None = None,
    pillar: bool = False,
    rules: str | None = None,
    line: list[str] | None = None,
    around: dict[str, Any] | None = None,
    length: float | None = None,
    turns: float | None = None,
    board: str | None = None,
    cells: int | None = None,
) -> Request:
    if board == "streets" or (cells is not None and board is None):
        if size or symmetry or pillar or line is not None or around:
            raise RequestError("a board of streets takes cells, and no size, symmetry, pillar, line or around")
        plain = Request(Grid(1, 1), None, tuple(symbols or ()), colors, RULE_SETS[rules] if rules else Rules())
        return replace(on_streets(plain, 12 if cells is None else cells), length=length, turns=turns)
    if cells is not None:
        raise RequestError("cells: only a board of streets takes this; a grid has a size")
    frame = from_record(around) if around else None
    assert frame is None or isinstance(frame, Panel)
    if frame and (size or symmetry or pillar or rules):
        raise RequestError("around: the panel sets the size, symmetry, pillar and rules, so leave those options out")
    if (frame or line is not None) and (length is not None or turns is not None):
        raise RequestError("length and turns shape a line of our own, so they cannot go with line or around")
    width, height = size or size_for(line, pillar)
    try:
        ground = frame.board if frame else Grid(width, height, pillar)
        symmetry = frame.symmetry if frame else symmetry
        if symmetry:
            mirror_table(ground, symmetry)
    except PuzzleError as error:
        raise RequestError(error.cause) from None
    kinds = tuple(symbols or ())
    check_kinds(kinds, colors, ground)
    rule_set = RULE_SETS[rules] if rules else Rules()
    answer = with_runs_filled(line, ground) if line is not None else frame.solution if frame else None
    if answer is None:
        return Request(ground, symmetry, kinds, colors, rule_set, frame, None, length, turns)
    path = path_of(geometry_of(ground), answer)
    if isinstance(path, Fault):
        raise RequestError(f"line: {path}")
    try:
        frame = frame or bare_panel(ground, symmetry, rule_set, path)
    except PuzzleError as error:
        raise RequestError(f"line: {error.cause}") from None
    if faults := frame.check(answer):
        raise RequestError(f"line: {faults[0]}")
    return Request(ground, symmetry, kinds, colors, rule_set, frame, path)


def on_streets(request: Request, cells: int) -> Request:
    from .streets import street_board  # it imports numpy

    require_whole("cells", cells, 2, MAX_STREET_CELLS)
    check_kinds(request.kinds, request.colors, sample := street_board(cells, Stream()))
    return replace(request, board=sample, streets=cells)


def size_for(line: list[str] | None, pillar: bool) -> list[int]:
    """The smallest board that holds the line."""
    points = [lattice_point(place) for place in line or () if "," in place]
    if not points:
        return [4, 4]
    right, bottom = (max(axis) for axis in zip(*points, strict=True))
    return [max(1, (right + 1 + pillar) // 2), max(1, (bottom + 1) // 2)]


def bare_panel(board: Board, symmetry: str | None, rules: Rules, path: Path) -> Panel:
    """A panel without clues, with a start and an end for each of its lines."""
    geometry, tips = geometry_of(board), [{path[0]}, {path[-1]}]
    if symmetry:
        tips = [{tip, mirror_table(board, symmetry)[tip]} for (tip,) in tips]
    return empty_panel(board, geometry.places(tips[0]), geometry.places(tips[1]), symmetry, rules)


@lru_cache(maxsize=1024)
def empty_panel(
    board: Board, starts: tuple[str, ...], ends: tuple[str, ...], symmetry: str | None, rules: Rules
) -> Panel:
    return Panel(board, starts, ends, (), symmetry, rules)


def check_kinds(kinds: tuple[str, ...], colors: int | None, board: Board) -> None:
    asked, cells = set(kinds), len(geometry_of(board).cells)
    if colors is not None and not 1 <= colors <= MAX_COLORS:
        raise RequestError(f"colors: expected 1 to {MAX_COLORS}, not {colors}")
    if "squares" in asked and colors == 1:
        raise RequestError("squares of one color rule nothing out; ask for 2 colors or more")
    if "negatives" in asked and "pieces" not in asked:
        raise RequestError("negatives need pieces to cancel; add pieces to the symbols")
    if "eliminators" in asked and asked <= {"eliminators", "breaks"}:
        raise RequestError("eliminators need something to remove; add dots, squares, stars, triangles or pieces")
    if "pieces" in asked and not isinstance(board, Grid):
        raise RequestError("pieces need a grid")
    needed = sum(2 if kind in ("squares", "stars") else 1 for kind in asked - {"dots", "breaks"})
    needed = max(needed, colors or 0) if asked & {"squares", "stars"} else needed
    if needed > cells:
        raise RequestError(f"those symbols need at least {needed} cells, and the board has {cells}")
