"""From clues that leave one known line to a certified panel: prove it, prune it, and check it against the brief."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import islice
from typing import Any

from puzzlesmith.puzzles.errors import SolverFault
from puzzlesmith.puzzles.puzzle import Answer
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.checker import first_of_equals
from puzzlesmith.puzzles.witness.line import answer_of
from puzzlesmith.solvers.sat.solver import NAME
from puzzlesmith.solvers.spare_clues import Unit, units_of

from ...certificates import BY_ORBITS
from ...item import Item
from ...pruning import rival_entries
from ..attempts import FailedAttempt, require_symmetry
from ..layout_claims import orbits_of
from ..sketch import Clues, less
from .search import Search

RIVALS_AT_ONCE = 4
MAX_CHECKED = 8  # of a set's rivals that the rules checker rejects, before the solver is asked for one
MISJUDGED = "the search misjudged those symbols together; try fewer kinds"


class Flawed(FailedAttempt):
    """The clues make a unique panel, but not the one asked for. Those at `spots` are to blame, if any are."""

    def __init__(self, reason: str, spots: Iterable[int] = ()) -> None:
        super().__init__(reason)
        self.spots = list(spots)


class Review:
    """The search's present clues as a panel. It asks what each of their units is needed for."""

    def __init__(self, search: Search) -> None:
        self.search, self.clues = search, search.clues
        self.panel: Panel = search.panel_of(search.clues)
        self.solution, spots, brief = search.solution, self.panel.clue_spots, search.brief
        fixed = {spot for spot in spots if spot in search.fixed or (brief.fill and self.panel.geometry.is_cell(spot))}
        if search.image and brief.by_orbits:
            fixed |= {search.image[spot] for spot in fixed}
        self.is_monotone = all(symbol.is_monotone for symbol in self.panel.symbols)
        self.fixed = [position for position, spot in enumerate(spots) if spot in fixed]

    def units(self, *, by_orbits: bool) -> list[Unit]:
        orbits = orbits_of(self.panel, self.search.image) if by_orbits and self.search.image else ()
        return units_of(self.panel, self.solution, self.fixed, orbits)

    def spots(self, unit: Collection[int]) -> list[int]:
        return [self.panel.clue_spots[position] for position in unit]

    def without(self, unit: Collection[int]) -> Clues:
        return less(self.clues, self.spots(unit))

    def breaks_solution(self, unit: Unit) -> bool:
        return not self.is_monotone and bool(self.panel.find_faults(self.solution, unit))

    def rival_without(self, unit: Collection[int]) -> Answer | None:
        """Return a solution of the panel without this unit that the checker passes, and that is not the panel's own."""
        search, fewer, lines = self.search, self.without(unit), self.search.lines
        is_doubtful = not lines.is_complete
        for number in islice(search.known_rivals(fewer), MAX_CHECKED):
            is_doubtful = True
            if self.is_rival(rival := answer_of(lines.geometry, lines.packing.unpack(lines.lines[number])), unit):
                return rival
        if not (found := search.solver_rivals(fewer, 1) if is_doubtful else ()):
            return None
        if not self.is_rival(rival := answer_of(lines.geometry, found[0]), unit):
            raise SolverFault("a rival fails the rules")
        return rival

    def is_rival(self, answer: Answer, unit: Collection[int]) -> bool:
        return not self.panel.find_faults(answer, unit) and not self.panel.is_same_solution(self.solution, answer, unit)


def is_unique(search: Search) -> bool:
    """Return whether the clues leave one solution. If the solver finds more, the pool has them from then on."""
    if search.rivals or search.lines.is_complete:
        return not search.rivals
    if search.solver_rivals(search.clues, RIVALS_AT_ONCE) and not search.rivals:
        raise FailedAttempt(MISJUDGED)
    return not search.rivals


def prune(search: Search) -> None:
    """Take away whole orbits, or clues and groups if there is no pattern, until a rival shows that each is needed.

    The commonest kind goes first, so that each kind stays.
    """
    kinds = [clue.kind for clue in search.clues.values()]
    wanted = sorted(search.stream.shuffled(search.clues), key=lambda at: kinds.count(search.clues[at].kind))
    rank, is_done = {spot: -place for place, spot in enumerate(wanted)}, False
    while not is_done:
        review, is_done = Review(search), True
        for unit in sorted(
            review.units(by_orbits=True), key=lambda unit: max(map(rank.__getitem__, review.spots(unit)))
        ):
            spots = frozenset(review.spots(unit))
            if spots <= search.clues.keys() and is_spare(search, fewer := less(search.clues, spots)):
                search.clues, is_done = fewer, review.is_monotone
    search.adopt(search.clues)


def is_spare(search: Search, fewer: Clues) -> bool:
    """Return whether these fewer clues leave the search's solution as the only one."""
    if next(search.known_rivals(fewer), None) is not None or not search.keeps_guide(fewer):
        return False
    return search.lines.is_complete or not search.solver_rivals(fewer, 1)


def require_no_spare(search: Search) -> None:
    """Raise `Flawed` if a single clue is spare. It is a quick way to fail what `certified` would fail."""
    clues, reason = search.clues, "the pattern left a clue spare; ask for it with --pattern, which allows that"
    for spot in (spot for spot in clues if spot in search.usable and clues[spot].is_monotone):
        if is_spare(search, less(clues, [spot])):
            raise Flawed(reason, [spot])


def certified(search: Search, easing: Collection[frozenset[int]] = ()) -> Item:
    """Return the search's panel with its certificate. The units at the spots in `easing` are there for its grade.

    Raises `Flawed` if it is not as the brief asks, and `FailedAttempt` if the search was wrong about its solutions.
    """
    review, brief = Review(search), search.brief
    panel, path = review.panel, search.route.path
    for reason in brief.lacks(panel.clues) | brief.excess(panel.clues):
        raise Flawed(reason)
    if panel.find_faults(review.solution) or not brief.allows(path):
        raise FailedAttempt(
            MISJUDGED if brief.allows(path) else "no line could wander on that board; try a larger size"
        )
    rivals: dict[Unit, Answer | None] = {}
    eased = []
    for unit in review.units(by_orbits=brief.by_orbits):
        if review.breaks_solution(unit):
            rivals[unit] = None
        elif rival := review.rival_without(unit):
            rivals[unit] = rival
        elif frozenset(review.spots(unit)) in easing:
            eased.append(list(unit))
        else:
            raise Flawed("some clues were spare; try other symbols", review.spots(unit))
    is_by_orbits = bool(brief.by_orbits and brief.pattern)
    shown = {clue for unit in (*(unit for unit in rivals if rivals[unit]), *eased) for clue in unit}
    if not is_by_orbits and (unproved := {clue for unit in rivals for clue in unit} - shown):
        raise Flawed("some added clues could not be shown to be needed; try other symbols", review.spots(unproved))
    require_kinds(review)
    if (search.lines.is_complete or easing) and search.solver_rivals(search.clues, 1):
        raise FailedAttempt(MISJUDGED)
    if not brief.is_setters:
        require_symmetry(panel, path, search.budget)
    return Item(panel, first_of_equals(panel, path, panel.marks), certificate(review, rivals, eased))


def require_kinds(review: Review) -> None:
    """Raise `Flawed` unless taking all of one required kind away, with what needs it, admits a second line."""
    clues, required = review.panel.clues, review.search.brief.required
    if len({clue.kind for clue in clues}) < 2 or (
        review.is_monotone and review.search.brief.pattern is None and not review.fixed
    ):
        return
    for kind in (kind for kind in required if not kind.clue.removes_faults):
        own = [at for at, clue in enumerate(clues) if clue.kind in (kind.clue.kind, *kind.dependent_kinds)]
        if review.breaks_solution(tuple(own)):
            own += [position for position, clue in enumerate(clues) if clue.removes_faults]
        if not set(review.spots(own)) <= review.search.fixed.keys() and not review.rival_without(own):
            raise Flawed(kind.unneeded)


def certificate(review: Review, rivals: dict[Unit, Answer | None], eased: list[list[int]]) -> dict[str, Any]:
    brief = review.search.brief
    minimal = "irredundant-at-grade" if eased else "irredundant-but-fixed" if review.fixed else "irredundant"
    is_by_orbits = brief.by_orbits and brief.pattern
    optional = {
        "pattern": is_by_orbits and brief.pattern,
        "fill": brief.fill,
        "all_dots": brief.all_dots,
        "fixed": review.fixed,
        "easing": eased,
    }
    return {
        "engine": NAME,
        "minimal": BY_ORBITS if is_by_orbits else minimal,
        **{key: value for key, value in optional.items() if value},
        "rivals": rival_entries(rivals, keeps_groups=bool(is_by_orbits)),
    }
