"""Turning the options into one request, and refusing at once those that plainly cannot be met."""

from __future__ import annotations

from collections.abc import Iterator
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
from .attempts import FailedAttempt
from .brief import ALL
from .frames import frame_for_attempt, patterns_for
from .kinds import planters_by_name
from .option_readers import MAX_COLORS
from .options import PanelOptions
from .outlines import outlined
from .piece_sets import USUAL_SIZES, USUAL_TILT, PieceSet, of_shapes, of_sizes
from .request import Request
from .tips import POINTS, WORDS, spots_named

MAX_STREET_CELLS = 200
TRIES_AT_TIPS = 200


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
    for conflict in conflicts_in(request):
        raise RequestError(conflict)
    check_tips(request)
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
        return (
            of_sizes(*options.piece_size or USUAL_SIZES, tilted)
            if options.piece_size or options.tilted is not None
            else None
        )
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


def conflicts_in(request: Request) -> Iterator[str]:
    """Yield each reason why no panel could meet the request."""
    kinds, colors, palette = request.kinds or request.mixed_in, request.colors, request.palette
    geometry, on_grid = geometry_of(request.board), isinstance(request.board, Grid)
    if colors is not None and not 1 <= colors <= MAX_COLORS:
        yield f"colors: expected 1 to {MAX_COLORS}, not {colors}"
    if colors and palette and colors > len(palette):
        yield f"colors: the palette has only {len(palette)}"
    for kind in kinds:
        if (request.kinds or kind.clue.needs_grid > on_grid) and (
            conflict := kind.conflict(kinds, colors or len(palette) or None, on_grid)
        ):
            yield conflict
    present = {*(kind.clue for kind in kinds), *map(type, request.frame.clues if request.frame else ())}
    for kind in request.mixed_in:
        if kind.clue not in present and not (kind.name == "dots" and request.all_dots):
            yield f"symbols: the other options ask for {kind.name}, so add those to the symbols"
    needed, cells = (
        sum(kind.cells_needed for kind in kinds),
        len(set(geometry.cells) - geometry.outside - request.holes),
    )
    needed = max(needed, colors or 0) if any(kind.takes_colors for kind in kinds) else needed
    if needed > cells:
        yield f"those symbols need at least {needed} cells, and the board has {cells}"
    if request.fill and request.kinds and not any(kind.clue.home == "cell" for kind in kinds):
        yield "fill: none of those symbols goes in a cell; add squares, stars or triangles"
    if (
        request.fill
        and cells % 2
        and [kind.clue.pairs_by_color for kind in request.kinds if kind.cells_needed] == [True]
    ):
        yield from [f"fill: stars come in pairs, and the board has {cells} cells; add another symbol"] * (
            not request.frame
        )
    if request.pieces and area_of(request.pieces.shapes[0][0]) > cells:
        yield f"the smallest of those pieces is larger than the board's {cells} cells"
    if request.pattern not in (None, "none") and not patterns_for(request):
        yield f"pattern: this board is not its own image in {'any' if request.pattern == 'any' else 'a'} " + (
            "mirror" if request.pattern == "mirror" else "half turn" if request.pattern == "turn" else "mirror or turn"
        )
    yield from count_conflicts(request, cells)


def count_conflicts(request: Request, cells: int) -> Iterator[str]:
    dots = len(geometry_of(request.board).joined_nodes) * request.all_dots
    own = [clue.kind for clue in request.frame.clues] if request.frame else []
    least_of = {kind.clue.kind: max(1, kind.cells_needed) for kind in request.kinds}
    least_of = {kind: max(least_of.get(kind, 0), own.count(kind)) for kind in (*least_of, *own)}
    least_of |= {"dot": max(dots, least_of.get("dot", 0))}
    for kind, least, most in sorted(request.counts, key=lambda count: count[0] == ALL):
        needed = max(sum(least_of.values()), dots + cells * request.fill) if kind == ALL else least_of.get(kind, 0)
        name = "clues" if kind == ALL else f"{kind}s"
        in_cells = (
            all(each.clue.home == "cell" for each in request.kinds) if kind == ALL else kind not in ("dot", "break")
        )
        if most < needed:
            yield f"clues: the other options take at least {needed} {name}, and not {most}"
        if in_cells and (kind != ALL or request.kinds) and least > cells + (dots + len(own)) * (kind == ALL):
            yield f"clues: {least} {name} do not fit in {cells} cells"
        least_of[kind] = max(least, least_of.get(kind, 0))


def check_tips(request: Request) -> None:
    """Raise `RequestError` if the starts and ends have no places that suit the other options."""
    for name, words in ("starts", request.starts), ("ends", request.ends):
        for word in words:
            try:
                spots = spots_named(request.board, word)
            except RequestError as error:
                raise RequestError(f"{name}: {error}") from None
            mirror = mirror_table(request.board, request.symmetry) if request.symmetry else None
            if mirror and all(mirror[spot] == spot for spot in spots) and (word in POINTS or not request.frame):
                raise RequestError(f"{name}: the two lines would meet at {word}; choose another place or symmetry")
    stream, failure = Stream("tips"), None
    for _ in range(TRIES_AT_TIPS if request.starts or request.ends or request.all_dots else 0):
        try:
            frame_for_attempt(request, stream)
            return
        except FailedAttempt as error:
            failure = error
    if failure:
        raise RequestError(str(failure))
