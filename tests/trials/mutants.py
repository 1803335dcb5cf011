"""Planting a bug at each place that writes clauses, and the comparisons that must catch it."""

from __future__ import annotations

import linecache
import random
import signal
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any
from unittest.mock import Mock, patch

from oracles import baseline, brute_force
from samples.random_panels import crowded_panel, odd_panels, random_panel, tiled_panel
from samples.random_riddles import random_riddle

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.witness import Grid, Negative, Panel, Piece, Star
from puzzlesmith.puzzles.witness.checker import faults_as_held, marks_disabling, marks_without
from puzzlesmith.solvers import verify
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.encoding import Selection, sat_solutions
from puzzlesmith.solvers.sat.counting import CountingSat
from puzzlesmith.solvers.sat.solver import FALSE, TRUE, Sat
from puzzlesmith.solvers.witness.counting_encoding import CountingEncoding
from puzzlesmith.solvers.witness.encoding import PanelEncoding
from puzzlesmith.solvers.witness.listed_tilings import ListedTilingsEncoding
from trials.plain_cases import Case, window_agrees

Site = tuple[str, str]  # the file and function, and the line's text
# What states something on behalf of its caller, whose line is then a site too.
CONSTRAINTS = [f"sat/gates.{gate}" for gate in ("at_most_one", "exactly_one", "at_most", "equal")]
CONSTRAINTS += ["sat/solver.extend", "sat/counting.equal", "sat/counting.unary", "witness/windows/window.selector"]
CPSAT_METHODS = ("add", "add_bool_or", "add_bool_and", "add_implication", "add_exactly_one", "add_at_most_one")
CPSAT_METHODS += ("add_circuit", "add_all_different", "add_allowed_assignments", "add_max_equality")
SUM_SITES = (
    "witness/counting/",
    "sat/counting",
    "witness/symbols/eliminators.add_sums",
    "witness/symbols/eliminators.match",
)
PRUNING_SITES = "witness/windows/", "witness/listed_tilings", "witness/symbols/"
CHANGED = ("", "")  # among the sites that were seen, once a mutant has made a difference to some clause
SPEED, JUDGED, SAME = "only for speed", "only for speed, since the checker judges each model", "the same in effect"
# By how a site's name and text begin: which of its mutants may survive, and why.
EXEMPT = {
    "sat/gates.differ": ("dropped", SPEED),
    "witness/regions.side": ("dropped", SPEED),
    "witness/regions.tie_to_rim": ("dropped", SPEED),
    "witness/regions.region add([-bit,": ("dropped", SPEED),
    "witness/line.__init__": ("dropped", SPEED),
    "witness/line.cut_loops": ("dropped", SPEED),  # it and the next each cut a loop without the other
    "witness/line.require_way_in": ("dropped", SPEED),
    "witness/tile_clauses.sum_areas": ("dropped", SPEED),
    "witness/symbols/eliminators.add_clauses": ("dropped", JUDGED),
    "witness/symbols/eliminators.match_numbers": ("dropped", JUDGED),
    **{
        f"witness/symbols/{kind}.eliminate_": ("dropped", JUDGED)
        for kind in ("dots", "triangles", "squares", "stars", "tiles")
    },
    "witness/selectors": ("dropped", JUDGED),
    "witness/tile_clauses.balance": ("dropped", JUDGED),
    "witness/tile_clauses.limit_spans": ("dropped", JUDGED),
    "witness/tile_clauses.tile_plainly add([mixed, -chosen])": ("dropped", JUDGED),
    "witness/tile_clauses.tile_plainly add([mixed, -piece.cancels])": ("dropped", JUDGED),
    "witness/cpsat/forest.label model.add(label[spot] < index)": ("dropped", SPEED),
    "witness/cpsat/forest.whole_region": ("dropped", SPEED),
    "witness/cpsat/tiles.add_region model.add_implication": ("dropped", SAME),  # the sum of areas implies it
    "witness/tile_clauses.tile_plainly add([mixed, -twice])": ("dropped", JUDGED),  # as it does on any pillar
    "witness/cpsat/tiles.add_region model.add(sum(depth": ("unconditional", SAME),  # laying nothing meets it
    "witness/windows/window.__init__ sat.add([FRAMED])": ("dropped", SPEED),
    "witness/windows/window.__init__ sat.extend(layout.against_small_loops)": ("dropped", SPEED),
    **{f"witness/windows/window.{name}": ("dropped", SPEED) for name in ("add_parity", "breach_of", "keep_branches")},
    "witness/windows/window.cut_loops": ("dropped", SPEED),  # each of its two cuts does without the other
    # A line that passes a node, or enters a pocket, takes two of its edges.
    "witness/windows/window.cut_loops sat.add([-way_in": ("without its last", SAME),
    "witness/symbols/dots.<dictcomp>": ("without its last", SAME),
    "sat/counting.unary": ("dropped", SPEED),
    "witness/counting/balances": ("dropped", JUDGED),
    "witness/symbols/eliminators.add_sums": ("dropped", JUDGED),
    "witness/symbols/eliminators.match": ("dropped", JUDGED),
    **{
        f"witness/counting/{name}": ("dropped", SPEED)
        for name in ("regions.keep_", "regions.require_", "sides", "tiles")
    },
    "witness/counting/tilings.__init__": ("dropped", SPEED),  # with the sum of all areas, each follows from the others
    "witness/counting/tilings.lay sat.at_most(some": ("dropped", SPEED),
    "encoding.forbid": ("without", SAME),  # the last block of a set has only one pad left
}


@cache
def site_of(file: str, function: str, line: int) -> Site | None:
    parts = Path(file).with_suffix("").parts
    if "solvers" not in parts:
        return None
    return f"{'/'.join(parts[parts.index('solvers') + 1 :])}.{function}", linecache.getline(file, line).strip()


def sites_at(frame: FrameType | None) -> Iterator[Site]:
    while frame and (site := site_of(frame.f_code.co_filename, frame.f_code.co_name, frame.f_lineno)):
        yield site
        frame = frame.f_back if site[0] in CONSTRAINTS else None


@contextmanager
def planted(site: Site | None, how: str, seen: set[Site]) -> Iterator[None]:
    """Plant the bug while the block runs.

    A sum is made too strong by lowering its bound, or by dropping its condition. The clauses that are kept for hard
    panels are often added at once, to be tried too.
    """
    create, solve, at_most = Sat.__init__, Sat.solve, CountingSat.at_most

    def summing(sat: CountingSat, smaller: Iterable[int], larger: Sequence[int], unless: int = FALSE) -> None:
        seen.update(here := set(sites_at(sys._getframe(1))))
        is_changed = site in here and (how != "without its last" or unless != FALSE)
        seen.update([CHANGED] * is_changed)
        if not is_changed:
            at_most(sat, smaller, larger, unless)
        elif how != "dropped":
            at_most(sat, *(([TRUE, *smaller], larger, unless) if how == "without its first" else (smaller, larger)))

    def creating(sat: Sat, budget: Budget) -> None:
        create(sat, budget)
        add = sat.add

        def adding(clause: Sequence[int]) -> None:
            seen.update(here := set(sites_at(sys._getframe(1))))
            live = [literal for literal in clause if literal != FALSE]
            if site not in here or TRUE in clause:
                add(clause)
            elif how == "dropped":
                seen.add(CHANGED)
            else:
                seen.update([CHANGED] * (len(live) > 1))
                add(live if len(live) < 2 else live[1:] if how == "without its first" else live[:-1])

        sat.add = adding

    def solving(sat: Sat, *args: Any) -> Any:
        while sat.when_slow and sat.variables % 2:
            sat.when_slow.pop()()
        return solve(sat, *args)

    with patch.multiple(Sat, __init__=creating, solve=solving), patch.object(CountingSat, "at_most", summing):
        yield


@contextmanager
def planted_in_cpsat(site: Site | None, how: str, seen: set[Site]) -> Iterator[None]:
    from ortools.sat.python.cp_model import CpModel

    def calling(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(model: CpModel, *args: Any) -> Any:
            seen.update(here := set(sites_at(sys._getframe(1))))
            seen.update([CHANGED] * (site in here))
            made = None if site in here and how == "dropped" else method(model, *args)
            return Mock() if site in here else made

        return call

    with ExitStack() as stack:
        for name in CPSAT_METHODS:
            stack.enter_context(patch.object(CpModel, name, calling(getattr(CpModel, name))))
        yield


def counts_agree(puzzle: Puzzle, engine: str, most: int) -> Case:
    count = min(baseline.count(puzzle, most) if isinstance(puzzle, Panel) else brute_force.count(puzzle), most)
    return lambda: verify(puzzle, engine=engine, max_solutions=most, timeout=2).count == count


def encoding_agrees(panel: Panel, kind: type[PanelEncoding]) -> Case:
    """Return a case that lists the panel's solutions with this encoding. Each must pass the checker."""
    count = baseline.count(panel, 300)

    def case() -> bool:
        found = list(islice(sat_solutions(kind, panel, Budget(seconds=2)), 300))
        return len(found) == count and not any(map(panel.find_faults, found))

    return case


def tilings_agree(seed: int) -> Case:
    """Return a case for the listing of the regions that a few pieces can tile."""
    rng, grid = random.Random(seed), Grid(*random.Random(seed).choice([(3, 3), (4, 2), (4, 3)]))
    shapes = rng.choices(["X", "XX", "XX", "X/X", "XX/X.", "XXX", "X.X", "XX/XX"], k=rng.randint(1, 3))
    star, *cells = rng.sample(grid.cells, 4)
    clues = [Piece(at, shape, rng.random() < 0.6) for at, shape in zip(cells, shapes, strict=False)]
    panel = Panel(grid, ["0,0"], [rng.choice(["2,0", "6,0", "0,4"])], clues + [Star(star, "yellow")] * (seed % 5 == 0))
    cases = encoding_agrees(panel, ListedTilingsEncoding), subsets_agree(panel, seed, False, ListedTilingsEncoding)
    return lambda: all(case() for case in cases)


def subsets_agree(panel: Panel, seed: int, disabled: bool, kind: type[PanelEncoding] = PanelEncoding) -> Case:
    """Return a case that compares one solver with all clues, and with some disabled or gone, with the checker."""
    draw, every, fringe = random.Random(seed), range(len(panel.clues)), panel.geometry.fringe
    offs = [
        [clue for clue in every if draw.random() < share and panel.clue_spots[clue] not in fringe]
        for share in (0, 0.2, 0.5)
    ]
    paths = list(islice(baseline.Search(replace(panel, clues=()), Budget()).paths(), 30))
    marks = [(marks_disabling if disabled else marks_without)(panel, off) for off in offs]
    expected = [not faults_as_held(panel, path, each) for each in marks for path in paths]

    def case() -> bool:
        encoding = kind(kind.solver(Budget()), panel, Selection.DISABLE if disabled else Selection.REMOVE)
        settings = ([-own if clue in off else own for clue, own in enumerate(encoding.selectors)] for off in offs)
        return expected == [bool(encoding.solve(own + encoding.line.literals_of(p))) for own in settings for p in paths]

    return case


def special_cases() -> list[Case]:
    """Return what the plain comparison of random panels does not reach."""
    panels = [*odd_panels(), *map(crowded_panel, range(400))]
    switched = [*list(odd_panels()) * 4, *map(random_panel, range(500))]
    cases = [subsets_agree(panel, seed, disabled) for seed, panel in enumerate(switched) for disabled in (True, False)]
    return [encoding_agrees(panel, PanelEncoding) for panel in panels] + cases


def sat_cases() -> list[Case]:
    riddles = [counts_agree(random_riddle(seed), "sat", 300) for seed in range(100)]
    return riddles + [encoding_agrees(random_panel(seed), PanelEncoding) for seed in range(2000)] + special_cases()


def special_sum_cases() -> list[Case]:
    stacked = Panel(Grid(3, 1), ["0,0"], ["6,0"], [Piece("1,1", "XXX"), Piece("3,1", "XXX"), Negative("5,1", "XXX")])
    panels = stacked, *odd_panels(), *map(crowded_panel, range(200)), *map(tiled_panel, range(300))
    return [encoding_agrees(panel, CountingEncoding) for panel in panels]


def sum_cases() -> list[Case]:
    panels = *map(random_panel, range(1200)), *map(tiled_panel, range(300, 800))
    return special_sum_cases() + [encoding_agrees(panel, CountingEncoding) for panel in panels]


def pruning_cases(count: int = 300) -> list[Case]:
    return [*map(window_agrees, range(count)), *map(tilings_agree, range(count // 3))]


def special_cpsat_cases() -> list[Case]:
    return [counts_agree(panel, "cpsat", 20) for panel in (*odd_panels(), *map(crowded_panel, range(60)))]


def cpsat_cases() -> list[Case]:
    puzzles = (*map(random_riddle, range(40)), *map(random_panel, range(400)))
    return [counts_agree(puzzle, "cpsat", 20) for puzzle in puzzles] + special_cpsat_cases()


def passes(case: Case) -> bool:
    """Return whether the case passes. A mutant may also make the solver's own code fail, or run for ever."""

    def give_up(*_: object) -> None:
        raise OutOfBudget

    before = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, 3)
    try:
        return case()
    except Exception:
        return False
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def outcomes(engine: str, cases: Sequence[Case], where: str | tuple[str, ...] = "") -> Iterator[tuple[Site, str, str]]:
    """Yield each mutant that changes something at a site whose name begins so, and what became of it."""
    plant, reaching = planted_in_cpsat if engine == "cpsat" else planted, defaultdict[Site, list[Case]](list)
    for case in cases:
        with plant(None, "", seen := set[Site]()):
            assert case()
        for site in seen:
            reaching[site].append(case)
    for site, own in sorted(each for each in reaching.items() if each[0][0].startswith(where)):
        strong = (
            ["unconditional"] * ("enforce" in site[1])
            if engine == "cpsat"
            else ["without its first", "without its last"]
        )
        for how in "dropped", *strong:
            with plant(site, how, seen := set[Site]()):
                survives = all(map(passes, own))
            excuse = next(
                (
                    why
                    for start, (only, why) in EXEMPT.items()
                    if " ".join(site).startswith(start) and how.startswith(only)
                ),
                None,
            )
            if CHANGED in seen:
                yield site, how, (excuse or "MISSED") if survives else "caught"
