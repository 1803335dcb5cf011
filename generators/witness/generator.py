"""Making one panel: plant a line, add candidate clues, prune them, and check that each requested feature is needed."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import combinations

from puzzlesmith.puzzles.errors import RequestError
from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.checker import faults_as_held, first_of_equals
from puzzlesmith.puzzles.witness.line import Path
from puzzlesmith.puzzles.witness.symmetry import mirror_table
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.encoding import sat_solutions
from puzzlesmith.solvers.witness.encoding import PanelEncoding
from puzzlesmith.solvers.witness.rivals import PanelRivals, line_near

from ..item import Item
from ..pruning import Pruning
from ..stream import Stream
from .candidate_clues import add_candidate_clues
from .draft import Draft
from .kinds import IN_MIXES
from .planter import Planter
from .pruning_order import keeping_order
from .random_lines import Rope, detour, pull_off_border, random_line
from .request import Request, bare_panel

MIXES = [mix for size in (2, 3) for mix in combinations(IN_MIXES, size) if any(kind.fills for kind in mix)]
ATTEMPTS_PER_MIX = 10
# A search that has cut this many stray loops will most likely cut thousands, and a fresh panel costs less.
MAX_ROUNDS = 400


class FailedAttempt(Exception):
    """One attempt failed. The message is the reason to report if they all do."""


class UnneededKinds(FailedAttempt):
    """The attempt failed because the panel does not need these requested kinds."""

    def __init__(self, kinds: list[Planter]) -> None:
        super().__init__(f"the {kinds[0].name} were not needed; try a larger size or fewer kinds")
        self.kinds = kinds


def make_panel(request: Request, stream: Stream) -> Item:
    """Return one certified panel, or raise `RequestError` if every attempt fails.

    Limits are in attempts and propagations, never seconds, so that every machine makes the same panel.
    """
    cells = len(geometry_of(request.board).cells)
    # Solver times have long tails, so a slow attempt is dropped early, and only then is more allowed.
    all_fill = request.kinds and all(kind.fills for kind in request.kinds)
    allowance = 1_000_000 + (55 if all_fill else 200) * cells**2
    propagations_left = 40 * (1_000_000 + 200 * cells**2)
    failures: Counter[str] = Counter()
    mixes = [] if request.kinds else mixes_for(request.colors, isinstance(request.board, Grid))
    kinds, favored = request.kinds, list[Planter]()
    while propagations_left > 0 and failures.total() < max(20, 30_000 // (cells + 10)):
        if mixes and failures.total() % ATTEMPTS_PER_MIX == 0:
            kinds, favored = stream.choice(mixes), []
        if request.streets and failures.total() % ATTEMPTS_PER_MIX == 0:
            from .streets import street_board  # it imports numpy

            request = replace(request, board=street_board(request.streets, stream))
        budget = Budget(propagations=allowance)
        propagations_left -= allowance
        try:
            return attempt_panel(request, kinds, favored, stream, budget)
        except FailedAttempt as failure:
            failures[str(failure)] += 1
            stream.retries += 1
            propagations_left += int(budget.propagations)
            if isinstance(failure, UnneededKinds) and failures.total() > 2:  # decoys cost more than a few fresh starts
                favored = list(dict.fromkeys(favored + failure.kinds))
            elif failures.total() % ATTEMPTS_PER_MIX == 0:
                favored = []  # on a small board, decoys may be what leaves no room
        except OutOfBudget:
            failures["the solver could not settle it; add dots, breaks or triangles, or try a smaller size"] += 1
            allowance += allowance // 4
            stream.retries += 20
    raise RequestError(f"found no {request} in {failures.total()} attempts. Most often {failures.most_common(1)[0][0]}")


@cache
def mixes_for(colors: int | None, on_grid: bool) -> list[tuple[Planter, ...]]:
    """Return the mixes of kinds that suit so many colors, and a board that is or is not a grid."""

    def suits(mix: tuple[Planter, ...]) -> bool:
        if colors is not None and not any(kind.takes_colors for kind in mix):
            return False
        return not any(kind.conflict(mix, colors, on_grid) for kind in mix)

    return list(filter(suits, MIXES))


def attempt_panel(
    request: Request, kinds: Sequence[Planter], favored: list[Planter], stream: Stream, budget: Budget
) -> Item:
    """Plant a line, add clues and prune them, once. Return the certified item, or raise `FailedAttempt`."""
    frame, path = plant_line(request, kinds, stream, budget)
    draft = Draft(frame, path, stream, alone=not any(kind.fills for kind in kinds))
    if not add_candidate_clues(draft, kinds, request.colors, favored):
        raise FailedAttempt("the line left no room for one of the kinds; try a larger size or fewer kinds")
    if len(kinds) == 1:
        kinds[0].finish_alone(draft, budget)
    panel, fixed = draft.panel(), range(len(frame.clues))
    solution = first_of_equals(panel, path, panel.marks)
    with closing(PanelRivals(panel, solution, budget, MAX_ROUNDS)) as search:
        pruning = Pruning(panel, solution, search, keeping_order(draft, kinds, panel), fixed)
        if not pruning.prune():
            raise FailedAttempt("no choice of those clues ruled out every other line; add dots, breaks or triangles")
        # Around a setter's clues a mix is only a means, and whatever it takes will do.
        required = kinds if request.kinds or not frame.clues else ()
        kept_by_kind(pruning, panel, required)  # to give up before the work of certifying
        item = pruning.certify()
        if pruning.unproved():
            raise FailedAttempt("some added clues could not be shown to be needed; try other symbols")
        require_kinds(pruning, panel, required, draft.decoys)
    assert isinstance(item.puzzle, Panel)
    require_colors(item.puzzle, request.colors)
    if not request.frame:
        require_symmetry(item.puzzle, path, budget)
    return item


def plant_line(request: Request, kinds: Sequence[Planter], stream: Stream, budget: Budget) -> tuple[Panel, Path]:
    """Return the frame (the panel before any clue is added), and the line that will be its solution."""
    if request.frame:
        return request.frame, request.line or random_solution(request.frame, stream, budget)
    board, geometry = request.board, geometry_of(request.board)
    mirror = mirror_table(board, request.symmetry) if request.symmetry else None
    # Only clues on or beside the line can force the stretch from an inner start to the border.
    pinned, allows_inner = any(kind.pins_line for kind in kinds), all(kind.allows_inner_start for kind in kinds)
    starts = geometry.nodes if pinned and allows_inner and stream.chance(0.4) else geometry.border
    # Setters favor lines that fill the board, but draw short ones too.
    fill = 0.96 - 0.5 * stream.fraction() ** 2 if request.length is None else request.length
    path = random_line(geometry, mirror, starts, fill, request.turns, stream)
    if path and not pinned:
        path = pull_off_border(Rope(geometry, path, mirror))
    must_wander = request.length is None and request.turns is None and len(geometry.nodes) >= (24 if mirror else 12)
    if path is None or (must_wander and detour(geometry, path) < 2 and is_roomy(request)):
        raise FailedAttempt("no line could wander on that board; try a larger size")
    if isinstance(board, Grid) and board.pillar and not any((spot + 1) % board.columns == 0 for spot in path):
        raise FailedAttempt("the line did not go round the pillar; try a larger size")
    return bare_panel(board, request.symmetry, request.rules, path), path


def is_roomy(request: Request) -> bool:
    """Return whether a line has room to do more than go straight. A mirror leaves it under half of the board."""
    board, axes = request.board, request.symmetry or ""
    return not isinstance(board, Grid) or (board.width > 2 * ("x" in axes) and board.height > 2 * ("y" in axes))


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


def kept_by_kind(pruning: Pruning, panel: Panel, required: Sequence[Planter]) -> dict[str, list[int]]:
    """Return the added clues that are left, by kind. Raises `UnneededKinds` if a required kind has none."""
    kept: dict[str, list[int]] = defaultdict(list)
    for position in pruning.kept:
        kept[panel.clues[position].kind].append(position)
    present = {*kept, *(panel.clues[position].kind for position in pruning.fixed)}
    if absent := [kind for kind in required if kind.clue.kind not in present]:
        raise UnneededKinds(absent)
    return kept


def require_kinds(pruning: Pruning, panel: Panel, kinds: Sequence[Planter], decoys: Collection[str]) -> None:
    """Raise `UnneededKinds` unless taking all of one kind away admits a second line.

    With monotone rules, any rival of one of its clues is such a line.
    """
    kept = kept_by_kind(pruning, panel, kinds)
    removers = [position for position in pruning.kept if panel.clues[position].removes_faults]
    if pruning.search.is_monotone:
        return
    for kind in kinds:
        if kept[name := kind.clue.kind] and (not kind.clue.removes_faults or name in decoys):
            # What cannot stand without the kind goes with it: negatives with pieces, an eliminator with its victim.
            dropped = [position for each in (name, *kind.dependent_kinds) for position in kept[each]]
            if not kind.acts_on_others and panel.find_faults(pruning.solution, pruning.removed.union(dropped)):
                dropped += removers
            if pruning.rival_without(dropped) is None:
                raise UnneededKinds([kind])


def require_colors(panel: Panel, colors: int | None) -> None:
    """Raise `FailedAttempt` if the panel has colored symbols, but in fewer colors than were asked for."""
    used = {symbol.color for symbol in panel.symbols if symbol.usual_color is None}
    if colors and used and len(used) < colors:
        raise FailedAttempt("fewer colors were needed; try a larger size or fewer colors")


def require_symmetry(panel: Panel, path: Path, budget: Budget) -> None:
    """Raise `FailedAttempt` unless the second line matters: without it, this one is wrong or not the only one."""
    if panel.symmetry:
        unmirrored = replace(panel, symmetry=None)
        if not faults_as_held(unmirrored, path, unmirrored.marks):
            with closing(sat_solutions(PanelEncoding, unmirrored, budget)) as found:
                if next(found, None) and next(found, None) is None:
                    raise FailedAttempt("the second line made no difference; try a larger size")
