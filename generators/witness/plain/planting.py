"""One attempt at a plain panel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import itemgetter

from puzzlesmith.puzzles.witness import Grid, Panel
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.sat.solver import SteadySat
from puzzlesmith.solvers.witness.plain_clues import is_plain
from puzzlesmith.solvers.witness.windows.planted_line import PlantedLine

from ...item import Item
from ...pruning import certified
from ...stream import Stream
from ..attempts import NO_WANDERING, NOT_UNIQUE, FailedAttempt, UnneededKinds, absent_kinds, require_each_kind
from ..candidate_clues import setting_for
from ..draft import Draft
from ..frames import frame_for_attempt, must_wander, possible_starts, random_fill
from ..planter import Planter
from ..random_lines import ends_away_from
from ..request import Request
from .candidates import candidates
from .listed_pruning import pruned_by_listing
from .turned_listings import listing_for
from .window_pruning import pruned_in_windows

LISTED_CELLS = range(12, 17)  # a smaller board is too cramped for each kind to find work by chance
ENGINE = "listing"  # in a certificate
DEALS = 4  # of clues for one listed line, before another is drawn


def frame_to_list(request: Request, kinds: Sequence[Planter], stream: Stream) -> Panel | None:
    """Return a random frame, if the panel is to be plain and small, and any line of it will do."""
    is_aimed = request.frame or request.length is not None or request.turns is not None
    if is_aimed or not isinstance(request.board, Grid) or request.cell_count not in LISTED_CELLS:
        return None
    if request.starts or request.ends:
        frame = frame_for_attempt(request, stream)
    else:
        geometry = geometry_of(request.board)
        start = stream.choice(possible_starts(geometry, kinds, stream))
        frame = request.frame_with([start], [stream.choice(ends_away_from(geometry, start))])
    return frame if can_be_plain(frame, kinds) else None


def can_be_plain(frame: Panel, kinds: Sequence[Planter]) -> bool:
    """Return whether these kinds make a plain panel of the frame, and one of them can force any line."""
    return not frame.clues and any(kind.pins_line for kind in kinds) and is_plain(frame, [kind.clue for kind in kinds])


def listed_panel(request: Request, frame: Panel, kinds: Sequence[Planter], stream: Stream) -> Item:
    """Draw a line from the listing of them all, and prune its clues against that. Raises `FailedAttempt`."""
    listing, nodes = listing_for(frame), random_fill(stream) * len(frame.geometry.nodes)
    if (planted := listing.random_line(nodes, stream, must_wander=must_wander(request))) is None:
        raise FailedAttempt(NO_WANDERING)
    draft = Draft(frame, listing.path_of(planted), stream, alone=False, supply=request.supply)
    setting = setting_for(draft, kinds, request.colors, ())
    for _ in range(DEALS):
        if (found := pruned_by_listing(listing.lines, listing.moved, planted, candidates(draft, setting))) is None:
            raise FailedAttempt(NOT_UNIQUE)
        clues = {spot: clue for spot, (clue, _) in found.items()}
        if not (unneeded := absent_kinds(kinds, clues.values())):
            rivals = {spot: listing.nodes_of(line) for spot, (_, line) in found.items()}
            return item_for(draft, clues, rivals, ENGINE)
    raise UnneededKinds(unneeded)


def windowed_panel(request: Request, draft: Draft, kinds: Sequence[Planter], budget: Budget) -> Item:
    """Give the draft's line its clues, and prune them with the SAT solver. Raises `FailedAttempt`."""
    setting = setting_for(draft, kinds, request.colors, ())
    clues, line = dict(candidates(draft, setting)), PlantedLine(draft.geometry, draft.line.path, setting.colors)
    if (rivals := pruned_in_windows(draft.frame.board, line, clues, budget)) is None:
        raise FailedAttempt(NOT_UNIQUE)
    require_each_kind(kinds, [clues[spot] for spot in rivals])
    return item_for(draft, clues, rivals, SteadySat.name)


def item_for(draft: Draft, clues: Mapping[int, Clue], rivals: Mapping[int, list[int]], engine: str) -> Item:
    """Return the certified panel of the clues that have rivals, which are given as their nodes."""
    spots, names = sorted(rivals), draft.geometry.names
    panel = draft.frame.with_fitting_clues(tuple([clues[spot] for spot in spots]))
    answers = [itemgetter(*rivals[spot])(names) for spot in spots]
    return certified(panel, itemgetter(*draft.line.path[::2])(names), answers, engine)
