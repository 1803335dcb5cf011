"""Making one panel: plant a line, dress it with clues, prune them, and see that nothing is decoration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from itertools import combinations

from puzzlesmith.puzzles.witness import Grid, Panel, Square, Star
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.checker import faults_as_held, first_of_equals
from puzzlesmith.puzzles.witness.line import Path
from puzzlesmith.puzzles.witness.symmetry import mirror_table
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.witness.model import solutions
from puzzlesmith.solvers.witness.rivals import PanelRivals, line_near

from ..family import Item
from ..options import RequestError
from ..pruning import Pruning
from ..stream import Stream
from .draft import Draft
from .dressing import dress
from .ordering import keeping_order
from .planting import Rope, detour, off_border, wander
from .request import KINDS, PINNING, Request, bare_panel
from .shuffling import shuffle_stars

MIXES = [mix for size in (2, 3) for mix in combinations(KINDS[:6], size) if {*PINNING, "squares"}.intersection(mix)]
ATTEMPTS_A_MIX = 10


class Setback(Exception):
    """This attempt failed, for a reason to give if they all do."""


class Unneeded(Setback):
    def __init__(self, kinds: list[str]) -> None:
        super().__init__(f"the {kinds[0]} were not needed; try a larger size or fewer kinds")
        self.kinds = kinds


def make_panel(request: Request, stream: Stream) -> Item:
    """Limits are in attempts and propagations, never seconds, so that every machine makes the same panel."""
    cells = len(geometry_of(request.board).cells)
    # Solver times have long tails, so a slow attempt is dropped early, and only then is more allowed.
    local = request.kinds and {*PINNING, "squares"}.issuperset(request.kinds)
    allowance = 1_000_000 + (55 if local else 200) * cells**2
    left = 40 * (1_000_000 + 200 * cells**2)
    setbacks: Counter[str] = Counter()
    kinds, favored = request.kinds, list[str]()
    while left > 0 and setbacks.total() < max(20, 30_000 // (cells + 10)):
        if not request.kinds and setbacks.total() % ATTEMPTS_A_MIX == 0:
            kinds, favored = stream.choice(mixes_for(request)), []
        if request.streets and setbacks.total() % ATTEMPTS_A_MIX == 0:
            from .streets import street_board  # it imports numpy

            request = replace(request, board=street_board(request.streets, stream))
        budget = Budget(propagations=allowance)
        left -= allowance
        try:
            return attempt_panel(request, kinds, favored, stream, budget)
        except Setback as setback:
            setbacks[str(setback)] += 1
            stream.retries += 1
            left += int(budget.propagations)
            if isinstance(setback, Unneeded) and setbacks.total() > 2:  # decoys cost more than a few fresh starts
                favored = list(dict.fromkeys(favored + setback.kinds))
            elif setbacks.total() % ATTEMPTS_A_MIX == 0:
                favored = []  # on a small board, decoys may be what leaves no room
        except OutOfBudget:
            setbacks["the solver could not settle it; add dots, breaks or triangles, or try a smaller size"] += 1
            allowance += allowance // 4
            stream.retries += 20
    raise RequestError(f"found no {request} in {setbacks.total()} attempts. Most often {setbacks.most_common(1)[0][0]}")


def mixes_for(request: Request) -> list[tuple[str, ...]]:
    def suits(mix: tuple[str, ...]) -> bool:
        if request.colors is not None and not ("stars" in mix or "squares" in mix):
            return False
        return not ("squares" in mix and request.colors == 1) and (
            isinstance(request.board, Grid) or "pieces" not in mix
        )

    return list(filter(suits, MIXES))


def attempt_panel(request: Request, kinds: Collection[str], favored: list[str], stream: Stream, budget: Budget) -> Item:
    frame, path = plant(request, kinds, stream, budget)
    draft = Draft(frame, path, kinds, stream)
    if not dress(draft, request.colors, favored):
        raise Setback("the line left no room for one of the kinds; try a larger size or fewer kinds")
    if set(kinds) == {"stars"}:
        shuffle_stars(draft, budget)
    panel, fixed = draft.panel(), range(len(frame.clues))
    solution = first_of_equals(panel, path, panel._marks)
    with closing(PanelRivals(panel, solution, budget)) as search:
        pruning = Pruning(panel, solution, search, keeping_order(draft, panel), fixed)
        if not pruning.prune():
            raise Setback("no choice of those clues ruled out every other line; add dots, breaks or triangles")
        # Around a setter's clues a mix is only a means, and whatever it takes will do.
        required = kinds if request.kinds or not frame.clues else ()
        kept_by_kind(pruning, panel, required)  # to give up before the work of certifying
        item = pruning.certify()
        if pruning.unproved():
            raise Setback("some added clues could not be shown to be needed; try other symbols")
        require_kinds(pruning, panel, required, draft.decoys)
    assert isinstance(item.puzzle, Panel)
    require_colors(item.puzzle, request.colors)
    if not request.frame:
        require_symmetry(item.puzzle, path, budget)
    return item


def plant(request: Request, kinds: Collection[str], stream: Stream, budget: Budget) -> tuple[Panel, Path]:
    if request.frame:
        return request.frame, request.line or line_through(request.frame, stream, budget)
    board, geometry = request.board, geometry_of(request.board)
    mirror = mirror_table(board, request.symmetry) if request.symmetry else None
    # Only clues on or beside the line can force the stretch from an inner start to the border. And that
    # stretch could run through a piece, on which the two rule sets differ.
    pinned = not PINNING.isdisjoint(kinds)
    starts = geometry.nodes if pinned and "pieces" not in kinds and stream.chance(0.4) else geometry.border
    # Setters favor lines that fill the board, but draw short ones too.
    fill = 0.96 - 0.5 * stream.fraction() ** 2 if request.length is None else request.length
    path = wander(geometry, mirror, starts, fill, request.turns, stream)
    if path and not pinned:
        path = off_border(Rope(geometry, path, mirror))
    must_wander = request.length is request.turns is None and len(geometry.nodes) >= (24 if mirror else 12)
    if path is None or (must_wander and detour(geometry, path) < 2 and is_roomy(request)):
        raise Setback("no line could wander on that board; try a larger size")
    if isinstance(board, Grid) and board.pillar and not any((spot + 1) % board.columns == 0 for spot in path):
        raise Setback("the line did not go round the pillar; try a larger size")
    return bare_panel(board, request.symmetry, request.rules, path), path


def is_roomy(request: Request) -> bool:
    """Whether a line can do better than go straight: a mirror leaves it under half of the board."""
    board, axes = request.board, request.symmetry or ""
    return not isinstance(board, Grid) or (board.width > 2 * ("x" in axes) and board.height > 2 * ("y" in axes))


def line_through(frame: Panel, stream: Stream, budget: Budget) -> Path:
    """A random solution of the setter's panel: the solver finds one, and it is then pulled about."""
    geometry = frame._geometry
    path = line_near(frame, [edge for edge in geometry.edges if stream.chance(0.5)], budget)
    if path is None:
        raise RequestError("around: the panel has no solution, so no added clue can give it one")
    rope = Rope(geometry, path, frame._mirror)
    for _ in range(4 * len(geometry.cells)):
        cell = stream.choice(geometry.cells)
        if (rope.drawn_sides(cell) < 3 or stream.chance(0.3)) and rope.flip(cell):
            if faults_as_held(frame, pulled := rope.path(), frame._marks, budget.spend):
                rope = Rope(geometry, path, frame._mirror)
            else:
                path = pulled
    return path


def kept_by_kind(pruning: Pruning, panel: Panel, required: Collection[str]) -> dict[str, list[int]]:
    """Raises `Unneeded` if pruning left none of a required kind."""
    held: dict[str, list[int]] = {kind: [] for kind in KINDS}
    fixed = {panel.clues[position].kind + "s" for position in pruning.fixed}
    for position in pruning.kept:
        held[panel.clues[position].kind + "s"].append(position)
    if absent := [kind for kind in required if not held[kind] and kind not in fixed]:
        raise Unneeded(absent)
    return held


def require_kinds(pruning: Pruning, panel: Panel, kinds: Collection[str], decoys: Collection[str]) -> None:
    """Taking all of one kind away must admit a second line. With monotone rules, any of its rivals is one."""
    held = kept_by_kind(pruning, panel, kinds)
    for kind in kinds:
        if held[kind] and not pruning.search.monotone and (kind != "eliminators" or "eliminator" in decoys):
            # What cannot stand without the kind goes with it: negatives with pieces, an eliminator with its victim.
            falling = held[kind] + held["negatives"] * (kind == "pieces")
            if kind not in ("eliminators", "negatives") and panel._faults(
                pruning.solution, pruning.gone.union(falling)
            ):
                falling += held["eliminators"]
            if pruning.rival_without(falling) is None:
                raise Unneeded([kind])


def require_colors(panel: Panel, colors: int | None) -> None:
    shown = {symbol.color for symbol in panel._symbols if isinstance(symbol, Square | Star)}
    if colors and shown and len(shown) < colors:
        raise Setback("fewer colors were needed; try a larger size or fewer colors")


def require_symmetry(panel: Panel, path: Path, budget: Budget) -> None:
    """The second line must matter: without it, this one is wrong or not the only one."""
    if panel.symmetry:
        alone = replace(panel, symmetry=None)
        if not faults_as_held(alone, path, alone._marks):
            with closing(solutions(alone, budget)) as found:
                if next(found, None) and next(found, None) is None:
                    raise Setback("the second line made no difference; try a larger size")
