"""The frame of one attempt, which is its panel before any clue is added, and a random line on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.checker import faults_as_held
from puzzlesmith.puzzles.witness.geometry import Geometry
from puzzlesmith.puzzles.witness.line import Path
from puzzlesmith.puzzles.witness.patterns import patterns_of
from puzzlesmith.puzzles.witness.symmetry import mirror_table
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.witness.rivals import line_near

from ..stream import Stream
from .attempts import NO_WANDERING, FailedAttempt
from .planter import Planter
from .random_lines import Rope, detour, goes_round, pull_off_border, random_line
from .request import Request
from .tips import could_cover_every_node, placed


def patterns_for(request: Request) -> list[str]:
    """Return the names of the patterns that the request allows, and that its board has."""
    allowed = {"mirror": (False,), "turn": (True,), "any": (False, True)}.get(request.pattern or "none", ())
    return [
        name
        for name, image in patterns_of(request.board).items()
        if (name == "turn") in allowed and request.holes.issuperset(map(image.__getitem__, request.holes))
    ]


def on_fresh_board(request: Request, stream: Stream) -> Request:
    """Return the request with a new board, if it is for streets."""
    if not request.streets:
        return request
    from .streets import street_board  # it imports numpy

    return replace(request, board=street_board(request.streets, stream))


def frame_for_attempt(request: Request, stream: Stream) -> Panel:
    """Return a frame with its tips where the request allows. Those of which it says nothing go on the border."""
    unsaid = () if request.frame else ("border",)
    words = request.starts or unsaid, request.ends or unsaid
    if not (tips := placed(request.board, request.symmetry, words, request.frame, stream)):
        raise FailedAttempt("starts and ends: each needs a place of its own, and those words leave too few")
    if request.all_dots and not request.symmetry and not could_cover_every_node(request.board, *tips):
        raise FailedAttempt(
            "all_dots: no line between those starts and ends can cover every node, since its nodes alternate like the"
            " squares of a chessboard; move one by a node, or let it be any corner"
        )
    return request.frame_with(*tips)


def plant_line(request: Request, kinds: Sequence[Planter], stream: Stream, budget: Budget) -> tuple[Panel, Path]:
    """Return the frame, and the line that will be its solution."""
    if request.frame:
        frame = frame_for_attempt(request, stream)
        return frame, request.line or random_solution(frame, stream, budget)
    geometry, pinned = geometry_of(request.board), any(kind.pins_line for kind in kinds)
    mirror = mirror_table(request.board, request.symmetry) if request.symmetry else None
    given = frame_for_attempt(request, stream) if request.starts or request.ends else None
    starts = given.start_spots if given else possible_starts(geometry, kinds, stream)
    fill = random_fill(stream) if request.length is None else request.length
    path = random_line(geometry, mirror, starts, given.end_spots if given else (), fill, request.turns, stream)
    if path and not pinned:
        path = pull_off_border(Rope(geometry, path, mirror))
    if path is None or (must_wander(request) and detour(geometry, path) < 2):
        raise FailedAttempt(NO_WANDERING)
    if not goes_round(request.board, path):
        raise FailedAttempt("the line did not go round the pillar; try a larger size")
    return given or request.frame_for(path), path


def possible_starts(geometry: Geometry, kinds: Sequence[Planter], stream: Stream) -> Sequence[int]:
    """Return the border's nodes, or at times all. Only clues on or beside the line can force it from an inner start."""
    may_be_inner = any(kind.pins_line for kind in kinds) and all(kind.allows_inner_start for kind in kinds)
    return geometry.nodes if may_be_inner and stream.chance(0.4) else geometry.border


def random_fill(stream: Stream) -> float:
    """Return the share of the nodes for a line to cover. Setters favor full boards, but draw short lines too."""
    return 0.96 - 0.5 * stream.fraction() ** 2


def must_wander(request: Request) -> bool:
    """Return whether the line is ours to choose, and has room to do more than go straight.

    A mirror leaves it under half of the board.
    """
    board, axes = request.board, request.symmetry or ""
    if request.frame or request.may_go_straight or request.length is not None or request.turns is not None:
        return False
    is_roomy = not isinstance(board, Grid) or (board.width > 2 * ("x" in axes) and board.height > 2 * ("y" in axes))
    return is_roomy and len(geometry_of(board).joined_nodes) >= (24 if axes else 12)


def random_solution(frame: Panel, stream: Stream, budget: Budget) -> Path:
    """Return a random solution of the setter's panel. The solver finds one, and random flips then vary it."""
    geometry = frame.geometry
    path = line_near(frame, [edge for edge in geometry.edges if stream.chance(0.5)], budget)
    if path is None:
        raise RequestError("around: the panel has no solution, so no added clue can give it one")
    rope = Rope(geometry, path, frame.mirror)
    for _ in range(4 * len(geometry.cells)):
        cell = stream.choice(geometry.cells)
        if (rope.drawn_sides(cell) < 3 or stream.chance(0.3)) and rope.flip(cell):
            if faults_as_held(frame, pulled := rope.path(), frame.marks, budget.spend):
                rope = Rope(geometry, path, frame.mirror)
            else:
                path = pulled
    return path
