"""Plants a bug at each place that writes clauses, and sees whether the tests' comparisons catch it.

python3 run.py python benchmarks/mutating.py [sat] [cpsat]

A *site* is a line of the solvers that adds clauses or constraints. Its mutants drop all that it adds, or make
each too strong: a clause loses its first or its last literal, and a CP-SAT constraint its condition.
"""

from __future__ import annotations

import linecache
import random
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from types import FrameType
from typing import Any
from unittest.mock import Mock, patch

import baseline
import brute_force
import oracles
from random_panels import crowded_panel, random_panel, wide_cells
from random_riddles import random_riddle

from puzzlesmith.puzzles import Puzzle
from puzzlesmith.puzzles.witness import Panel
from puzzlesmith.puzzles.witness.line import answer_of
from puzzlesmith.solvers import verify
from puzzlesmith.solvers.budget import Budget, OutOfBudget
from puzzlesmith.solvers.sat import FALSE, TRUE, Sat
from puzzlesmith.solvers.witness.model import PanelModel

Site = tuple[str, str]  # the file and function, and the line's text
Case = Callable[[], bool]
CONSTRAINTS = ("at_most_one", "exactly_one", "at_most", "equal")  # gates that state something, and so count as sites
CPSAT_METHODS = ("add", "add_bool_or", "add_bool_and", "add_implication", "add_exactly_one", "add_at_most_one")
CPSAT_METHODS += ("add_circuit", "add_all_different", "add_allowed_assignments", "add_max_equality")


@cache
def site_of(file: str, function: str, line: int) -> Site | None:
    parts = Path(file).with_suffix("").parts
    if "solvers" not in parts:
        return None
    return f"{'/'.join(parts[parts.index('solvers') + 1 :])}.{function}", linecache.getline(file, line).strip()


def sites_at(frame: FrameType | None) -> Iterator[Site]:
    while frame and (site := site_of(frame.f_code.co_filename, frame.f_code.co_name, frame.f_lineno)):
        yield site
        frame = frame.f_back if site[0].removeprefix("gates.") in CONSTRAINTS else None


@contextmanager
def planted(site: Site | None, how: str, seen: set[Site]) -> Iterator[None]:
    """The clauses that are kept for hard panels are added at once, so that they are tried too."""
    create, solve = Sat.__init__, Sat.solve

    def creating(sat: Sat, budget: Budget) -> None:
        create(sat, budget)
        add = sat.add

        def adding(clause: Sequence[int]) -> None:
            seen.update(here := set(sites_at(sys._getframe(1))))
            live = [literal for literal in clause if literal != FALSE]
            if site not in here or TRUE in clause:
                add(clause)
            elif how != "dropped":
                add(live if len(live) < 2 else live[1:] if how == "without its first" else live[:-1])

        sat.add = adding

    def solving(sat: Sat, *args: Any) -> Any:
        while sat.when_slow and sat.variables % 2:
            sat.when_slow.pop()()
        return solve(sat, *args)

    with patch.object(Sat, "__init__", creating), patch.object(Sat, "solve", solving):
        yield


@contextmanager
def planted_in_cpsat(site: Site | None, how: str, seen: set[Site]) -> Iterator[None]:
    from ortools.sat.python.cp_model import CpModel

    def calling(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(model: CpModel, *args: Any) -> Any:
            seen.update(here := set(sites_at(sys._getframe(1))))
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


def subsets_agree(panel: Panel, seed: int, muted: bool) -> Case:
    """With some clues muted, as in explaining; or taken off the panel, as in generating."""
    draw, every = random.Random(seed), range(len(panel.clues))
    kept = [clue for clue in every if draw.random() < 0.7 or panel._clue_spots[clue] in panel._geometry.fringe]
    right = partial(panel._faults_heeding, clues=kept) if muted else panel._keeping(kept)._faults
    expected = cache(lambda: {min(panel._equal_answers(a)) for a, _ in oracles.every_answer(panel) if not right(a)})

    def case() -> bool:
        model = PanelModel(Sat(Budget(seconds=2)), panel, switchable=not muted, muted=muted)
        switches, found = model.heeded if muted else model.present, set()
        while path := model.next_path([switches[clue] if clue in kept else -switches[clue] for clue in every]):
            model.sat.budget.check()
            found.add(min(panel._equal_answers(answer_of(panel._geometry, path))))
            model.line.forbid(path)
        return found == expected()

    return case


def sat_cases() -> list[Case]:
    panels = [random_panel(seed) for seed in range(2000)]
    cases = [
        counts_agree(puzzle, "sat", 300)
        for puzzle in (*map(random_riddle, range(100)), *panels, *wide_cells(), *map(crowded_panel, range(500)))
    ]
    return cases + [
        subsets_agree(panel, seed, muted) for seed, panel in enumerate(panels[:600]) for muted in (True, False)
    ]


def cpsat_cases() -> list[Case]:
    return [
        counts_agree(each, "cpsat", 20)
        for each in (*map(random_riddle, range(40)), *map(random_panel, range(300)), *map(crowded_panel, range(100)))
    ]


def passes(case: Case) -> bool:
    """A mutant may make the solver's own code fail, or go round for ever."""

    def give_up(*_: object) -> None:
        raise OutOfBudget

    before = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, 3)
    try:
        return case()
    except (OutOfBudget, StopIteration, RuntimeError, LookupError, AssertionError):
        return False
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def survivors(engine: str) -> Iterator[tuple[Site, str, bool]]:
    """Each mutant, and whether it survives."""
    plant, cases = (planted, sat_cases()) if engine == "sat" else (planted_in_cpsat, cpsat_cases())
    reaching: dict[Site, list[Case]] = defaultdict(list)
    for case in cases:
        with plant(None, "", seen := set[Site]()):
            assert case()
        for site in seen:
            reaching[site].append(case)
    for site, own in sorted(reaching.items()):
        strong = (
            ["without its first", "without its last"] if engine == "sat" else ["unconditional"] * ("enforce" in site[1])
        )
        for how in "dropped", *strong:
            with plant(site, how, set()):
                yield site, how, all(map(passes, own))


if __name__ == "__main__":
    for engine in sys.argv[1:] or ("sat", "cpsat"):
        tally = Counter[str]()
        for site, how, survives in survivors(engine):
            tally["survive" if survives else "caught"] += 1
            if survives:
                print(f"{site[0]}: {site[1]}  ({how})", flush=True)
        print(f"{engine}: {dict(tally)}")
