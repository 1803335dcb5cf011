"""Comparing the quick ways with plain panels, and the checker's quick test, with exhaustive search."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from unittest.mock import patch

from oracles import baseline

from puzzlesmith.generators.stream import Stream
from puzzlesmith.generators.witness.candidate_clues import setting_for
from puzzlesmith.generators.witness.draft import Draft, Supply
from puzzlesmith.generators.witness.kinds import BUILT_IN_BY_NAME, planter_for
from puzzlesmith.generators.witness.plain.candidates import candidates
from puzzlesmith.generators.witness.plain.listed_pruning import pruned_by_listing
from puzzlesmith.generators.witness.plain.turned_listings import TurnedListing, listing_between
from puzzlesmith.puzzles.bits import members
from puzzlesmith.puzzles.puzzle import no_limit
from puzzlesmith.puzzles.witness import Grid, Panel, Square
from puzzlesmith.puzzles.witness.boards import geometry_of
from puzzlesmith.puzzles.witness.checker import faults_as_held, marks_without
from puzzlesmith.puzzles.witness.clue import Clue
from puzzlesmith.puzzles.witness.line import Path, answer_of
from puzzlesmith.puzzles.witness.quick_test import QuickTest
from puzzlesmith.solvers.budget import Budget
from puzzlesmith.solvers.sat.solver import SteadySat
from puzzlesmith.solvers.witness.plain_clues import selectors_in
from puzzlesmith.solvers.witness.windows import window as windows
from puzzlesmith.solvers.witness.windows.layout import FRAMED
from puzzlesmith.solvers.witness.windows.planted_line import PlantedLine

Case = Callable[[], bool]
PLAIN = [BUILT_IN_BY_NAME[name] for name in ("dots", "breaks", "squares", "triangles")]


@cache
def every_path(frame: Panel) -> list[Path]:
    return list(baseline.Search(frame, Budget()).paths())


def planted(seed: int, sizes: list[tuple[int, int]]) -> tuple[Panel, Path, dict[int, str], dict[int, Clue]]:
    """Return a random frame, one of its lines, its cells' colors, and the clues that hold for it, by spot."""
    rng = random.Random(seed)
    geometry = geometry_of(grid := Grid(*rng.choice(sizes)))
    end = rng.choice(geometry.border)
    start = rng.choice([node for node in geometry.nodes if node != end])
    frame = Panel(grid, geometry.places([start]), geometry.places([end]))
    draft = Draft(frame, rng.choice(every_path(frame)), Stream(seed), alone=False, supply=Supply())
    setting = setting_for(draft, PLAIN, rng.choice([2, 2, 3]), ())
    return frame, draft.line.path, dict(setting.colors), dict(candidates(draft, setting))


def solutions_under(frame: Panel, clues: dict[int, Clue]) -> list[Path]:
    marks = frame.with_fitting_clues(tuple(clues.values())).marks
    return [path for path in every_path(frame) if not faults_as_held(frame, path, marks)]


def window_agrees(seed: int) -> Case:
    """Return a case that lists the other lines in a window, framed, and then asks it for lines that go beyond it."""
    frame, path, colors, clues = planted(seed, [(3, 3), (4, 2), (4, 3)])
    rng, geometry = random.Random(seed), frame.geometry
    columns = rng.choice([range(9), range(9), range(6), range(2, 9)])
    cells = tuple(cell for cell in geometry.cells if geometry.points[cell][0] in columns)
    inner = {edge for edge, flanks in geometry.flanks.items() if set(flanks) <= set(cells)}
    near = inner.union(cells, *map(geometry.ends.get, inner))
    some = {spot: clues[spot] for spot in rng.sample(sorted(near & clues.keys()), rng.randint(2, 6))}
    last = next(reversed(some))
    lines = solutions_under(frame, some)
    breaking = [each for each in solutions_under(frame, dict(list(some.items())[:-1])) if each not in lines]
    outside = {cell: Square(geometry.names[cell], colors[cell]) for cell in geometry.cells if cell not in cells}
    framed = [
        line for line in solutions_under(frame, some | outside) if set() < set(line[1::2]) ^ set(path[1::2]) <= inner
    ]

    def case() -> bool:
        with patch.multiple(
            windows, MIN_CELLS_FOR_BRANCHES=seed % 2 * 99, MIN_CELLS_FOR_PARITY=seed % 3 * 99, MAX_INLINE=3
        ):
            window = windows.Window(sat := SteadySat(Budget()), PlantedLine(geometry, path, colors), cells)
        selectors, is_whole = selectors_in(window, some), len(cells) == len(geometry.cells)
        on, found = [selectors[spot] for spot in some], []

        def drawing(line: Path) -> list[int]:
            return [own if edge in line else -own for edge, own in window.drawn.items()]

        if is_whole:
            breach = window.breach_of(selectors[last])
            if not all(sat.solve([*on[:-1], breach, *drawing(line)]) for line in breaking[:20]):
                return False
        listing = sat.new()
        while nodes := window.other_line([FRAMED, listing, *on], 1000):
            found.append(line := next(each for each in lines if each[::2] == nodes))
            sat.add_scratch([-listing, *(-literal for literal in drawing(line))])
        beyond = [] if is_whole else lines[:40]
        return sorted(found) == sorted(framed) and all(sat.solve([-FRAMED, *on, *drawing(line)]) for line in beyond)

    return case


def listing_agrees(seed: int) -> Case:
    """Return a case that lists a frame's lines anew, prunes one's clues by them, and tries every line on the result."""
    frame, path, _, clues = planted(seed, [(3, 3), (4, 2), (2, 5), (4, 3)])
    rng, names = random.Random(seed), frame.geometry.names
    samples = [{spot: clues[spot]} for spot in rng.sample([spot for spot in clues if not clues[spot].uses_region], 4)]
    samples += [
        {
            cell: Square(names[cell], color)
            for cell, color in zip(rng.sample(frame.geometry.cells, 2), "ab", strict=True)
        }
    ]

    def selects(some: dict[int, Clue], paths: list[Path], listing: TurnedListing) -> bool:
        """Return whether the listing knows which lines one clue, or two squares, allow."""
        spots, clue = [listing.moved[spot] for spot in some], next(iter(some.values()))
        lines = listing.lines
        allowed = lines.apart(*spots) if clue.uses_region else planter_for(type(clue)).allowed_by(lines, *spots, clue)
        return sorted(paths[number] for number in members(allowed)) == sorted(solutions_under(frame, some))

    def case() -> bool:
        listing_between.cache_clear()
        listing = TurnedListing(frame)
        paths = [listing.path_of(number) for number in range(listing.lines.all.bit_length())]
        lengths = {length: lines.bit_count() for length, lines in listing.lines.by_length.items()}
        sizes = [len(each[::2]) for each in paths]
        if sorted(paths) != sorted(every_path(frame)) or lengths != {size: sizes.count(size) for size in sizes}:
            return False
        if not all(selects(some, paths, listing) for some in samples):
            return False
        found = pruned_by_listing(listing.lines, listing.moved, paths.index(path), clues.items())
        kept = {spot: clue for spot, (clue, _) in found.items()}
        panel = frame.with_fitting_clues(tuple(kept.values()))
        rivals = [(paths[line], marks_without(panel, [index])) for index, (_, line) in enumerate(found.values())]
        are_rivals = all(rival != path and not faults_as_held(frame, rival, marks) for rival, marks in rivals)
        return are_rivals and solutions_under(frame, kept) == [path]

    return case


def quick_test_agrees(panel: Panel, seed: int) -> Case:
    """Return a case that compares the checker's quick test with its full judgment, with some clues taken away."""
    rng, every = random.Random(seed), range(len(panel.clues))
    tips = panel.geometry.places(panel.geometry.nodes[:1])
    bare = replace(panel, clues=(), starts=panel.starts + tips * (seed % 4 == 0))
    paths = [*islice(baseline.Search(panel, Budget()).paths(), 5), *islice(baseline.Search(bare, Budget()).paths(), 25)]
    paths += [path + path[-2:-4:-1] for path in paths[:2]]  # which turn back on themselves
    asked = [(path, [clue for clue in every if rng.random() < share]) for path in paths for share in (0, 0.4)]
    expected = [not faults_as_held(panel, path, marks_without(panel, without)) for path, without in asked]
    is_simple = {clue.kind for clue in panel.clues}.isdisjoint(("negative", "eliminator")) and not panel.symmetry
    must_tell = (
        is_simple and len({clue.at for clue in panel.clues}) == len(every) and getattr(panel.board, "is_plain", 0)
    )

    def case() -> bool:
        test = QuickTest(panel)
        for (path, without), passes in zip(asked, expected, strict=True):
            verdict = test.verdict(answer_of(panel.geometry, path), without, no_limit)
            is_by_nodes = path[0] in panel.geometry.steps and len(set(path)) == len(path) and len(path) % 2
            if verdict != passes and (verdict is not None or (must_tell and is_by_nodes)):
                return False
        return True

    return case
