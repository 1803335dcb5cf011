"""Planting a panel: plant a line, add candidate clues, prune them, and check that each kind asked for is needed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import first_of_equals
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.witness.rivals import PanelRivals

from ..item import Item
from ..pruning import Pruning
from ..stream import Stream
from .attempts import NOT_UNIQUE, UNSETTLED, FailedAttempt, Failures, UnneededKinds, require_each_kind, require_symmetry
from .candidate_clues import add_candidate_clues
from .draft import Draft
from .frames import on_fresh_board, plant_line
from .mixes import mixes_for
from .plain.planting import LISTED_CELLS, can_be_plain, frame_to_list, listed_panel, windowed_panel
from .planter import Planter
from .pruning_order import keeping_order
from .request import Request
from .symbols.tiles import MAX_SMALL

ATTEMPTS_PER_MIX = 10
# A search that has cut this many stray loops will most likely cut thousands, and a fresh panel costs less.
MAX_ROUNDS = 400


def plant_panel(request: Request, stream: Stream, failures: Failures, effort: float) -> Item | None:
    """Return one certified panel; or None, if every attempt that this share of the full effort allows has failed."""
    cells = request.cell_count
    allowance = first_allowance(request.kinds, cells)
    propagations_left = effort * 40 * (1_000_000 + 200 * cells**2)
    mixes = [] if request.kinds else mixes_for(request)
    kinds, favored = request.kinds, list[Planter]()
    for attempt in range(1, max(10, int(effort * max(20, 30_000 // (cells + 10)))) + 1):
        if propagations_left <= 0:
            break
        if mixes and attempt % ATTEMPTS_PER_MIX == 1:
            kinds, favored = stream.choice(mixes), []
        if attempt % ATTEMPTS_PER_MIX == 1:
            request = on_fresh_board(request, stream)
        budget = Budget(propagations=allowance)
        propagations_left -= allowance
        try:
            item = attempt_panel(request, kinds, favored, stream, budget)
            require_colors(item.puzzle, request.colors)
            return item
        except FailedAttempt as failure:
            failures[str(failure)] += 1
            stream.retries += 1
            propagations_left += int(budget.propagations)
            if isinstance(failure, UnneededKinds) and attempt > 2:  # decoys cost more than a few fresh starts
                favored = list(dict.fromkeys(favored + failure.kinds))
            elif attempt % ATTEMPTS_PER_MIX == 0:
                favored = []  # on a small board, decoys may be what leaves no room
        except OutOfBudget:
            failures[UNSETTLED] += 1
            allowance += allowance // 4
            stream.retries += 20
    return None


def first_allowance(kinds: Sequence[Planter], cells: int) -> int:
    """Return the propagations for one attempt. Solver times have long tails, so a slow one is dropped early."""
    if kinds and all(kind.fills for kind in kinds):
        return 1_000_000 + 55 * cells**2
    is_light = cells <= MAX_SMALL and any(kind.fills for kind in kinds) and not any(k.acts_on_others for k in kinds)
    return 250_000 if is_light else 1_000_000 + 200 * cells**2


def attempt_panel(
    request: Request, kinds: Sequence[Planter], favored: list[Planter], stream: Stream, budget: Budget
) -> Item:
    """Plant a line, add clues and prune them, once. Return the certified item, or raise `FailedAttempt`."""
    if not favored and (frame := frame_to_list(request, kinds, stream)):
        return listed_panel(request, frame, kinds, stream)
    frame, path = plant_line(request, kinds, stream, budget)
    draft = Draft(frame, path, stream, alone=not any(kind.fills for kind in kinds), supply=request.supply)
    if not favored and request.cell_count >= LISTED_CELLS.start and can_be_plain(frame, kinds):
        return windowed_panel(request, draft, kinds, budget)
    return drafted_panel(request, draft, kinds, favored, budget)


def drafted_panel(
    request: Request, draft: Draft, kinds: Sequence[Planter], favored: list[Planter], budget: Budget
) -> Item:
    """Give the draft every clue that it can take, and prune them. This does for any board and any kinds."""
    frame, path = draft.frame, draft.line.path
    if not add_candidate_clues(draft, kinds, request.colors, favored):
        raise FailedAttempt("the line left no room for one of the kinds; try a larger size or fewer kinds")
    if len(kinds) == 1:
        kinds[0].finish_alone(draft, budget)
    panel, fixed = draft.panel(), range(len(frame.clues))
    solution = first_of_equals(panel, path, panel.marks)
    with closing(PanelRivals(panel, solution, budget, MAX_ROUNDS)) as search:
        pruning = Pruning(panel, solution, search, keeping_order(draft, kinds, panel), fixed)
        if not pruning.prune():
            raise FailedAttempt(NOT_UNIQUE)
        # Around a setter's clues a mix is only a means, and whatever it takes will do.
        required = kinds if request.kinds or not frame.clues else request.mixed_in
        kept_by_kind(pruning, panel, required)  # to give up before the work of certifying
        item = pruning.certify()
        if pruning.unproved():
            raise FailedAttempt("some added clues could not be shown to be needed; try other symbols")
        require_kinds(pruning, panel, required, draft.decoys)
    assert isinstance(item.puzzle, Panel)
    if not request.frame:
        require_symmetry(item.puzzle, path, budget)
    return item


def kept_by_kind(pruning: Pruning, panel: Panel, required: Sequence[Planter]) -> dict[str, list[int]]:
    """Return the added clues that are left, by kind. Raises `UnneededKinds` if a required kind has none."""
    kept: dict[str, list[int]] = defaultdict(list)
    for position in pruning.kept:
        kept[panel.clues[position].kind].append(position)
    require_each_kind(required, [panel.clues[position] for position in (*pruning.kept, *pruning.fixed)])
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
            if not kind.acts_on_others and not panel.keeps_rules(pruning.solution, pruning.removed.union(dropped)):
                dropped += removers
            known = (rival for unit, rival in pruning.rivals.items() if rival and unit[0] in dropped)
            gone = pruning.removed.union(dropped)
            is_needed = not panel.unique_up_to and any(panel.keeps_rules(rival, gone) for rival in known)
            if not is_needed and pruning.rival_without(dropped) is None:
                raise UnneededKinds([kind])


def require_colors(panel: Puzzle, colors: int | None) -> None:
    """Raise `FailedAttempt` if the panel has colored symbols, but in fewer colors than were asked for."""
    assert isinstance(panel, Panel)
    if colors and 0 < len({symbol.color for symbol in panel.symbols if symbol.usual_color is None}) < colors:
        raise FailedAttempt("fewer colors were needed; try a larger size or fewer colors")
