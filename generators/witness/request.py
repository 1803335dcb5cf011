"""A request for panels, checked as a whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from puzzlesmith.puzzles import Fault, PuzzleError, from_record
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Grid, Panel, Rules
from puzzlesmith.puzzles.witness.boards import Board, geometry_of, lattice_point, with_runs_filled
from puzzlesmith.puzzles.witness.line import Path, path_of
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.puzzles.witness.symmetry import mirror_table

from ..options import require_whole
from ..stream import Stream
from .kinds import planters_by_name
from .options import PanelOptions
from .planter import Planter

MAX_COLORS = 8
MAX_STREET_CELLS = 200


@dataclass(frozen=True)
class Request:
    """The checked options for panels. `frame` is the setter's part of the panel, and `line` their line, if given."""

    board: Board
    symmetry: str | None
    kinds: tuple[Planter, ...]  # empty for a mix of the generator's choosing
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
        needs = ", ".join(kind.name for kind in self.kinds) or "two kinds of clue (--symbols can ask for just one)"
        colors = f" in {self.colors} colors" if self.colors else ""
        return f"{size}panel with one solution that needs {needs}{colors}"


def request_for(options: PanelOptions) -> Request:
    """Return the options as one request. Raises `RequestError` if they conflict."""
    symmetry = options.symmetry
    kinds = tuple(map(planters_by_name().__getitem__, options.symbols or ()))
    if options.board == "streets" or (options.cells is not None and options.board is None):
        if options.size or symmetry or options.pillar or options.line is not None or options.around:
            raise RequestError("a board of streets takes cells, and no size, symmetry, pillar, line or around")
        plain = Request(Grid(1, 1), None, kinds, options.colors, RULE_SETS[options.rules] if options.rules else Rules())
        return replace(
            on_streets(plain, 12 if options.cells is None else options.cells),
            length=options.length,
            turns=options.turns,
        )
    if options.cells is not None:
        raise RequestError("cells: only a board of streets takes this; a grid has a size")
    frame = from_record(options.around) if options.around else None
    assert frame is None or isinstance(frame, Panel)
    if frame and (options.size or symmetry or options.pillar or options.rules):
        raise RequestError("around: the panel sets the size, symmetry, pillar and rules, so leave those options out")
    if (frame or options.line is not None) and (options.length is not None or options.turns is not None):
        raise RequestError("length and turns shape a line of our own, so they cannot go with line or around")
    width, height = options.size or size_for(options.line, options.pillar)
    try:
        board = frame.board if frame else Grid(width, height, options.pillar)
        symmetry = frame.symmetry if frame else symmetry
        if symmetry:
            mirror_table(board, symmetry)
    except PuzzleError as error:
        raise RequestError(error.cause) from None
    check_kinds(kinds, options.colors, board)
    rule_set = RULE_SETS[options.rules] if options.rules else Rules()
    answer = with_runs_filled(options.line, board) if options.line is not None else frame.solution if frame else None
    if answer is None:
        return Request(board, symmetry, kinds, options.colors, rule_set, frame, None, options.length, options.turns)
    path = path_of(geometry_of(board), answer)
    if isinstance(path, Fault):
        raise RequestError(f"line: {path}")
    try:
        frame = frame or bare_panel(board, symmetry, rule_set, path)
    except PuzzleError as error:
        raise RequestError(f"line: {error.cause}") from None
    if faults := frame.check(answer):
        raise RequestError(f"line: {faults[0]}")
    return Request(board, symmetry, kinds, options.colors, rule_set, frame, path)


def on_streets(request: Request, cells: int) -> Request:
    """Return the request for Voronoi boards of so many cells, with a sample board on which its kinds are checked."""
    from .streets import street_board  # it imports numpy

    require_whole("cells", cells, 2, MAX_STREET_CELLS)
    check_kinds(request.kinds, request.colors, sample := street_board(cells, Stream()))
    return replace(request, board=sample, streets=cells)


def size_for(line: list[str] | None, pillar: bool) -> list[int]:
    """Return the size of the smallest board that holds the line, or 4x4 if there is no line."""
    points = [lattice_point(place) for place in line or () if "," in place]
    if not points:
        return [4, 4]
    right, bottom = (max(axis) for axis in zip(*points, strict=True))
    return [max(1, (right + 1 + pillar) // 2), max(1, (bottom + 1) // 2)]


def bare_panel(board: Board, symmetry: str | None, rules: Rules, path: Path) -> Panel:
    """Return a panel without clues, with a start and an end for each of its lines."""
    geometry, tips = geometry_of(board), [{path[0]}, {path[-1]}]
    if symmetry:
        tips = [{tip, mirror_table(board, symmetry)[tip]} for (tip,) in tips]
    return empty_panel(board, geometry.places(tips[0]), geometry.places(tips[1]), symmetry, rules)


@lru_cache(maxsize=1024)
def empty_panel(
    board: Board, starts: tuple[str, ...], ends: tuple[str, ...], symmetry: str | None, rules: Rules
) -> Panel:
    """Return a panel without clues. It is cached, since many attempts share one."""
    return Panel(board, starts, ends, (), symmetry, rules)


def check_kinds(kinds: Sequence[Planter], colors: int | None, board: Board) -> None:
    """Raise `RequestError` if no panel on this board could need all these kinds, in so many colors."""
    if colors is not None and not 1 <= colors <= MAX_COLORS:
        raise RequestError(f"colors: expected 1 to {MAX_COLORS}, not {colors}")
    for kind in kinds:
        if conflict := kind.conflict(kinds, colors, isinstance(board, Grid)):
            raise RequestError(conflict)
    needed, cells = sum(kind.cells_needed for kind in kinds), len(geometry_of(board).cells)
    needed = max(needed, colors or 0) if any(kind.takes_colors for kind in kinds) else needed
    if needed > cells:
        raise RequestError(f"those symbols need at least {needed} cells, and the board has {cells}")
