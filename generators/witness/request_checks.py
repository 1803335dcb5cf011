"""Turning the options into one request."""

from __future__ import annotations

from dataclasses import replace

from puzzlesmith.puzzles import Fault, PuzzleError, from_record
from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.shapes import area_of
from puzzlesmith.puzzles.witness import Grid, Panel, Rules
from puzzlesmith.puzzles.witness.boards import geometry_of, lattice_point, with_runs_filled
from puzzlesmith.puzzles.witness.line import path_of
from puzzlesmith.puzzles.witness.rule_sets import RULE_SETS
from puzzlesmith.puzzles.witness.symbols.dots import DOT_COLORS, LINE_COLORS
from puzzlesmith.puzzles.witness.symmetry import mirror_table

from ..options import require_whole
from ..stream import Stream
from .brief import ALL
from .conflicts import require_possible
from .kinds import planters_by_name
from .options import PanelOptions
from .outlines import outlined
from .piece_sets import USUAL_SIZES, USUAL_TILT, PieceSet, of_shapes, of_sizes
from .request import Request
from .tips import WORDS

MAX_STREET_CELLS = 200


def request_for(options: PanelOptions) -> Request:
    """Return the options as one request. Raises `RequestError` if they conflict."""
    is_streets = options.board == "streets" or (options.cells is not None and options.board is None)
    request = on_streets(options) if is_streets else on_grid(options)
    by_name, counts = planters_by_name(), options.clues or {}
    pieces = piece_set(options)
    implied = [by_name[name] for name, (least, _) in counts.items() if least and name != ALL]
    implied += [by_name["pieces"]] * (pieces is not None)
    palette = tuple(options.palette or ())
    request = replace(
        request,
        kinds=tuple(map(by_name.__getitem__, options.symbols or ())),
        colors=options.colors,
        length=options.length,
        turns=options.turns,
        starts=tuple(options.starts or ()),
        ends=tuple(options.ends or ()),
        pattern=options.pattern,
        fill=options.fill,
        all_dots=options.all_dots,
        counts=tuple((name.removesuffix("s"), least, most) for name, (least, most) in counts.items()),
        mixed_in=tuple(kind for kind in by_name.values() if kind.name in {each.name for each in implied}),
        palette=palette,
        dot_colors=dot_colors_in(palette, request),
        pieces=pieces,
        unique=options.unique or (request.frame.unique if options.around and request.frame else None),
        grade=options.difficulty,
        style=options.style or "standard",
    )
    require_possible(request)
    return request


def rules_of(options: PanelOptions) -> Rules:
    return RULE_SETS[options.rules] if options.rules else Rules()


def on_streets(options: PanelOptions) -> Request:
    """Return a request for Voronoi boards, with a sample board on which it is checked."""
    from .streets import street_board  # it imports numpy

    if options.size or options.symmetry or options.pillar or options.line is not None or options.around:
        raise RequestError("a board of streets takes cells, and no size, symmetry, pillar, line or around")
    if options.outline or any(word not in WORDS for word in (*(options.starts or ()), *(options.ends or ()))):
        raise RequestError("a board of streets is drawn anew each time, so it has no outline, and no places to name")
    require_whole("cells", cells := 12 if options.cells is None else options.cells, 2, MAX_STREET_CELLS)
    return Request(street_board(cells, Stream()), rules=rules_of(options), streets=cells)


def on_grid(options: PanelOptions) -> Request:
    """Return a request with its board, and with the setter's panel and line if there are any."""
    if options.cells is not None:
        raise RequestError("cells: only a board of streets takes this; a grid has a size")
    frame = from_record(options.around) if options.around else None
    assert frame is None or isinstance(frame, Panel)
    if frame and (options.size or options.symmetry or options.pillar or options.rules or options.outline):
        raise RequestError(
            "around: the panel sets the size, outline, symmetry, pillar and rules, so leave those options out"
        )
    if (frame or options.line is not None) and (options.length is not None or options.turns is not None):
        raise RequestError("length and turns shape a line of our own, so they cannot go with line or around")
    try:
        request = (
            Request(frame.board, frame.symmetry, rules=frame.rules, frame=frame) if frame else on_new_grid(options)
        )
        if request.symmetry:
            mirror_table(request.board, request.symmetry)
    except PuzzleError as error:
        raise RequestError(error.cause) from None
    board = request.board
    answer = with_runs_filled(options.line, board) if options.line is not None else frame.solution if frame else None
    if answer is None:
        return request
    path = path_of(geometry_of(board), answer)
    if isinstance(path, Fault):
        raise RequestError(f"line: {path}")
    try:
        frame = frame or request.frame_for(path)
    except PuzzleError as error:
        raise RequestError(f"line: {error.cause}") from None
    if faults := frame.check(answer):
        raise RequestError(f"line: {faults[0]}")
    return replace(request, frame=frame, line=path)


def on_new_grid(options: PanelOptions) -> Request:
    if not options.outline:
        width, height = options.size or size_for(options.line, options.pillar)
        return Request(Grid(width, height, options.pillar), options.symmetry, rules=rules_of(options))
    grid, holes = outlined(tuple(options.outline), options.pillar)
    if options.size not in (None, [grid.width, grid.height]):
        raise RequestError(f"outline: it is {grid.width}x{grid.height}, so leave size out")
    return Request(grid, options.symmetry, rules=rules_of(options), holes=holes)


def size_for(line: list[str] | None, pillar: bool) -> list[int]:
    """Return the size of the smallest board that holds the line, or 4x4 if there is no line."""
    points = [lattice_point(place) for place in line or () if "," in place]
    if not points:
        return [4, 4]
    right, bottom = (max(axis) for axis in zip(*points, strict=True))
    return [max(1, (right + 1 + pillar) // 2), max(1, (bottom + 1) // 2)]


def piece_set(options: PanelOptions) -> PieceSet | None:
    """Return the pieces that the options ask for, or None if they say nothing of pieces."""
    tilted = USUAL_TILT if options.tilted is None else options.tilted
    if not options.shapes:
        is_asked = options.piece_size or options.tilted is not None
        return of_sizes(*options.piece_size or USUAL_SIZES, tilted) if is_asked else None
    least, most = options.piece_size or (1, float("inf"))
    shapes = [shape for drawing in options.shapes if least <= area_of(shape := tuple(drawing.split("/"))) <= most]
    if not shapes:
        raise RequestError(f"shapes: none has {least} to {most} squares; widen --piece-size")
    return of_shapes(shapes, tilted)


def dot_colors_in(palette: tuple[str, ...], request: Request) -> tuple[str, ...]:
    """Return the palette's colors for dots. Only a second line gives blue and yellow a meaning."""
    usable = DOT_COLORS if request.symmetry and request.rules.dot_colors else ()
    colors = tuple(color for color in palette if color in usable)
    return colors if set(colors) & set(LINE_COLORS) else ("black",) * bool(palette)
