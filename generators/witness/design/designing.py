"""Designing one panel: attempts at a brief, each a search from a fresh line."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from puzzlesmith.solvers.budget import Budget, OutOfBudget

from ...grading import graded
from ...item import Item
from ...stream import Stream
from ..attempts import UNSETTLED, FailedAttempt, Failures
from ..brief import ALL, Brief
from ..frames import frame_for_attempt, must_wander, on_fresh_board, patterns_for, plant_line
from ..kinds import IN_MIXES
from ..lines.line_set import LineSet, complete_set
from ..mixes import mixes_for
from ..palettes import palette_for
from ..piece_sets import USUAL_SIZES, USUAL_TILT, of_sizes
from ..request import Request
from ..sketch import Materials
from ..symbols.tiles import tiled_area
from .certifying import Flawed, certified, is_unique, prune, require_no_spare
from .dealing import Dealer, can_deal
from .easing import eased
from .growing import grow
from .guides import annealed, best_sampled, first_line
from .moves import mend, take_orbit
from .search import Search

T = TypeVar("T")

MAX_LISTED = 25  # nodes of a board whose every line is listed. 4x4 has 8,512 from corner to corner
DEALS = 40
LONG_SHOT = 0.05  # the share of the effort for a request that is most likely impossible
ATTEMPT_COST = 20_000  # in propagations
NOT_UNIQUE = "no choice of those clues ruled out every other line"


def design_panel(request: Request, stream: Stream, failures: Failures, effort: float) -> Item | None:
    """Return one certified panel; or None, if every attempt that this share of the full effort allows has failed."""
    return attempted(lambda budget: first_found(search_for(request, stream, budget)), request, stream, failures, effort)


def first_found(search: Search) -> Item:
    """Return the first certified panel that the search comes to, and leave the search there."""
    return (can_deal(search) and dealt(search)) or designed(search)


def attempted(
    attempt: Callable[[Budget], T], request: Request, stream: Stream, failures: Failures, effort: float, size: float = 1
) -> T | None:
    """Return the result of the first attempt that does not fail, or None once the effort is spent.

    `size` is how many times as much work as one panel an attempt may take.
    """
    full = min(10**7 + 150_000 * request.cell_count**2, 4 * 10**8) * (2 if request.grade else 1)
    left = effort * full * (1 if could_be_enough(request) else LONG_SHOT)
    allowance = size * full / 6  # solver times have long tails, so no attempt takes it all
    while left > 0:
        budget = Budget(propagations=allowance)
        try:
            return attempt(budget)
        except FailedAttempt as failure:
            failures[str(failure)] += 1
        except OutOfBudget:
            failures[UNSETTLED] += 1
        left -= allowance - budget.propagations + ATTEMPT_COST
        stream.retries += 1
    return None


def could_be_enough(request: Request) -> bool:
    """Return False if the request allows under half of the clues that even its strongest kind tends to take."""
    fewest = request.cell_count * min(kind.share_alone for kind in request.kinds or IN_MIXES)
    return all(kind != ALL or 2 * most >= fewest for kind, _, most in request.counts)


def brief_for(request: Request, stream: Stream, budget: Budget) -> Brief:
    """Return the request with every choice that it leaves open made."""
    request, kinds = on_fresh_board(request, stream), request.kinds or stream.choice(mixes_for(request))
    if request.length is None and request.turns is None:
        frame, line = frame_for_attempt(request, stream), request.line
    else:
        frame, line = plant_line(request, kinds, stream, budget)
    palette, patterns = palette_for(request, kinds, stream) or ("black", "white"), patterns_for(request)
    # Beside stars, squares leave the last of three or more colors to them.
    for_squares = palette[:-1] if len(palette) > 2 and any(kind.clue.pairs_by_color for kind in kinds) else palette
    pieces = request.pieces or of_sizes(USUAL_SIZES[0], USUAL_SIZES[1] + stream.below(2), USUAL_TILT)
    required = kinds if request.kinds or not frame.clues else request.mixed_in
    return Brief(
        frame,
        kinds,
        tuple(kind for kind in required if kind not in request.optional_kinds),
        Materials(for_squares, palette, request.dot_colors or ("black",), pieces),
        color_count=request.colors,
        counts=request.counts,
        pattern=stream.choice(patterns) if patterns else None,
        by_orbits=request.by_orbits,
        fill=request.fill,
        all_dots=request.all_dots,
        holes=request.holes,
        line=line,
        is_setters=bool(request.frame),
        must_wander=must_wander(request),
        grade=request.grade,
        least_tiled=request.least_tiled,
    )


def search_for(request: Request, stream: Stream, budget: Budget) -> Search:
    """Return a search that has not begun, with every line of a small board or else an empty pool."""
    brief = brief_for(request, stream, budget)
    frame, nodes = brief.frame, len(brief.frame.geometry.joined_nodes)
    # A list pays for itself only if many panels share their tips.
    is_shared = request.frame or (request.starts and request.ends and "border" not in request.starts + request.ends)
    is_listed = nodes <= (MAX_LISTED if is_shared and not request.streets else 16)
    is_listed &= not any(kind.is_slow_to_sift for kind in brief.kinds) and len(frame.starts) * len(frame.ends) <= 8
    return Search(brief, complete_set(frame) if is_listed else LineSet(frame), stream, budget)


def dealt(search: Search) -> Item | None:
    """Return a certified panel from one of some random deals, or None."""
    dealer, least_tiled = Dealer(search), search.brief.least_tiled
    for _ in range(DEALS):
        with suppress(Flawed):
            if dealer.climb() and (not least_tiled or tiled_area(search.clues) >= least_tiled):
                # With no spare clue allowed, a deal is quicker to replace than to prune.
                return finished(search, is_pruned=search.brief.is_strict)
    return None


def begin(search: Search) -> None:
    """Give the search its first line, and the clues that its layout needs."""
    brief, lines, stream, budget = search.brief, search.lines, search.stream, search.budget
    if brief.line:
        lines.add([line := lines.packing.pack(brief.line)])
        search.begin(lines.number_of(line))
    elif lines.is_complete and (among := search.allowed_by(search.fixed)):
        search.begin(best_sampled(brief, lines, among, stream))
    else:
        line = lines.packing.pack(first_line(brief, search.panel_of(search.fixed), stream, budget))
        lines.add([line := line if search.fixed else annealed(brief, lines.packing, line, stream, budget)])
        search.begin(lines.number_of(line))


def designed(search: Search) -> Item:
    """Return the certified panel that the search comes to. Raises `FailedAttempt` if its steps run out first."""
    brief, reason = search.brief, NOT_UNIQUE + advice_for(search.brief)
    begin(search)
    for _ in range(40 + len(search.lines.cells) * max(kind.steps_per_cell for kind in brief.kinds)):
        if not search.rivals and not brief.lacks(search.clues.values()) and is_unique(search):
            if brief.least_tiled and not brief.line:
                grow(search)
            try:
                return finished(search)
            except Flawed as flaw:
                reason = str(flaw)
                shake(search, flaw.spots)
        search.step()
    raise FailedAttempt(reason)


def advice_for(brief: Brief) -> str:
    """Return which options to loosen, where no clues make the line unique."""
    options = {
        "widen --clues": bool(brief.counts),
        "leave out --pattern": brief.pattern and brief.by_orbits,
        "ask for --unique regions": not brief.frame.unique_up_to and all(kind.clue.uses_region for kind in brief.kinds),
        "allow more colors": any(kind.clue.pairs_by_color for kind in brief.kinds),
        "allow other pieces": any(kind.clue.needs_grid for kind in brief.kinds),
        "add dots, breaks or triangles": not any(kind.pins_line for kind in brief.kinds),
    }
    return f"; {', or '.join([advice for advice, applies in options.items() if applies] or ['try other symbols'])}"


def finished(search: Search, *, is_pruned: bool = False) -> Item:
    """Return the search's unique panel, pruned and certified. Raises `Flawed` if it is not yet the one asked for."""
    brief = search.brief
    if not is_pruned:
        prune(search)
    if brief.is_strict:
        require_no_spare(search)
    if not brief.grade:
        return certified(search)
    for reason in brief.excess(search.clues.values()):
        raise Flawed(reason)
    return graded(certified(search, eased(search, brief.grade)), search.budget)


def shake(search: Search, blamed: list[int]) -> None:
    """Take away the clues at these spots, or else a random one, so that the search moves on."""
    sketch = search.sketch(search.clues)
    for spot in blamed[:2] or search.stream.shuffled(search.usable.intersection(search.clues))[:1]:
        take_orbit(sketch, spot)
    if mend(sketch, search.brief) and search.keeps_guide(sketch.clues):
        search.adopt(sketch.clues)
